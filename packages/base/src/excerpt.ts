import { maskCredentials } from "./mask.ts";
import { clip, firstChars, plainText } from "./text.ts";

/** How far past a cut the text is still masked, so that no credential is cut into something unrecognisable. */
export const MARGIN_CHARS = 8192;

/** Text without escape sequences or credentials. Escapes are removed first, because one inside a credential would hide its shape. */
export function safeText(text: string): string {
  return maskCredentials(withoutControls(text));
}

/** `plainText`, except that Unicode's own line and paragraph separators stay, as part of what was said. */
export function withoutControls(text: string): string {
  if (!text.includes("\u2028") && !text.includes("\u2029")) return plainText(text);
  return text.replace(/[^\u2028\u2029]+/g, plainText);
}

/** The safe start of `text`. Its cost follows `chars`, however long the text. */
export function safeHead(text: string, chars: number): { head: string; rest: number } {
  const end = 2 * chars + MARGIN_CHARS;
  if (text.length <= end) return { head: safeText(text), rest: 0 };
  const head = safeText(text.slice(0, end));
  // Where masking has shrunk the text, the cut itself could come into view.
  const last = head.slice(-200).search(/\S*$/) + Math.max(head.length - 200, 0);
  return { head: head.slice(0, last), rest: text.length - end + head.length - last };
}

/** Masked, well-formed text of at most `maxChars`, which says how much it leaves out, `omitted` included. */
export function excerpt(text: string, maxChars: number, omitted = 0): string {
  const { head, rest } = safeHead(text, maxChars);
  if (rest === 0 && head.length <= maxChars) return head;
  const total = head.length + rest + omitted;
  const note = (cut: number) => `… [${cut} more characters]`;
  const room = maxChars - note(total).length;
  if (room < 20) return clip(`${head}…`, maxChars);
  const kept = firstChars(head, room);
  return kept + note(total - kept.length);
}
