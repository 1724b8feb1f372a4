import { parseDuration } from "@shepherd/base/duration";

/** A flag without `value` is a switch. */
export interface Flag<Value = unknown> {
  help: string;
  value?: string;
  /** Undefined when the text is not acceptable. */
  read: (text: string) => Value | undefined;
  /** What an acceptable value is, for the error. */
  expects?: string;
  complete?: Completion;
}

export type Completion = "agents" | "sessions" | "workspaces" | "files" | "commands" | readonly string[];

export type FlagValues<Flags> = { [Name in keyof Flags]?: Flags[Name] extends Flag<infer Value> ? Value : never };

export function toggle(help: string): Flag<boolean> {
  return { help, read: () => true };
}

export function text(value: string, help: string, complete?: Completion): Flag<string> {
  return { value, help, complete, read: (typed) => typed.trim() || undefined };
}

export function count(help: string, most?: number): Flag<number> {
  const expects = `a whole number from 1 ${most ? `to ${most}` : "up"}`;
  return { value: "N", help, expects, read: (typed) => wholeNumber(typed, 1, most) };
}

export function outcomeId(help: string): Flag<number> {
  return { value: "ID", help, expects: "an outcome id, which is a whole number", read: (id) => wholeNumber(id, 0) };
}

export function duration(help: string): Flag<number> {
  return { value: "TIME", help, expects: "a duration such as 90s, 5m or 1h30m", read: parseDuration };
}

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

function wholeNumber(typed: string, least: number, most = Number.MAX_SAFE_INTEGER): number | undefined {
  const number = Number(typed);
  return /^\s*\d+\s*$/.test(typed) && number >= least && number <= most ? number : undefined;
}

const DAYS_AGO: Record<string, number> = { today: 0, yesterday: 1 };

function parseDate(typed: string): number | undefined {
  if (Object.hasOwn(DAYS_AGO, typed)) {
    const now = new Date();
    return new Date(now.getFullYear(), now.getMonth(), now.getDate() - (DAYS_AGO[typed] ?? 0)).getTime();
  }
  const [, year, , month, date, time = "00:00"] = /^(\d{4})([-/]?)(\d\d)\2(\d\d)(?:[T ](.+))?$/.exec(typed) ?? [];
  const day = `${year}-${month}-${date}`;
  // `Date` would roll February 30 over into March.
  return new Date(day).toJSON()?.startsWith(day) ? Date.parse(`${day}T${time}`) : undefined;
}

/** A bare number could be a year or a count of days, and `M` months or minutes, so neither is guessed at. */
function parseAge(typed: string): number | undefined {
  const age = /^[\d.]+$|M(?!S)/.test(typed) ? undefined : parseDuration(typed);
  return age === undefined ? undefined : Date.now() - age;
}

/** An age or a date as an ISO time. A date without a zone is local, as the person who types it means. */
export function parseMoment(typed: string): string | undefined {
  const at = parseDate(typed.trim()) ?? parseAge(typed.trim()) ?? Number.NaN;
  return Number.isNaN(at) ? undefined : new Date(Math.max(0, at)).toISOString();
}
