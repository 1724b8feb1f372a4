import { closestMatch } from "leven";

/** The candidate that `typed` most likely misspells or begins, if any is close. */
export function suggestName(typed: string, candidates: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const begun = candidates.filter((candidate) => word.length > 1 && candidate.toLowerCase().startsWith(word));
  if (begun.length > 0) return closestMatch(word, begun);
  return closestMatch(word, candidates, {
    maxDistance: word.length < 3 ? 1 : Math.max(2, Math.floor(word.length / 3)),
  });
}
