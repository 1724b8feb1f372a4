import { parseDuration } from "./duration.ts";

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
