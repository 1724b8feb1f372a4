// biome-ignore-all lint/suspicious/noControlCharactersInRegex: control characters are what this file removes

// Matches a CSI sequence, or one that runs to a terminator (such as OSC and DCS), or any other escape.
const ESCAPES = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]/g;
const LINE_ENDS = /\r\n?|[\x85\u2028\u2029]/g;
// All controls but tab and newline, and the marks that reorder text on a screen.
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
// Nearly all text has none of the above, and one test spares a command compiling three expressions.
const ANY_CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/;
// Most short texts are one line already: words of Latin letters and common marks, with single spaces between them.
const MAY_NOT_BE_ONE_LINE = /[^ -~\xa1-\u02ff\u2010-\u2027\u2030-\u205e\u2190-\u27ff]|^ | $| {2}/;

/** The length of the excerpts in an agent's history and of an outcome's text. */
export const EXCERPT_CHARS = 2000;

/** Text that a terminal can only display: newlines and tabs stay, escape sequences and other controls go. */
export function plainText(text: string): string {
  if (!ANY_CONTROL.test(text)) return text.toWellFormed();
  return text.replace(ESCAPES, "").replace(LINE_ENDS, "\n").replace(CONTROLS, "").toWellFormed();
}

export function oneLine(text: string): string {
  return MAY_NOT_BE_ONE_LINE.test(text) ? collapseSpace(plainText(text)) : text;
}

/** `oneLine`, for text that is known to have no controls. */
export function collapseSpace(text: string): string {
  return text.replace(/\s(?:\s+|(?<! ))/g, " ").trim();
}

/** At most `max` UTF-16 units, ending in an ellipsis when cut, and never cut inside a surrogate pair. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${firstChars(text, max - 1)}…`;
}

/** The first `chars` units, or one fewer where that would split a character. */
export function firstChars(text: string, chars: number): string {
  return text.slice(0, chars).replace(/[\ud800-\udbff]$/, "");
}

/** The same for the last `chars` units. */
export function lastChars(text: string, chars: number): string {
  return text.slice(Math.max(text.length - chars, 0)).replace(/^[\udc00-\udfff]/, "");
}
