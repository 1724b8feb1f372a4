import type { Agent, AgentStatus } from "@shepherd/protocol";
import type { Attention, Failure, Prompt, Run } from "../records/run.ts";

/** One look at a child. */
export interface Sight {
  agent: Agent;
  /** For how long neither its status nor its log has changed. */
  stillMs: number;
  /** Its own children are at work, or something holds it open. */
  held: boolean;
  /** News from its own children that it has not taken. */
  unread: number;
  /** For how long that news has lain there with the child still. */
  unreadMs: number;
}

export type Verdict =
  | { is: "working" | "waiting" | "unread" | "answered" | "asking" }
  | { is: "attention"; attention: Attention }
  | { is: "failed"; failure: Failure };

/** A log that is bound only after its turn has ended gives no outcome, so after this long the log alone decides. */
const OUTCOME_PATIENCE_MS = 6000;
const RETRY_PATIENCE_MS = 45_000;
const OUTCOME_OF = { finished: "completed", failed: "failed", interrupted: "interrupted" } as const;

/** How a child with no shell, or a sandboxed one, asks for help: by starting its final message with this. */
export const HELP_MARK = "ASK PARENT:";

export const isIdleOrDone = (status: AgentStatus) => status === "idle" || status === "done";

/** How the turn that holds our latest prompt ended, if it has. */
function turnEnd(run: Run, { agent, stillMs }: Sight) {
  const { turn, lastAssistantMessage } = agent.history;
  if (!turn || turn === "working" || turn === "waiting" || run.prompts.some((each) => !each.deliveredAt)) return null;
  const outcome = agent.lastOutcome;
  const told =
    outcome?.confirmed &&
    outcome.id > run.outcomeId &&
    outcome.outcome === OUTCOME_OF[turn] &&
    (turn !== "finished" || outcome.ref === null || outcome.ref === lastAssistantMessage?.ref);
  if (told) return { turn, text: outcome.text };
  const patience = turn === "failed" ? RETRY_PATIENCE_MS : OUTCOME_PATIENCE_MS;
  return stillMs >= patience && (agent.endedAt || isIdleOrDone(agent.agentStatus)) ? { turn, text: null } : null;
}

function stall(run: Run, { agent, stillMs, held }: Sight, stallMs: number): string | undefined {
  if (run.handDriven || held) return undefined;
  const { lastOutcome: outcome, history } = agent;
  const doing = history.activity ? ` Its last activity: ${history.activity}` : "";
  // Without its integration Herdr shows a recent Pi at rest however hard it works.
  const credible = agent.agent !== "pi" || agent.agentSession !== null;
  const reported = credible && outcome?.outcome === "stalled" && outcome.id > run.outcomeId;
  if (reported && agent.agentStatus !== "working" && (history.updatedAt ?? "") <= outcome.at) {
    return `It is at rest in the middle of its turn.${doing}`;
  }
  return stillMs >= stallMs ? `Nothing has reached its log for ${Math.round(stallMs / 1000)} s.${doing}` : undefined;
}

export function judge(run: Run, sight: Sight, stallMs: number): Verdict {
  const { agent } = sight;
  const attention = (kind: Attention["kind"], text: string): Verdict => ({
    is: "attention",
    attention: { kind, text },
  });
  const end = turnEnd(run, sight);
  const asking = run.attention?.kind === "help" && !run.draining;
  const blocked = !agent.endedAt && (agent.agentStatus === "blocked" || agent.history.turn === "waiting");

  if (end?.turn === "failed") {
    return { is: "failed", failure: { cause: "provider", text: end.text ?? "Its turn ended on an error." } };
  }
  if (end?.turn === "finished" && !asking && !blocked && !sight.held && sight.unread === 0) {
    const said = agent.history.lastAssistantMessage?.text ?? "";
    const question = said.startsWith(HELP_MARK) && !run.draining && !agent.endedAt;
    return question ? attention("help", said.slice(HELP_MARK.length).trim()) : { is: "answered" };
  }
  if (agent.endedAt) {
    const endUntold = agent.history.turn === "finished" && !end && sight.stillMs < OUTCOME_PATIENCE_MS;
    if (endUntold) return { is: "waiting" };
    return { is: "failed", failure: { cause: "closed", text: "It quit, or its pane was closed, before it finished." } };
  }
  if (asking) return { is: "asking" };
  if (blocked) {
    const asked = agent.lastOutcome?.outcome === "blocked" ? agent.lastOutcome.text : null;
    return attention("approval", agent.history.activity ?? asked ?? "It waits for an answer in its pane.");
  }
  if (end?.turn === "interrupted") return attention("interrupted", "Someone interrupted it in its pane.");
  if (end) return { is: sight.unread > 0 ? "unread" : "waiting" };
  const stalled = stall(run, sight, stallMs);
  return stalled ? attention("stalled", stalled) : { is: "working" };
}

export interface Silence {
  /** How long the child has been at rest since the latest try, with the prompt not in its log. */
  ms: number;
  /** Herdr saw it change state since, so it may have taken the prompt. */
  reacted: boolean;
  onScreen: boolean;
}

/** What to do about a prompt that the log does not show. Running a task twice is worse than failing it. */
export function redelivery({ sends }: Prompt, { ms, reacted, onScreen }: Silence, patienceMs: number) {
  // The paste may lie in the editor unsubmitted, so Enter comes first. It is pasted again only if it left no trace.
  if (sends === 1 && ms >= patienceMs / 9) return "enter";
  if (sends === 2 && ms >= patienceMs / 6 && !reacted && !onScreen) return "resend";
  return ms >= patienceMs / 3 ? "give_up" : "wait";
}
