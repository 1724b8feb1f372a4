// Which words and which message an outcome carries.
import { refOf } from "@shepherd/archive/present/refs";
import type { Position } from "@shepherd/archive/store/position";
import type { OutcomeNote } from "@shepherd/protocol";
import type { DetectedOutcome, LogView } from "./evaluation.ts";

/** An outcome before it is stored. Its text is neither cut nor masked yet, and null stands for the text of `ref`. */
export type DraftOutcome = Omit<OutcomeNote, "id">;

interface Log {
  view: LogView | null;
  position: Position;
}

/** The `seq` of what the agent has said since it was last prompted. */
function lastWords({ position: { latest } }: Log): number | null {
  return latest.assistant > latest.user ? latest.assistant : null;
}

function sourceOf(
  { outcome, confirmed, ending, question }: DetectedOutcome,
  log: Log | null,
  waitingFor: string | null,
): { text?: string | null; seq?: number | null } {
  // The answer of a turn that has ended is not what is being asked.
  if (outcome === "blocked")
    return { text: question ?? waitingFor, seq: log && !log.view?.ending ? lastWords(log) : null };
  if (!log || !confirmed) return {};
  if (ending) return ending;
  const seq = lastWords(log);
  return { text: outcome === "exited" && seq ? null : log.view?.activity, seq };
}

/** `waitingFor` is the agent's own report, such as "permission prompt". */
export function draftOutcome(
  detected: DetectedOutcome,
  log: Log | null,
  waitingFor: string | null,
  timestamp: number,
): DraftOutcome {
  const { text = null, seq } = sourceOf(detected, log, waitingFor);
  return {
    outcome: detected.outcome,
    at: new Date(detected.ending?.at || timestamp).toISOString(),
    confirmed: detected.confirmed,
    text,
    ref: log?.view && seq ? refOf(log.view.conversationId, seq) : null,
  };
}
