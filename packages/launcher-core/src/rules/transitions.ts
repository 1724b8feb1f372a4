import {
  type Attempt,
  type Attention,
  type Cancel,
  type Check,
  type Child,
  type EndState,
  type Failure,
  hasEnded,
  type Prompt,
  type Result,
  type Run,
  type RunUsage,
  type StopMode,
  type Worktree,
} from "../records/run.ts";
import { totalUsage } from "./usage.ts";

/** Everything that can change a run. Each is stored, with its time and number, as a line of `events.jsonl`. */
export type RunEvent =
  | { type: "created" }
  | { type: "supervisor_replaced" }
  | { type: "worktree"; cwd: string; worktree: Worktree }
  | ({ type: "attempt" } & Pick<Attempt, "profile" | "kind" | "model">)
  | { type: "attempt_failed"; failure: Failure }
  | { type: "pane_opened"; child: Child }
  | { type: "child"; child: Partial<Child> }
  | { type: "prompt_queued"; why: Prompt["why"]; request: string | null }
  | { type: "prompt_sent"; number: number; outcomeId: number; herdrSequence: number | null }
  | { type: "prompt_refused"; number: number }
  | { type: "prompt_delivered"; number: number; loggedAt: string }
  | { type: "progress"; activity: string | null; usage: RunUsage | null }
  | { type: "attention"; attention: Attention }
  | { type: "working" }
  | { type: "waiting" }
  | { type: "hand_driven" }
  | { type: "answer"; result: Result }
  | { type: "check_started"; process: Check["process"] }
  | ({ type: "check_ended" } & Pick<Check, "verdict" | "exitCode" | "output">)
  | { type: "drain" }
  | { type: "warning"; text: string }
  | { type: "stop"; mode: StopMode }
  | { type: "stop_progress"; state: Exclude<Cancel["state"], "recorded">; evidence: string | null }
  | { type: "ended"; state: EndState; failure: Failure | null }
  | { type: "pane_closed" }
  | { type: "pane_left_open" }
  | { type: "followed"; by: string };

const STOPPED_AS = {
  cancel: "cancelled",
  turn: "interrupted",
  drain: "cancelled",
  deadline: "timed_out",
  budget: "cancelled",
} as const;

/** What may still happen to a run that has ended. None of it changes how it ended. */
const AFTER_THE_END = new Set<RunEvent["type"]>([
  "stop",
  "stop_progress",
  "pane_closed",
  "pane_left_open",
  "followed",
  "supervisor_replaced",
]);

export const newPrompt = (number: number, why: Prompt["why"], request: string | null = null): Prompt => ({
  number,
  why,
  request,
  sentAt: null,
  sends: 0,
  herdrSequence: null,
  deliveredAt: null,
});

export const isStopping = ({ cancel }: Pick<Run, "cancel">) =>
  cancel?.state === "recorded" || cancel?.state === "requested";

/** Whether the next profile may take the task: only if this one never started or its provider failed, and nobody stepped in. */
export function mayFallBack(run: Run, failure: Failure, profiles: number): boolean {
  const untouched = run.cancel === null && !run.handDriven && !run.follows && !run.check?.rounds;
  return untouched && run.attempts.length < profiles && (failure.cause === "launch" || failure.cause === "provider");
}

function ending(run: Run, asked: EndState, failure: Failure | null, at: string): Partial<Run> {
  const state = run.cancel ? STOPPED_AS[run.cancel.mode] : asked;
  // A pane stays when it is wanted, when a person is using it, and when only its screen can say what happened.
  const isWanted = (run.keep || run.handDriven || state === "interrupted") && !run.draining;
  const isGone = failure?.cause === "launch" || failure?.cause === "closed";
  const stays = (isWanted && !isGone) || failure?.cause === "uncertain" || run.cancel?.state === "unconfirmed";
  const wasChecked = state === "done" || state === "rejected" || failure?.cause === "check";
  return {
    state,
    failure: run.cancel ? null : failure,
    attention: null,
    activity: null,
    endedAt: at,
    pane: run.pane === "open" && !stays ? "closing" : run.pane,
    check: run.check && { ...run.check, process: null, verdict: (wasChecked && run.check.verdict) || "skipped" },
  };
}

