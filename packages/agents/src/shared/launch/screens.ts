// Reads what any agent's screen has in common. Herdr takes a screen that it does not know for an idle agent, even a
// sign-in menu or a trust question. Enter would answer those, so the launcher looks for itself before it types.
import { plainText } from "@shepherd/base/text";
import type { Editor } from "./launch.ts";

const CHOSEN_OPTION = /^[\s│┃]*[❯›>●→] +\d+\. /m;
const MENU_HINT =
  /\b(?:enter|return)\b:? (?:to )?(?:confirm|continue|select|submit)|(?<![(\w])esc to (?:close|cancel|go back)|press (?:enter|any key)|[[(]y\/n[\])]/i;
const SIGN_IN = /paste (?:the |your )?(?:code|api key)|enter .{0,20}api key|waiting for auth|finish signing in/i;
/** Most editors have a plain rule under them, whereas the box of a dialog has corners. */
const RULE = /^\s*[─━▀]{20,}\s*$/;
const WORDS = /[\p{L}\p{N}]/u;
// biome-ignore lint/suspicious/noControlCharactersInRegex: styles begin with an escape
const STYLE_OR_TEXT = /\x1b\[([\d;:]*)m|[^\x1b\n]+|\n/g;
const COLOUR = /\b[345]8;(?:5;\d+|2;\d+;\d+;\d+)/g;

const isEdge = (line: string, { edge }: Pick<Editor, "edge">) => RULE.test(line) || edge?.test(line) === true;

/** Whether the screen asks a question. What is above the editor is left out, since a conversation can say anything. */
export function isDialog(screen: string, editor: Pick<Editor, "edge">): boolean {
  const lines = screen.split("\n").filter((line) => line.trim());
  const edge = lines.findLastIndex((line) => isEdge(line, editor));
  // An editor has a footer, so a rule with nothing under it closes a dialog, whose key hints are just above.
  const below = edge === lines.length - 1 ? lines.slice(-3) : lines.slice(edge + 1).slice(-20);
  const foot = below
    .filter((line) => WORDS.test(line))
    .slice(-3)
    .join("\n");
  return CHOSEN_OPTION.test(below.join("\n")) || SIGN_IN.test(below.join("\n")) || MENU_HINT.test(foot);
}

/** Whether an agent has drawn its editor since the shell's screen was `shell`, which may have rules of its own. */
export function hasDrawnEditor(shell: string, screen: string, editor: Pick<Editor, "edge">): boolean {
  const old = new Set(shell.split("\n").map((line) => line.trim()));
  return screen.split("\n").some((line) => isEdge(line, editor) && !old.has(line.trim()));
}

/** Drops the faint words with which an empty editor suggests what to type, and then all styles. */
export function withoutHints(screen: string): string {
  const runs: { text: string; faint: boolean; inverse: boolean }[] = [];
  let [faint, inverse] = [false, false];
  for (const [text, codes] of screen.matchAll(STYLE_OR_TEXT)) {
    if (codes === undefined) runs.push({ text, faint, inverse });
    for (const code of codes?.replace(COLOUR, "39").split(";").map(Number) ?? []) {
      if ([0, 2, 22].includes(code)) faint = code === 2;
      if ([0, 7, 27].includes(code)) inverse = code === 7;
    }
  }
  const isHint = (run: (typeof runs)[number] | undefined) => run?.faint && WORDS.test(run.text);
  // The cursor is drawn over a hint's first letter.
  const kept = runs.filter((run, index) => !isHint(run) && !(run.inverse && isHint(runs[index + 1])));
  return plainText(kept.map(({ text }) => text).join(""));
}

/** The text between the last two rules that are drawn across the screen. A rule may carry a label. */
export function boxedText(screen: string): string {
  const [, ...sections] = plainText(screen).split(/^[╭╰]?[─━▄▀]{2}.*[─━▄▀][╮╯]? *$/m);
  return (sections.at(-2) ?? "").replace(/^│|│ *$/gm, "").trim();
}

/** A screen's last words, without its frames and blank rows, for quoting to the parent. */
export function screenText(screen: string, rows = 24): string {
  const lines = plainText(screen)
    .split("\n")
    .filter((line) => WORDS.test(line));
  return lines
    .slice(-rows)
    .map((line) => line.replace(/^[\s│┃]+|[\s│┃]+$/g, ""))
    .join("\n");
}

/** The screen without the shell's prompt and the command, which an agent that does not clear it leaves at the top. */
export function withoutEcho(screen: string, typed: string): string {
  // The shell shows the command quoted and wrapped, so only letters and digits are compared.
  const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const echo = lettersOf(typed);
  const lines = screen.split("\n");
  const first = lines.findIndex((line) => !echo.includes(lettersOf(line)));
  return lines.slice(Math.max(0, first)).join("\n");
}
