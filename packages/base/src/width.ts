// Terminal cells, counted by hand: `Intl.Segmenter`, which the usual libraries use, takes longer to load than a
// whole command may. A property test holds this to `string-width`.
import { eastAsianWidth } from "get-east-asian-width";

interface Fit {
  end: number;
  width: number;
}

const JOINER = 0x200d;
const EMOJI_STYLE = 0xfe0f;
let zeroWidth: RegExp | undefined;

const within = (code: number, first: number, last: number) => code >= first && code <= last;
const isFlagLetter = (code: number) => within(code, 0x1f1e6, 0x1f1ff);
const isSkinTone = (code: number) => within(code, 0x1f3fb, 0x1f3ff);
const isIdeograph = (code: number) =>
  within(code, 0x4e00, 0x9fff) || within(code, 0x309b, 0x30ff) || within(code, 0x3041, 0x3096);
const isPicture = (code: number) => within(code, 0x2190, 0x2bff) || within(code, 0x1f000, 0x1faff);

function cellsOf(code: number): number {
  if (code < 0x300) return code === 0xad ? 0 : 1;
  if (isIdeograph(code) || within(code, 0x3000, 0x3029) || within(code, 0xff01, 0xff60)) return 2;
  if (code === JOINER || code === EMOJI_STYLE) return 0;
  if (isPicture(code) || within(code, 0x2010, 0x2027) || within(code, 0x2030, 0x205f)) return eastAsianWidth(code);
  // biome-ignore lint/complexity/useRegexLiterals: a literal would load Unicode tables at every start
  zeroWidth ??= new RegExp("[\\p{Mn}\\p{Me}\\p{Cf}\\u1160-\\u11ff]", "u");
  return zeroWidth.test(String.fromCodePoint(code)) ? 0 : eastAsianWidth(code);
}

/** The character at `start`, together with its marks or the rest of its emoji. */
function clusterAt(text: string, start: number): Fit {
  const first = text.codePointAt(start) ?? 0;
  let width = cellsOf(first);
  let end = start + (first > 0xffff ? 2 : 1);
  for (let previous = first; text.charCodeAt(end) >= 0x300; ) {
    const code = text.codePointAt(end) ?? 0;
    const joined = isPicture(first) && (isSkinTone(code) || (previous === JOINER && isPicture(code)));
    const flag = isFlagLetter(first) && isFlagLetter(code) && end === start + 2;
    if (joined || flag || code === EMOJI_STYLE) width = 2;
    else if (cellsOf(code) > 0) break;
    previous = code;
    end += code > 0xffff ? 2 : 1;
  }
  return { end, width };
}

// A run of one-cell characters or of two-cell ones, which no mark follows. A command ends before the JIT compiler
// helps, so a loop over single characters would cost it several times as much as this expression.
const JAPANESE = "\u3000-\u3029\u3041-\u3096\u309b-\u30ff\u4e00-\u9fff\uff01-\uff60";
const RUN = new RegExp(`(?:[ -~]{1,256}|[${JAPANESE}]{1,128})(?=[ -~${JAPANESE}]|$)`, "y");

// Nearly all text has only characters of one cell, such as ASCII and Shepherd's own marks, and is as wide as it is long.
const NOT_NARROW = /[^ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2030-\u205f\u2190-\u22ff\u2500-\u25fc\u2713\u2717]/;

/** How far from `start` the text fits in `limit` cells, without parting a character from its marks or an emoji. */
export function fit(text: string, limit: number, start = 0): Fit {
  let end = start;
  let width = 0;
  while (end < text.length) {
    RUN.lastIndex = end;
    if (RUN.test(text)) {
      const each = text.charCodeAt(end) < 0x80 ? 1 : 2;
      const taken = Math.min(RUN.lastIndex - end, Math.floor((limit - width) / each));
      end += taken;
      width += taken * each;
      if (end < RUN.lastIndex) break;
    } else {
      const cluster = clusterAt(text, end);
      if (width + cluster.width > limit) break;
      end = cluster.end;
      width += cluster.width;
    }
  }
  return { end, width };
}

export function widthOf(text: string): number {
  return NOT_NARROW.test(text) ? fit(text, Number.POSITIVE_INFINITY).width : text.length;
}

/** `padEnd`, in cells. */
export function padToWidth(text: string, cells: number): string {
  return text + " ".repeat(Math.max(0, cells - widthOf(text)));
}

/** The text within `limit` cells, ending in an ellipsis when it was cut, and the cells that it fills. */
export function truncate(text: string, limit: number): { text: string; width: number } {
  if (limit < 1) return { text: "", width: 0 };
  if (!NOT_NARROW.test(text.slice(0, limit + 1))) {
    return text.length <= limit ? { text, width: text.length } : { text: `${text.slice(0, limit - 1)}…`, width: limit };
  }
  const head = fit(text, limit - 1);
  if (head.end === text.length) return { text, width: head.width };
  const rest = fit(text, limit - head.width, head.end);
  if (rest.end === text.length) return { text, width: head.width + rest.width };
  return { text: `${text.slice(0, head.end)}…`, width: head.width + 1 };
}

// Japanese lines may break anywhere, but do not begin with these.
const CLOSERS = "、。，．）」』】！？ー";

/** One line as several of at most `width` cells. They keep its indentation, and hang under a list marker. */
export function wrap(line: string, width: number): string[] {
  if (line.length * 2 <= width) return [line];
  if (line.length <= width && !NOT_NARROW.test(line)) return [line.trimEnd()];
  const marker = /^ *(?:[-*•] |\d+\. )?/.exec(line)?.[0].length ?? 0;
  const hang = marker < width / 2 ? marker : 0;
  const lines: string[] = [];
  let start = 0;
  do {
    const indent = start === 0 ? 0 : hang;
    const room = Math.max(width - indent, 2);
    let end = fit(line, room, start).end;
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
    if (line.charCodeAt(at) > 0x3000 && isIdeograph(line.charCodeAt(at)) && !CLOSERS.includes(line.charAt(at)))
      return at;
  }
  return end;
}
