// Terminal cells, counted by hand: `Intl.Segmenter`, which the usual libraries use, takes longer to load than a
// whole command may. A property test holds this to `string-width`.
import { eastAsianWidth } from "get-east-asian-width";

const JOINER = 0x200d;
const EMOJI_STYLE = 0xfe0f;
let zeroWidth: RegExp | undefined;

const within = (code: number, first: number, last: number) => code >= first && code <= last;
const isFlagLetter = (code: number) => within(code, 0x1f1e6, 0x1f1ff);
const isSkinTone = (code: number) => within(code, 0x1f3fb, 0x1f3ff);
const isPicture = (code: number) => within(code, 0x2190, 0x2bff) || within(code, 0x1f000, 0x1faff);

function cellsOf(code: number): number {
  if (code < 0x300) return code === 0xad ? 0 : 1;
  if (within(code, 0x4e00, 0x9fff) || within(code, 0x309b, 0x30ff) || within(code, 0x3041, 0x3096)) return 2;
  if (code === JOINER || code === EMOJI_STYLE) return 0;
  const spacing = isPicture(code) || within(code, 0x2010, 0x2027) || within(code, 0x2030, 0x205f);
  if (spacing || within(code, 0x3000, 0x3029) || within(code, 0xff01, 0xff9d)) return eastAsianWidth(code);
  // biome-ignore lint/complexity/useRegexLiterals: a literal would load Unicode tables at every start
  zeroWidth ??= new RegExp("[\\p{Mn}\\p{Me}\\p{Cf}\\u1160-\\u11ff]", "u");
  return zeroWidth.test(String.fromCodePoint(code)) ? 0 : eastAsianWidth(code);
}

/** How far from `start` the text fits in `limit` cells, without parting a character from its marks or an emoji. */
export function fit(text: string, limit: number, start = 0): { end: number; width: number } {
  let end = start;
  let width = 0;
  while (end < text.length) {
    const first = text.codePointAt(end) ?? 0;
    let cells = first < 0x7f ? 1 : cellsOf(first);
    let next = end + (first > 0xffff ? 2 : 1);
    for (let previous = first; next < text.length; ) {
      const code = text.codePointAt(next) ?? 0;
      if (code < 0x300 || within(code, 0x309b, 0x9fff) || within(code, 0x3041, 0x3096)) break;
      const joined = isPicture(first) && (isSkinTone(code) || (previous === JOINER && isPicture(code)));
      const flag = isFlagLetter(first) && isFlagLetter(code) && next === end + 2;
      if (joined || flag || code === EMOJI_STYLE) cells = 2;
      else if (cellsOf(code) > 0) break;
      previous = code;
      next += code > 0xffff ? 2 : 1;
    }
    if (width + cells > limit) break;
    width += cells;
    end = next;
  }
  return { end, width };
}

const NOT_ASCII = /[^ -~]/;

export function widthOf(text: string): number {
  return NOT_ASCII.test(text) ? fit(text, Number.POSITIVE_INFINITY).width : text.length;
}

export function truncate(text: string, width: number): string {
  if (!NOT_ASCII.test(text) && width > 0) return text.length <= width ? text : `${text.slice(0, width - 1)}…`;
  if (fit(text, width).end === text.length) return text;
  return width > 0 ? `${text.slice(0, fit(text, width - 1).end)}…` : "";
}

// Japanese lines may break anywhere, but do not begin with these.
const CLOSERS = "、。，．）」』】！？ー";

/** One line as several of at most `width` cells. They keep its indentation, and hang under a list marker. */
export function wrap(line: string, width: number): string[] {
  if (line.length * 2 <= width) return [line];
  const ascii = !NOT_ASCII.test(line);
  const marker = /^ *(?:[-*•] |\d+\. )?/.exec(line)?.[0].length ?? 0;
  const hang = marker < width / 2 ? marker : 0;
  const lines: string[] = [];
  let start = 0;
  do {
    const indent = start === 0 ? 0 : hang;
    const room = Math.max(width - indent, 2);
    let end = ascii ? Math.min(start + room, line.length) : fit(line, room, start).end;
    if (end < line.length) end = breakBefore(line, start === 0 ? hang : start, end);
    lines.push(" ".repeat(indent) + line.slice(start, end).trimEnd());
    start = end;
    while (line[start] === " ") start++;
  } while (start < line.length);
  return lines;
}

function breakBefore(line: string, start: number, end: number): number {
  for (let at = end; at > start; at--) {
    if (line[at] === " ") return at;
    const code = line.charCodeAt(at);
    const ideograph = within(code, 0x309b, 0x9fff) || within(code, 0x3041, 0x3096);
    if (ideograph && !CLOSERS.includes(line.charAt(at))) return at;
  }
  return end;
}
