// The chain of parents forks for many reasons: parallel results, retries, hooks, resuming. Only the person goes back.
import type { Entry } from "../model.ts";
import type { Parent } from "./records.ts";
import type { Claude } from "./state.ts";

/** Injected context may come between a rewind and the prompt that follows it, so its parent is kept for that prompt. */
export function noteContext(claude: Claude, parent: Parent): void {
  if (parent !== undefined && parent !== claude.state.branch.head) claude.own.detour = { parent };
}

/** Goes to where the person's input attaches. A rewind removes a prompt and all that follows it, and nothing else. */
export function followPerson(claude: Claude, parent: Parent): void {
  const { head } = claude.state.branch;
  const from = parent === head ? claude.own.detour?.parent : parent;
  const place = claude.placeOf(from);
  if (claude.entry(place)?.live === false) claude.moveTo(place);
  else {
    const undone = firstInputAfter(claude, place);
    if (!undone) return;
    claude.moveTo(undone.previous);
  }
  // The context was marked before the rewind was known.
  if (head !== null && parent === head) claude.mark(head);
}

function firstInputAfter(claude: Claude, place: number): Entry | undefined {
  let first: Entry | undefined;
  for (const entry of claude.entriesAfter(place)) {
    if (entry.role === "user" || (entry.role === "notice" && entry.text.startsWith("! "))) first = entry;
  }
  return first;
}
