// An agent's editor gives some text a meaning: `/` opens a command, `!` a shell, and `@` at the end a menu.
import { plainText } from "@shepherd/base/text";
import type { Editor } from "./launch.ts";

const LONGEST_PASTE = 100_000;
const HEADING = "Task:\n";
/** A backslash opens nothing, but `normalized` drops it, so only a heading shows where such a text begins. */
const OPENS_SOMETHING = /^(?:[\s\\/!#?&$@>:]|(?:exit|quit|q)\s*$)/i;
const SWALLOWS_ENTER = /(?:\\|(?:^|\s)[@$/#]\S*)$/;
const POINTER = /^([\s\S]*?)Task \(its exact text is in @?"(.+?)"; read it there\):\n/;
const POINTER_START = "Task (its exact text is in ";
const PARAGRAPH_BREAK = /\n[^\S\n]*\n/;
/** Such as `[Pasted text #3 +39 lines]` or `[Pasted Content 1204 chars]`. */
const PASTE_LABEL = /^\[paste[^\]]*?(?:(\d+) (?:lines|chars))?\]$/i;
/** No editor folds a shorter line into a label, or scrolls when it has fewer rows. */
const FOLDED_CHARS = 150;
const SCROLLED_ROWS = 5;

/**
 * What to paste so that `text` arrives as plain text. Most text goes as it is. Text that the editor would act on gets a
 * heading, and text that it would alter also points to `file`, which holds it exactly. `head` is put before it all.
 */
export function pasteOf(text: string, editor: Omit<Editor, "draft">, file: string, head = ""): string {
  const body = text.trimEnd();
  const clean = editor.keepsTabs ? plainText(body) : plainText(body).replaceAll("\t", "    ");
  const before = head && `Instructions:\n${plainText(head)}\n\n`;
  const tail = SWALLOWS_ENTER.test(clean.slice(-1000)) ? " " : "";
  if (clean === body && body.length <= LONGEST_PASTE && !editor.alters?.test(body)) {
    return before + (head || OPENS_SOMETHING.test(body) ? HEADING : "") + body + tail;
  }
  const pointer = `${POINTER_START}${editor.attachesFiles ? "@" : ""}"${file}"; read it there):\n`;
  return before + pointer + (clean.length > LONGEST_PASTE ? "It is too long to show here." : clean + tail);
}

/** The file that a paste points to, and the text that came before the pointer. */
export function exactFileOf(pasted: string): { head: string; file: string } | undefined {
  const [, before, file] = POINTER.exec(pasted) ?? [];
  return file && /\/prompt-\d+\.md$/.test(file) ? { head: before + HEADING, file } : undefined;
}

/** Editors change spacing and add backslashes, so texts are compared without either. */
const normalized = (text: string) =>
  plainText(text)
    .normalize()
    .replace(/[\s\\]+/g, "");

/**
 * Whether a logged user message is the prompt `text`. It is `whole` if at most other paragraphs stand around it, as our
 * instructions and the agent's plugins add those. It is `joined` if other text touches it, which someone else typed.
 */
export function matchPrompt(logged: string, text: string, file: string): "whole" | "joined" | undefined {
  const paragraphs = plainText(logged).split(PARAGRAPH_BREAK).map(normalized);
  if (paragraphs.some((each) => each.startsWith(normalized(POINTER_START)) && each.includes(normalized(file))))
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
  if (forms.map(normalized).some((ours) => (ours ? standsAlone(ours) : !all))) return "whole";
  return logged.includes(file) || all.includes(normalized(text)) ? "joined" : undefined;
}

/** Whether an editor holds this paste of ours and nothing else: in full, by its last rows, or folded into a label. */
export function isOwnPaste(draft: string, pasted: string): boolean {
  const [label, count] = PASTE_LABEL.exec(draft) ?? [];
  const lines = pasted.split("\n").length;
  if (label && !count) return lines === 1 && pasted.length > FOLDED_CHARS;
  if (label) return [lines - 1, lines, pasted.length, [...pasted].length].includes(Number(count));
  const [left, whole] = [normalized(draft), normalized(pasted)];
  return left === whole || (draft.split("\n").length >= SCROLLED_ROWS && whole.endsWith(left));
}

/** Whether any of a paste is in view, even if only as the editor's label for a folded paste. */
export function isOnScreen(screen: string, pasted: string): boolean {
  const seen = normalized(screen.replace(/[│┃]/g, ""));
  const text = normalized(pasted);
  return /\[paste/i.test(screen) || seen.includes(text.slice(0, 24)) || seen.includes(text.slice(-24));
}
