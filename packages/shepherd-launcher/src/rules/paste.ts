// An agent's editor gives some text a meaning: `/` opens a command, `!` a shell, `@` at the end a menu.
import { plainText } from "@shepherd/protocol/text";

const LONGEST_PASTE = 100_000;
const HEADING = "Task:\n";
const OPENS_SOMETHING = /^(?:[\s/!#?&$@>:]|(?:exit|quit|q)\s*$)/i;
const SWALLOWS_ENTER = /(?:\\|(?:^|\s)[@$/#]\S*)$/;
const POINTER = /^([\s\S]*?)Task \(its exact text is in @?"(.+?)"; read it there\):\n/;

export interface Editor {
  keepsTabs: boolean;
  /** `@"path"` attaches a file. */
  attaches: boolean;
}

/**
 * What to paste so that `text` arrives as text. Most goes as it is. What the editor would act on gets a heading, and
 * what it would alter also names `file`, which holds it exactly. `head` is for instructions that must come first.
 */
export function pasteOf(text: string, editor: Editor, file: string, head = ""): string {
  const body = text.trimEnd();
  const clean = editor.keepsTabs ? plainText(body) : plainText(body).replaceAll("\t", "    ");
  const before = head && `Instructions:\n${plainText(head)}\n\n`;
  const tail = SWALLOWS_ENTER.test(clean.slice(-1000)) ? " " : "";
  // Claude Code escapes its own tag inside a paste.
  if (clean === body && body.length <= LONGEST_PASTE && !(editor.attaches && body.includes("pasted_content"))) {
    return before + (head || OPENS_SOMETHING.test(body) ? HEADING : "") + body + tail;
  }
  const pointer = `Task (its exact text is in ${editor.attaches ? "@" : ""}"${file}"; read it there):\n`;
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

/** Whether a message of the child's log is the prompt `text`, whatever its editor did to spacing and escapes. */
export function shows(logged: string, text: string, file: string): boolean {
  return logged.includes(file) || essence(logged).includes(essence(text));
}

/** An interrupt can put a prompt back into the editor, where the next paste would be joined to it. */
export function isLeftOver(editorText: string, prompts: string[]): boolean {
  const left = essence(editorText).replace(/^Task:/, "");
  if (prompts.length === 0 || left === "") return false;
  return /^\[paste|^Task\(its|^Instructions:/i.test(left) || prompts.some((prompt) => essence(prompt).includes(left));
}

/** Whether some of a paste is in view, be it only as the editor's note that something was pasted. */
export function isOnScreen(screen: string, pasted: string): boolean {
  const seen = essence(screen.replace(/[│┃]/g, ""));
  const text = essence(pasted);
  return /\[paste/i.test(screen) || seen.includes(text.slice(0, 24)) || seen.includes(text.slice(-24));
}
