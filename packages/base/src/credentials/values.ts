export const MASK = "[masked]";

/** Pattern source for a string in quotes on one line, also as it looks inside JSON, where its quotes are escaped. */
export const QUOTED = String.raw`\\"(?:(?!\\")[^\n]){0,4000}\\"|"(?:[^"\\\n]|\\.){0,4000}"|'(?:[^'\\\n]|\\.){0,4000}'`;

/** Variables, template slots and stand-ins such as `<password>` or `***`. */
const PLACEHOLDER =
  /^(?:\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)|\$[{(].*|\{.*\}|<.*>|%\w+%|%[sdv]|[*•.…x]+|\[masked\]|\[?REDACTED\]?)?$/;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Whether a value is more likely generated than written: long enough, unbroken, and with both letters and digits. */
export function looksGenerated(value: string): boolean {
  return /^\S{8,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
}

export function splitQuotes(value: string): { quote: string; content: string } {
  const quote = /^(\\?["'`]).*\1$/.exec(value)?.[1] ?? "";
  return { quote, content: value.slice(quote.length, value.length - quote.length) };
}

/** Masks a whole value and keeps its quotes. A placeholder stays, since it tells where the real value comes from. */
export function maskValue(value: string): string {
  const { quote, content } = splitQuotes(value);
  return isPlaceholder(content) ? value : quote + MASK + quote;
}
