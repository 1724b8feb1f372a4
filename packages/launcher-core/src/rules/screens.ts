// Herdr takes any screen that it does not know for an idle agent: a shell, a sign-in menu, a trust question.
// Enter on one of those would answer it, so the launcher looks for itself before it types.
import { plainText } from "@shepherd/base/text";

const CHOSEN_OPTION = /^[\s│┃]*[❯›>●→] +\d+\. /m;
const MENU_HINT =
  /\b(?:enter|return)\b:? (?:to )?(?:confirm|continue|select|submit)|(?<![(\w])esc to (?:close|cancel|go back)|press (?:enter|any key)|[[(]y\/n[\])]/i;
const SIGN_IN = /paste (?:the |your )?(?:code|api key)|enter .{0,20}api key|waiting for auth|finish signing in/i;
/** An editor has a plain line under it, or else is Codex's bare prompt. Dialogs' boxes have corners. */
const EDITOR_EDGE = /^[\s╹]*[─━▀]{20,}\s*$|^\s*›(?! +\d+\. )/;
const WORDS = /[\p{L}\p{N}]/u;
// biome-ignore lint/suspicious/noControlCharactersInRegex: styles begin with an escape
const STYLE_OR_TEXT = /\x1b\[([\d;:]*)m|[^\x1b\n]+|\n/g;
const COLOUR = /\b[345]8;(?:5;\d+|2;\d+;\d+;\d+)/g;

/** An earlier conversation may be on the screen too, saying anything at all, but always above the editor. */
export function isDialog(screen: string): boolean {
  const lines = screen.split("\n").filter((line) => line.trim());
  const edge = lines.findLastIndex((line) => EDITOR_EDGE.test(line));
  // An editor has a footer. A line with nothing under it closes a dialog, whose hints are just above.
  const below = edge === lines.length - 1 ? lines.slice(-3) : lines.slice(edge + 1).slice(-20);
  const foot = below
    .filter((line) => WORDS.test(line))
    .slice(-3)
    .join("\n");
  return CHOSEN_OPTION.test(below.join("\n")) || SIGN_IN.test(below.join("\n")) || MENU_HINT.test(foot);
}

/** Whether an agent has drawn its editor on what was a shell's screen, which may have lines of its own. */
export function hasDrawn(shell: string, screen: string): boolean {
  const old = new Set(shell.split("\n").map((line) => line.trim()));
  return screen.split("\n").some((line) => EDITOR_EDGE.test(line) && !old.has(line.trim()));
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

/** What stands between the last two lines that are drawn across the screen. They may carry a label. */
export function boxedText(screen: string): string {
  const [, ...sections] = plainText(screen).split(/^[╭╰]?[─━▄▀]{2}.*[─━▄▀][╮╯]? *$/m);
  return (sections.at(-2) ?? "").replace(/^│|│ *$/gm, "").trim();
}

/** A screen's words for a report, without its frames and blank rows. */
export function screenText(screen: string, rows = 24): string {
  const lines = plainText(screen)
    .split("\n")
    .filter((line) => WORDS.test(line));
  return lines
    .slice(-rows)
    .map((line) => line.replace(/^[\s│┃]+|[\s│┃]+$/g, ""))
    .join("\n");
}
