// The chain of parents forks for many reasons: parallel results, retries, hooks, resuming. Only the person goes back.
import type { Parent } from "./records.ts";
import type { Claude } from "./state.ts";

/** Injected context may come between a rewind and the prompt that follows it, so its parent is kept for that prompt. */
export function noteContext(claude: Claude, parent: Parent): void {
  if (parent !== undefined && parent !== claude.state.branch.head) claude.own.contextParent = { parent };
}

/** Goes to where the person's input attaches. A rewind removes a prompt and all that follows it, and nothing else. */
export function followPerson(claude: Claude, parent: Parent): void {
  const { head } = claude.state.branch;
  const from = parent === head ? claude.own.contextParent?.parent : parent;
  const place = claude.placeOf(from);
  const tip = tipAfterRewind(claude, place);
  if (tip === claude.state.branch.tip) return;
  claude.moveTo(tip);
  // The injected context was given its place before the rewind was known.
  if (head !== null && parent === head) claude.remember(head);
}

/** A place on another branch becomes the tip. From a place on the live one, the next input and all after it are undone. */
function tipAfterRewind(claude: Claude, place: number): number {
  let { tip } = claude.state.branch;
  let reached = tip;
  for (const { role, text, previous } of claude.entriesAfter(place)) {
    if (role === "user" || (role === "notice" && text.startsWith("! "))) tip = previous;
    reached = previous;
  }
  return reached === place ? tip : place;
}
