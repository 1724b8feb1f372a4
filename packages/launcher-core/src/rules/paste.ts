// An agent's editor gives some text a meaning: `/` opens a command, `!` a shell, `@` at the end a menu.
import { plainText } from "@shepherd/base/text";

const LONGEST_PASTE = 100_000;
const HEADING = "Task:\n";
const OPENS_SOMETHING = /^(?:[\s/!#?&$@>:]|(?:exit|quit|q)\s*$)/i;
const SWALLOWS_ENTER = /(?:\\|(?:^|\s)[@$/#]\S*)$/;
const POINTER = /^([\s\S]*?)Task \(its exact text is in @?"(.+?)"; read it there\):\n/;
const POINTER_START = "Task (its exact text is in ";
const PARAGRAPH_BREAK = /\n[^\S\n]*\n/;
/** Such as `[Pasted text #3 +39 lines]` or `[Pasted Content 1204 chars]`. */
const PASTE_LABEL = /^\[paste[^\]]*?(?:(\d+) (?:lines|chars))?\]$/i;
/** No editor folds a shorter line, or scrolls with fewer rows. */
const FOLDED_CHARS = 150;
const SCROLLED_ROWS = 5;

export interface Editor {
  keepsTabs: boolean;
  /** `@"path"` attaches a file. */
  attaches?: boolean;
  /** What has been typed into it, given the screen with its styles. Shell mode counts, as a leading `!`. */
  draft(screen: string): string;
}

/**
 * What to paste so that `text` arrives as text. Most goes as it is. What the editor would act on gets a heading, and
 * what it would alter also names `file`, which holds it exactly. `head` is for instructions that must come first.
 */
export function pasteOf(text: string, editor: Omit<Editor, "draft">, file: string, head = ""): string {
  const body = text.trimEnd();
  const clean = editor.keepsTabs ? plainText(body) : plainText(body).replaceAll("\t", "    ");
  const before = head && `Instructions:\n${plainText(head)}\n\n`;
  const tail = SWALLOWS_ENTER.test(clean.slice(-1000)) ? " " : "";
  // Claude Code escapes its own tag inside a paste.
  if (clean === body && body.length <= LONGEST_PASTE && !(editor.attaches && body.includes("pasted_content"))) {
    return before + (head || OPENS_SOMETHING.test(body) ? HEADING : "") + body + tail;
  }
  const pointer = `${POINTER_START}${editor.attaches ? "@" : ""}"${file}"; read it there):\n`;
  return before + pointer + (clean.length > LONGEST_PASTE ? "It is too long to show here." : clean + tail);
}

export function exactFileOf(pasted: string): { head: string; file: string } | undefined {
  const [, before, file] = POINTER.exec(pasted) ?? [];
  return file && /\/prompt-\d+\.md$/.test(file) ? { head: before + HEADING, file } : undefined;
}

const essence = (text: string) =>
  plainText(text)
    .normalize()
    .replace(/[\s\\]+/g, "");

/**
 * How a message of the agent's log holds the prompt `text`, whatever its editor did to spacing and escapes. Our
 * instructions and the agent's plugins add paragraphs of their own. Text on the same line was typed by someone else.
 */
export function receiptOf(logged: string, text: string, file: string): "whole" | "joined" | undefined {
  const paragraphs = plainText(logged).split(PARAGRAPH_BREAK).map(essence);
  if (paragraphs.some((each) => each.startsWith(essence(POINTER_START)) && each.includes(essence(file))))
    return "whole";
  const all = paragraphs.join("");
  const breaks = new Set([0]);
  let at = 0;
  for (const { length } of paragraphs) {
    at += length;
    breaks.add(at);
  }
  const standsAlone = (ours: string) =>
    [...breaks].some((start) => breaks.has(start + ours.length) && all.startsWith(ours, start));
  const forms = OPENS_SOMETHING.test(plainText(text)) ? [HEADING + text] : [HEADING + text, text];
  if (forms.map(essence).some((ours) => (ours ? standsAlone(ours) : !all))) return "whole";
  return logged.includes(file) || all.includes(essence(text)) ? "joined" : undefined;
}

/** Whether an editor holds this paste of ours and nothing else: in full, by its last rows, or folded into a label. */
export function isOwnPaste(draft: string, pasted: string): boolean {
  const [label, count] = PASTE_LABEL.exec(draft) ?? [];
  const lines = pasted.split("\n").length;
  if (label && !count) return lines === 1 && pasted.length > FOLDED_CHARS;
  if (label) return [lines - 1, lines, pasted.length, [...pasted].length].includes(Number(count));
  const [left, whole] = [essence(draft), essence(pasted)];
  return left === whole || (draft.split("\n").length >= SCROLLED_ROWS && whole.endsWith(left));
}

/** Whether some of a paste is in view, be it only as the editor's note that something was pasted. */
export function isOnScreen(screen: string, pasted: string): boolean {
  const seen = essence(screen.replace(/[│┃]/g, ""));
  const text = essence(pasted);
  return /\[paste/i.test(screen) || seen.includes(text.slice(0, 24)) || seen.includes(text.slice(-24));
}
