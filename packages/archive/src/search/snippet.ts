import { fold, unfolder } from "./fold.ts";

const CHARS_BEFORE = 40;
const CHARS_AFTER = 120;

export interface Snippet {
  snippet: string;
  highlights: [number, number][];
}

/** The text around the first match of a folded term, and where the term is in it. Undefined if there is no match. */
export function snippetOf(text: string, term: string): Snippet | undefined {
  const ranges: [number, number][] = [];
  let end = text.length;
  for (const range of occurrences(text, term)) {
    const last = ranges.at(-1);
    if (!last) end = wholeCharacter(text, Math.min(end, range[1] + CHARS_AFTER));
    if (range[1] > end) break;
    // Two matches can share one character, as "s" does twice in "ß".
    if (last && range[0] < last[1]) last[1] = range[1];
    else ranges.push(range);
  }
  if (!ranges[0]) return undefined;
  const start = wholeCharacter(text, Math.max(0, ranges[0][0] - CHARS_BEFORE));
  const opening = start > 0 ? "…" : "";
  const shift = opening.length - start;
  return {
    snippet: `${opening}${text.slice(start, end)}${end < text.length ? "…" : ""}`,
    highlights: ranges.map(([from, to]) => [from + shift, to + shift]),
  };
}

function* occurrences(text: string, term: string): Generator<[number, number]> {
  const folded = fold(text);
  const unfold = unfolder(text);
  for (let at = folded.indexOf(term); at !== -1; at = folded.indexOf(term, at + term.length)) {
    yield [unfold(at, "start"), unfold(at + term.length, "end")];
  }
}

function wholeCharacter(text: string, offset: number): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}
