// What a flow asks of an answer, and how it reads one. Models decorate with Markdown, so reading allows for it.

export type Verdict = "clean" | "blocker" | "decision";

export const VERDICT_REQUEST =
  "End your answer with one last line. Make it `VERDICT: clean` if nothing has to change, `VERDICT: blocker` if " +
  "something must be put right first, or `VERDICT: decision` if going on takes a choice that only the user can make; " +
  "in that case, state the question and the options just above it.";

const VERDICT_LINE = /^[ \t#*_`-]*(?:final )?verdict[ \t*_`]*:[ \t*_`]*(.*)/gim;
const VERDICT_WORD = /^(clean(?![ -]up\b)|blocker|decision)s?(?![a-z])/;

/** Only the last such line counts, even if it is unclear, since an answer may quote an earlier review. */
export function verdictOf(answer: string): Verdict | null {
  const last = [...answer.matchAll(VERDICT_LINE)].at(-1)?.[1] ?? "";
  const word = VERDICT_WORD.exec(last.toLowerCase())?.[1];
  return word === "clean" || word === "blocker" || word === "decision" ? word : null;
}

const LIST_MARK = /^\s*(?:[-*+•]|\d+[.)])\s+/;

/** The outermost items of the lists in a text, each with what is indented under it; with no list, its lines. */
export function slicesOf(text: string): string[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() && !line.trim().startsWith("```"));
  const indentOf = (line: string) => line.length - line.trimStart().length;
  const outermost = lines.reduce(
    (least, line) => (LIST_MARK.test(line) ? Math.min(least, indentOf(line)) : least),
    Infinity,
  );
  if (outermost === Infinity) return lines.map((line) => line.trim());

  const slices: string[][] = [];
  let open: string[] | undefined;
  for (const line of lines) {
    if (indentOf(line) > outermost) open?.push(line);
    else {
      open = LIST_MARK.test(line) ? [line.replace(LIST_MARK, "")] : undefined;
      if (open) slices.push(open);
    }
  }
  return slices.map((slice) => slice.join("\n").trim());
}
