// Puts untrusted text into a Markdown document so that it stays inside its own block.
//
// A block quote ends every Markdown construct that began in it, but three things reach beyond it: raw HTML, definitions of
// links and footnotes, and images, which the reader's browser fetches. Renderers disagree about where code spans and
// nested fences begin, so nothing here relies on predicting that. Outside the fences that this file writes itself, those
// three simply cannot be spelled.
import { oneLine, plainText } from "@shepherd/base/text";

const FENCE = /^([ \t]*)((?:[-+*]|\d{1,9}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;
const LIST_ITEM = /^ {0,3}(?:[-+*]|\d{1,9}[.)])[ \t]/;
const INDENTED = /^(?: {4}|\t)/;
/** A fence that is indented further would be one only inside a list. */
const MAX_FENCE_INDENT = 3;
const REACHES_OUT = /<[A-Za-z/!?]|\]:|!\[/;
const ENTITIES: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };

/** One line that shows exactly as it is, whether in Markdown or in HTML. */
export function literal(text: string): string {
  // An underscore inside a word means nothing, and names are full of them.
  const special = /[<>&\\`*[\]~|#$@]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])|:(?=\/\/)|(?<=www)\./gi;
  return text.replace(special, (sign) => ENTITIES[sign] ?? `&#${sign.charCodeAt(0)};`);
}

/** A run of backticks that is longer than any in the text, and at least `least` long. */
function ticksAround(text: string, least: number): string {
  let length = least;
  for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return "`".repeat(length);
}

/** This is safe only in a paragraph of one line whose other text is `literal`. */
export function inlineCode(text: string): string {
  const line = oneLine(text);
  const ticks = ticksAround(line, 1);
  return line && (ticks.length > 1 ? `${ticks} ${line} ${ticks}` : ticks + line + ticks);
}

function fencedLines(lines: string[], language = "", indent = ""): string[] {
  const fence = ticksAround(lines.join("\n"), 3);
  return [fence + language, ...lines, fence].map((line) => line && indent + line);
}

export function codeBlock(text: string): string {
  return fencedLines(plainText(text).replace(/^\n+/, "").trimEnd().split("\n")).join("\n");
}

/** Text between code spans. A backslash would not do for `<`, since a bare URL before it can swallow one. */
function escapeProse(text: string): string {
  return text.replace(/\\[\\`]|\\?<(?=[A-Za-z/!?])|\]:|\\?!(?=\[)|`|~{3,}/g, (found) => {
    if (found.endsWith("<")) return "&lt;";
    if (found.endsWith("!")) return "&#33;";
    if (found === "]:") return "]&#58;";
    return found.startsWith("\\") ? found : found.replace(/./g, "\\$&");
  });
}

/** The start and end of each code span in a line. It takes one pass, however many backticks have no partner. */
function* codeSpans(line: string): Generator<{ start: number; end: number; ticks: number }> {
  const runs = [...line.matchAll(/`+/g)].map(({ 0: run, index }) => ({ index, length: run.length }));
  const byLength = Map.groupBy(runs.toReversed(), ({ length }) => length);
  let done = 0;
  for (const { index, length } of runs) {
    const later = byLength.get(length) ?? [];
    later.pop();
    const closer = later.at(-1);
    if (index < done || !closer || line[index - 1] === "\\") continue;
    done = closer.index + length;
    yield { start: index, end: done, ticks: length };
  }
}

function proseLine(original: string): string {
  // The document's own headings must stay the largest.
  const line = original.replace(/^ {0,3}(#{1,6})(?=[ \t]|$)/, (_, marks: string) => `${marks}###`.slice(0, 6));
  let safe = "";
  let done = 0;
  for (const { start, end, ticks } of codeSpans(line)) {
    const code = line.slice(start + ticks, end - ticks);
    safe += escapeProse(line.slice(done, start));
    safe += REACHES_OUT.test(code) ? `<code>${literal(code.trim())}</code>` : line.slice(start, end);
    done = end;
  }
  return safe + escapeProse(line.slice(done));
}

/** The index of the first line from `start` on that passes, or the number of lines. */
function findFrom(lines: string[], start: number, passes: (line: string) => boolean): number {
  let at = start;
  while (at < lines.length && !passes(lines[at] ?? "")) at++;
  return at;
}

function* safeLines(lines: string[]): Generator<string> {
  let isInList = false;
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    const [, blanks = "", marker = "", fence, info = ""] = FENCE.exec(line) ?? [];
    const isAfterBlank = !lines[at - 1]?.trim();
    if (LIST_ITEM.test(line)) isInList = true;
    else if (isAfterBlank && /^\S/.test(line)) isInList = false;

    if (fence) {
      const depth = blanks.length + marker.length;
      const indentOf = (each: string) => each.length - each.trimStart().length;
      const closes = (each: string) =>
        indentOf(each) <= depth + MAX_FENCE_INDENT && /^(?:`+|~+)$/.test(each.trim()) && each.includes(fence);
      const end = findFrom(lines, at + 1, closes);
      const code = lines.slice(at + 1, end).map((each) => each.slice(Math.min(indentOf(each), depth)));
      if (marker) yield (blanks + marker).trimEnd();
      yield* fencedLines(code, /^[\w+#.-]*/.exec(info.trim())?.[0], " ".repeat(Math.min(depth, MAX_FENCE_INDENT)));
      at = end + 1;
    } else if (INDENTED.test(line) && line.trim() && isAfterBlank && !isInList) {
      // Indented code would show the escapes that prose gets, so it becomes a fence.
      let end = findFrom(lines, at, (each) => each.trim() !== "" && !INDENTED.test(each));
      while (!lines[end - 1]?.trim()) end--;
      yield* fencedLines(lines.slice(at, end).map((each) => each.replace(INDENTED, "")));
      at = end;
    } else {
      yield proseLine(line);
      at++;
    }
  }
}

/** Markdown that keeps its formatting, as a block quote. HTML in it shows as text, and an image as a link. */
export function quoted(text: string): string {
  const lines = plainText(text).replace(/^\n+/, "").trimEnd().split("\n");
  return Array.from(safeLines(lines), (line) => (line ? `> ${line}` : ">")).join("\n");
}
