// Compares the text on a pane's screen with the ends of logs. Agents wrap lines, render Markdown and add bullets, so
// both sides are reduced to their letters and digits, and compared one screen line at a time.
import type { Preview } from "@shepherd/agents";

/**
 * - `conversation`: the screen shows enough of this log's messages, and no other log explains them.
 * - `message`: the same, but too little to be proof alone, such as one prompt.
 * - `unknown`: the screen or the log has no text, only tool output matches, or another log matches as well.
 * - `absent`: the screen shows nothing of this log, or shows another log further down.
 */
export type ScreenMatch = "conversation" | "message" | "unknown" | "absent";

export const showsMessage = (match: ScreenMatch | undefined) => match === "conversation" || match === "message";

/** A shorter screen line could occur in any text by chance, so it must equal a whole line of the log. */
const DISTINCTIVE_LETTERS = 16;
/** This much of an answer is proof alone. A long answer pushes its prompt off the screen. */
const ANSWER_LETTERS = 80;
/** A prompt with its answer is proof at this length. `continue` and `Done.` occur in many conversations. */
const EXCHANGE_LETTERS = 40;
/** This much of the latest answer, or else of the screen, must match. Rendered links and code leave the rest unmatched. */
const LATEST_ANSWER_SHARE = 1 / 2;
/** More of a log than any screen shows. */
const KEPT_ENTRIES = 60;
const KEPT_END_CHARACTERS = 8000;

/** Pi draws a `!` command and its output between two rules. That output may be any file, such as another agent's log. */
const SHELL_COMMAND_BOX = /^─{20,} *\n+ *\$ [\s\S]*?^─{20,} *$/gm;

interface Text {
  letters: string;
  lines: Set<string>;
}

/** The end of a log, in the form in which it is compared. */
export interface LogText {
  messages: (Text & { isAnswer: boolean; at: number })[];
  /** Tool calls, their results and notices. */
  other: Text[];
  hasEnded: boolean;
}

export interface ScreenContext {
  /** Earlier messages prove nothing: they may be left on the screen from the terminal's previous agent. */
  since: number;
  isWorking: boolean;
}

const lettersOf = (text: string) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]+/gu, "");

function textOf(whole: string): Text {
  const isLong = whole.length > 2 * KEPT_END_CHARACTERS;
  const ends = isLong ? `${whole.slice(0, KEPT_END_CHARACTERS)}\n${whole.slice(-KEPT_END_CHARACTERS)}` : whole;
  const lines = ends.split("\n").map(lettersOf);
  return { letters: lines.join(""), lines: new Set(lines) };
}

export function logTextOf({ entries, summary }: Preview): LogText {
  const log: LogText = { messages: [], other: [textOf(summary.activity ?? "")], hasEnded: summary.ending !== null };
  for (const { role, text, input, at } of entries.slice(-KEPT_ENTRIES)) {
    if (role === "user" || role === "assistant") log.messages.push({ ...textOf(text), isAnswer: role !== "user", at });
    else log.other.push(textOf(`${input ?? ""}\n${text}`));
  }
  return log;
}

/** The lines of a screen that can be part of a conversation, from top to bottom. */
export function screenLinesOf(screen: string): string[] {
  const rows = screen.replace(SHELL_COMMAND_BOX, "").split("\n");
  // Agents draw their input box between the last two horizontal rules. What is typed or pasted there was never sent.
  const [top, bottom] = rows.flatMap((row, at) => (/[─━▄▀]{20}/.test(row) ? at : [])).slice(-2);
  if (top !== undefined && bottom !== undefined) rows.splice(top, bottom - top + 1);
  return (
    rows
      // A side panel shares its rows with the conversation.
      .flatMap((row) => row.split(/[│┃]| {4,}/))
      // The footer names the working folder, which any log of that folder may mention.
      .filter((cell) => !/^\s*~?\/\S*( \(.*\))?\s*$/.test(cell))
      .map(lettersOf)
      .filter(Boolean)
  );
}

const has = (line: string) => (text: Text) =>
  text.lines.has(line) || (line.length >= DISTINCTIVE_LETTERS && text.letters.includes(line));
const says = (log: LogText, line: string) => log.messages.some(has(line));
const contains = (log: LogText, line: string) => says(log, line) || log.other.some(has(line));

export const hasLineOn = (lines: string[], log: LogText) => lines.some((line) => contains(log, line));

function strengthOf(log: LogText, lines: string[], { since, isWorking }: ScreenContext): ScreenMatch {
  const messages = log.messages.filter(({ at }) => at >= since);
  const shown = [...new Set(lines)].filter((line) => messages.some(has(line)));
  if (shown.length === 0) return "unknown";
  // A working agent is not in a log whose turn is over. It may have been sent that log's words as its prompt.
  if (isWorking && log.hasEnded) return "message";
  // Two conversations may quote the same file or answer in the same form, so a few common lines are no proof.
  const latest = messages.findLast(({ isAnswer, letters }) => isAnswer && letters.length >= DISTINCTIVE_LETTERS);
  if (latest) {
    const matched = shown.filter((line) => has(line)(latest)).join("").length;
    // Its prompt may be on the screen because this pane was given the same one.
    if (matched === 0 && log.hasEnded) return "unknown";
    if (matched < Math.min(latest.letters.length, lines.join("").length) * LATEST_ANSWER_SHARE) return "message";
  }
  const isIn = (isAnswer: boolean) => (line: string) =>
    messages.some((message) => message.isAnswer === isAnswer && has(line)(message));
  const answerLines = shown.filter(isIn(true));
  if (answerLines.join("").length >= ANSWER_LETTERS) return "conversation";
  const isExchange = shown.length > 1 && answerLines.length > 0 && shown.some(isIn(false));
  const isWhole = log.messages.every((message) => shown.some((line) => has(line)(message)));
  return isExchange && (isWhole || shown.join("").length >= EXCHANGE_LETTERS) ? "conversation" : "message";
}

/**
 * The newest text is at the bottom of the screen. So, going upwards, each line that is a message of some of the logs
 * eliminates the logs that lack it. A log that only quotes the line in a tool's result stays in, because an agent that
 * has read another's answer shows that answer too.
 */
export function matchScreen(lines: string[], logs: LogText[], context: ScreenContext): Map<LogText, ScreenMatch> {
  let remaining = logs.filter((log) => hasLineOn(lines, log));
  for (const [at, line] of [...lines.entries()].reverse()) {
    // A short line may be only the wrapped end of the line above it.
    const unwrapped = `${lines[at - 1] ?? ""}${line}`;
    if (!remaining.some((log) => says(log, line))) continue;
    remaining = remaining.filter((log) => contains(log, line) || contains(log, unwrapped));
  }
  const matchOf = (log: LogText): ScreenMatch => {
    if (lines.length === 0 || log.messages.length === 0) return "unknown";
    if (!remaining.includes(log)) return "absent";
    return remaining.length > 1 ? "unknown" : strengthOf(log, lines, context);
  };
  return new Map(logs.map((log) => [log, matchOf(log)]));
}
