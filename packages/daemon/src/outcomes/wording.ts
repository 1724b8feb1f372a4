import { EXCERPT_CHARS, type OutcomeNote } from "@shepherd/protocol";
import { type Entry, excerpt, refOf } from "@shepherd/transcripts";
import type { FollowedLog } from "../indexing/followed-log.ts";
import type { Verdict } from "./hearing.ts";

/** What the agent has said since it was last prompted. */
function lastWords(log: FollowedLog): Entry | undefined {
  const answer = log.latest("assistant");
  return answer && answer.seq > (log.latest("user")?.seq ?? 0) ? answer : undefined;
}

function sourceOf({ outcome, ending }: Verdict, log: FollowedLog): { text?: string | null; entry?: Entry } {
  if (ending) {
    const entry = ending.seq === null ? undefined : log.entry(ending.seq);
    return { text: ending.text ?? entry?.text, entry };
  }
  const entry = lastWords(log);
  const activity = log.summary?.activity;
  return { text: outcome === "exited" ? (entry?.text ?? activity) : (activity ?? entry?.text), entry };
}

/** Gives a verdict its time and its words. `question` is the agent's own report of what it waits for. */
export function wordVerdict(
  verdict: Verdict,
  log: FollowedLog | null,
  question: string | null,
  now: number,
): Omit<OutcomeNote, "id"> {
  const { text, entry } = log && verdict.confirmed ? sourceOf(verdict, log) : {};
  const words = text ?? (verdict.outcome === "blocked" ? question : null);
  return {
    outcome: verdict.outcome,
    at: new Date(verdict.ending?.at || now).toISOString(),
    confirmed: verdict.confirmed,
    text: words ? excerpt(words, EXCERPT_CHARS) : null,
    ref: log && entry ? refOf(log.key, entry.seq) : null,
  };
}
