// What a supervisor does next. How the child's turn ended is the daemon's outcome; this adds only what the launcher
// alone knows, such as the child's own children and its requests for help.
import type { Agent, OutcomeNote } from "@shepherd/protocol";
import { type Attention, type Failure, type Run, undeliveredPrompt } from "../records/run.ts";

/** A child that cannot run the launcher asks for help by starting its final message with this. */
export const HELP_PREFIX = "ASK PARENT:";

/** A child at one moment. */
export interface Observation {
  agent: Agent;
  /** How the turn with the run's latest prompt ended. Null until it has. */
  outcome: OutcomeNote | null;
  /** How long neither its status nor its log has changed. */
  unchangedMs: number;
  /** Its own children, a flow that it started or its watchdog are still at work. */
  hasOpenWork: boolean;
  /** When the oldest notice that it has not read was posted. */
  unreadSince: string | null;
}

export type Step =
  | { action: "work" | "wait" | "relay" | "finish" | "await_answer" }
  | { action: "report"; attention: Attention }
  | { action: "fail"; failure: Failure };

const report = (kind: Attention["kind"], text: string): Step => ({ action: "report", attention: { kind, text } });
const fail = (cause: Failure["cause"], text: string): Step => ({ action: "fail", failure: { cause, text } });

function stallOf(run: Run, { agent, unchangedMs, hasOpenWork }: Observation, stallMs: number): string | undefined {
  if (run.handDriven || hasOpenWork) return undefined;
  const doing = agent.history.activity ? ` Its last activity: ${agent.history.activity}` : "";
  // Until the prompt is in the log, a stalled turn is an earlier one, such as that of a resumed conversation.
  if (agent.state === "stalled" && !undeliveredPrompt(run)) {
    return `It is at rest in the middle of its turn.${doing}`;
  }
  return unchangedMs >= stallMs
    ? `Nothing has reached its log for ${Math.round(stallMs / 1000)} s.${doing}`
    : undefined;
}

export function nextStep(run: Run, seen: Observation, stallMs: number): Step {
  const { agent, hasOpenWork, unreadSince } = seen;
  // A prompt may have been queued since the child was observed, and the outcome is then no answer to it.
  const outcome = undeliveredPrompt(run) ? null : seen.outcome;
  const hasAsked = run.attention?.kind === "help" && !run.draining;

  if (outcome?.outcome === "failed") return fail("provider", outcome.text ?? "Its turn ended on an error.");
  if (outcome?.outcome === "completed" && !hasAsked && !hasOpenWork && !unreadSince) {
    const asks = outcome.text?.startsWith(HELP_PREFIX) && !run.draining && !agent.endedAt;
    return asks ? report("help", outcome.text?.slice(HELP_PREFIX.length).trim() ?? "") : { action: "finish" };
  }
  if (agent.endedAt) return fail("closed", "It quit, or its pane was closed, before it finished.");
  if (hasAsked) return { action: "await_answer" };
  if (agent.state === "blocked") {
    const question = agent.lastOutcome?.outcome === "blocked" ? agent.lastOutcome.text : null;
    return report("approval", agent.history.activity ?? question ?? "It waits for an answer in its pane.");
  }
  if (outcome?.outcome === "interrupted") return report("interrupted", "Someone interrupted it in its pane.");
  if (outcome?.outcome === "completed") return { action: unreadSince ? "relay" : "wait" };
  const stall = stallOf(run, seen, stallMs);
  return stall ? report("stalled", stall) : { action: "work" };
}
