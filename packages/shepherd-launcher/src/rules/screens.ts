// Herdr takes any screen that it does not know for an idle agent: a shell, a sign-in menu, a trust question.
// Enter on one of those would answer it, so the launcher looks for itself before it types.
import { plainText } from "@shepherd/protocol/text";

const CURSOR = /^[\s│┃]*[❯›>●→](?:\s|$)/;
const CHOSEN_OPTION = /^[\s│┃]*[❯›>●→] +\d+\. /;
const MENU_HINT =
  /\b(?:enter|return)\b:? (?:to )?(?:confirm|continue|select|submit)|press (?:enter|any key)|\[y\/n\]|\(y\/n\)/i;
const SIGN_IN = /paste (?:the |your )?(?:code|api key)|enter .{0,20}api key|waiting for auth|finish signing in/i;
const FRAME = /[─━▀▄]{20}|^\s*›/;

const linesOf = (screen: string) => screen.split("\n").filter((line) => /[\p{L}\p{N}❯›>]/u.test(line));

/** An earlier conversation may be on the screen too, but always above the input line. */
export function isDialog(screen: string): boolean {
  const lines = linesOf(screen);
  const cursor = lines.findLastIndex((line) => CURSOR.test(line));
  const foot = lines.slice(Math.max(cursor + 1, lines.length - 2)).join("\n");
  const rules = screen
    .split("\n")
    .filter((line) => line.trim())
    .slice(-6)
    .filter((line) => /^─{20,}\s*$/.test(line));
  const endsInEditor = rules.length >= 2 || (cursor >= 0 && cursor >= lines.length - 4);
  const signIn = !endsInEditor && SIGN_IN.test(lines.slice(-12).join("\n"));
  return CHOSEN_OPTION.test(lines[cursor] ?? "") || MENU_HINT.test(foot) || signIn;
}

/** Whether an agent has drawn its editor's frame on what was a shell's screen, which may have frames of its own. */
export function hasDrawn(shell: string, screen: string): boolean {
  const old = new Set(shell.split("\n").map((line) => line.trim()));
  return screen.split("\n").some((line) => FRAME.test(line) && !old.has(line.trim()));
}

/** A screen's words for a report, without its frames and blank rows. */
export function screenText(screen: string, rows = 24): string {
  const lines = linesOf(plainText(screen)).map((line) => line.replace(/^[\s│┃]+|[\s│┃]+$/g, ""));
  return lines.slice(-rows).join("\n");
}
