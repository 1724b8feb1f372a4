import type { Entry } from "@shepherd/agents";
import type { ConversationView } from "@shepherd/archive/archive";
import { refOf } from "@shepherd/archive/present/refs";
import { excerpt } from "@shepherd/base/excerpt";
import { EXCERPT_CHARS } from "@shepherd/base/text";
import type { OutcomeNote } from "@shepherd/protocol";
import type { DetectedOutcome } from "./evaluation.ts";

/** An outcome that has its words, and gets its id when it is stored. */
export type DraftOutcome = Omit<OutcomeNote, "id">;

export function outcomeText(text: string | null | undefined): string | null {
  return text ? excerpt(text, EXCERPT_CHARS) : null;
}

/** What the agent has said since it was last prompted. */
function lastWords(log: ConversationView): Entry | undefined {
  const answer = log.latest("assistant");
  return answer && answer.seq > (log.latest("user")?.seq ?? 0) ? answer : undefined;
}

function sourceOf(
  detected: DetectedOutcome,
  log: ConversationView | null,
  waitingFor: string | null,
): { text?: string | null; entry?: Entry } {
  const { outcome, ending, question } = detected;
  if (outcome === "blocked") {
    // The answer of a turn that has ended is not what is being asked.
    const entry = log && !log.summary?.ending ? lastWords(log) : undefined;
    return { text: question ?? waitingFor ?? entry?.text, entry };
  }
  if (!log || !detected.confirmed) return {};
  if (ending) return log.describeEnding(ending);
  const entry = lastWords(log);
  const activity = log.summary?.activity;
  return { text: outcome === "exited" ? (entry?.text ?? activity) : (activity ?? entry?.text), entry };
}

/** Gives an outcome its time and its words. `waitingFor` is the agent's own report, such as "permission prompt". */
export function draftOutcome(
  detected: DetectedOutcome,
  log: ConversationView | null,
  waitingFor: string | null,
  timestamp: number,
): DraftOutcome {
  const { text, entry } = sourceOf(detected, log, waitingFor);
  return {
    outcome: detected.outcome,
    at: new Date(detected.ending?.at || timestamp).toISOString(),
    confirmed: detected.confirmed,
    text: outcomeText(text),
    ref: log && entry ? refOf(log.id, entry.seq) : null,
  };
}
