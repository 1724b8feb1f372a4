// The kinds of flag that a command table is built from.
import { parseDuration } from "../duration.ts";
import { parseMoment } from "../moment.ts";

export interface Flag<Value = unknown> {
  help: string;
  /** What help calls its value. A flag without one is a switch. */
  value?: string;
  /** A switch's one-letter spelling. */
  short?: string;
  /** The help for `--no-NAME`, which sets a switch to false. Without it, that spelling is refused. */
  negatedHelp?: string;
  /** Undefined when the text is not acceptable. */
  read: (text: string) => Value | undefined;
  /** What an acceptable value is, for the error. */
  expects?: string;
  complete?: Completion;
}

/** What the tab key offers: fixed words, or the name of a list that the program's completion command knows. */
export type Completion = string | readonly string[];

export function toggle(help: string, spellings?: Pick<Flag, "short" | "negatedHelp">): Flag<boolean> {
  return { help, read: () => true, ...spellings };
}

/** A name or an id. It is trimmed, and must not be empty. */
export function text(value: string, help: string, complete?: Completion): Flag<string> {
  return { value, help, complete, read: (typed) => typed.trim() || undefined };
}

/** Any text, exactly as it was given. */
export function verbatim(value: string, help: string): Flag<string> {
  return { value, help, read: (typed) => typed };
}

export function wholeNumber(help: string, least: number, most?: number): Flag<number> {
  const read = (typed: string) => {
    const number = Number(typed);
    return /^\s*\d+\s*$/.test(typed) && number >= least && number <= (most ?? Number.MAX_SAFE_INTEGER)
      ? number
      : undefined;
  };
  return { value: "N", help, expects: `a whole number from ${least} ${most ? `to ${most}` : "up"}`, read };
}

/** Gives milliseconds. */
export function duration(help: string): Flag<number> {
  return { value: "TIME", help, expects: "a duration such as 90s, 5m or 1h30m", read: parseDuration };
}

/** Gives an ISO time. */
export function moment(help: string): Flag<string> {
  return {
    value: "WHEN",
    help,
    expects: "an age such as 30m, 2h, 7d or 4w, or a date such as 2026-05-31",
    read: parseMoment,
  };
}

export function choice<const Choice extends string>(value: string, help: string, choices: Choice[]): Flag<Choice> {
  const expects = `one of ${choices.join(", ")}`;
  return { value, help, expects, complete: choices, read: (typed) => choices.find((name) => name === typed.trim()) };
}