function changeOf(run: Run, event: RunEvent, at: string): Partial<Run> {
  const attempt = (change: Partial<Attempt>) =>
    run.attempts.map((each, index) => (index === run.attempts.length - 1 ? { ...each, ...change } : each));
  const prompt = (number: number, change: (prompt: Prompt) => Partial<Prompt>) =>
    run.prompts.map((each) => (each.number === number ? { ...each, ...change(each) } : each));
  const resumed = {
    state: run.prompts.some((each) => each.deliveredAt) ? "working" : "starting",
    attention: null,
  } as const;

  switch (event.type) {
    case "created":
    case "supervisor_replaced":
      return {};
    case "worktree":
      return { worktree: event.worktree, cwd: event.cwd };
    case "attempt": {
      const { profile, kind, model } = event;
      return {
        state: "starting",
        attention: null,
        attempts: [...run.attempts, { profile, kind, model, startedAt: at, failure: null, usage: null }],
        // The new child is sent every prompt that the last one was.
        prompts: run.prompts.map(({ number, why, request }) => newPrompt(number, why, request)),
        ...(run.attempts.length > 0 && { child: null, result: null }),
      };
    }
    case "attempt_failed":
      return { attempts: attempt({ failure: event.failure }) };
    case "pane_opened":
      return { child: event.child, pane: "open" };
    case "child":
      return { child: run.child && { ...run.child, ...event.child } };
    case "prompt_queued":
      return { ...resumed, prompts: [...run.prompts, newPrompt(run.prompts.length + 1, event.why, event.request)] };
    case "prompt_sent": {
      const first = { sentAt: at, herdrSequence: event.herdrSequence };
      const prompts = prompt(event.number, ({ sends }) => ({ sends: sends + 1, ...(sends === 0 && first) }));
      return { prompts, outcomeId: event.outcomeId };
    }
    case "prompt_refused":
      return {
        prompts: prompt(event.number, ({ sends, sentAt }) => ({ sends: sends - 1, sentAt: sends > 1 ? sentAt : null })),
      };
    case "prompt_delivered":
      return {
        prompts: prompt(event.number, () => ({ deliveredAt: event.loggedAt })),
        state: run.state === "starting" ? "working" : run.state,
      };
    case "progress": {
      const attempts = attempt({ usage: event.usage });
      return { activity: event.activity, attempts, usage: totalUsage(attempts.map(({ usage }) => usage)) };
    }
    case "attention":
      return { state: event.attention.kind === "stalled" ? "stalled" : "blocked", attention: event.attention };
    case "working":
      return resumed;
    case "waiting":
      return { state: "waiting", attention: null };
    case "hand_driven":
      return { ...resumed, handDriven: true };
    case "answer":
      return { result: event.result };
    case "check_started":
      return { state: "checking", attention: null, check: run.check && { ...run.check, process: event.process } };
    case "check_ended": {
      const { verdict, exitCode, output } = event;
      const rounds = (run.check?.rounds ?? 0) + 1;
      return { check: run.check && { ...run.check, verdict, exitCode, output, rounds, process: null } };
    }
    case "drain":
      return { draining: true };
    case "warning":
      return { warnings: [...run.warnings, event.text] };
    case "stop":
      // The first reason stands, except that a gentler stop can still become a cancel.
      if (isStopping(run) && (event.mode !== "cancel" || run.cancel?.mode === "deadline")) return {};
      return { cancel: { mode: event.mode, state: "recorded", at, evidence: null } };
    case "stop_progress":
      return { cancel: run.cancel && { ...run.cancel, state: event.state, evidence: event.evidence } };
    case "ended":
      return ending(run, event.state, event.failure, at);
    case "pane_closed":
      return { pane: "closed" };
    case "pane_left_open":
      return { pane: "open" };
    case "followed":
      return { followedBy: event.by, pane: run.pane === "open" ? "none" : run.pane };
  }
}

/** Returns `run` itself when the event no longer applies. */
export function applyEvent(run: Run, event: RunEvent, at: string): Run {
  if (hasEnded(run) && !AFTER_THE_END.has(event.type)) return run;
  const next = { ...run, ...changeOf(run, event, at), updatedAt: at };
  if (event.type !== "progress") next.sequence++;
  // Once a stop is on record, nothing that the child does brings the run back.
  return next.cancel && !hasEnded(next) ? { ...next, state: "stopping", attention: null } : next;
}
