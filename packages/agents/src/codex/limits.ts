import * as z from "zod";
import type { RateLimit } from "../model.ts";
import { fit, lenient, maybeId, maybeNumber, maybeTime } from "../shared/reduce/fields.ts";
import type { Codex } from "./state.ts";

const MAX_LIMITS = 8;
const YEAR_10000 = 253_402_300_800_000;

const Window = z.object({
  used_percent: z.number().nonnegative(),
  window_minutes: maybeNumber,
  resets_at: maybeTime,
  resets_in_seconds: maybeNumber,
});
type Window = z.infer<typeof Window>;

const RateLimits = z.object({
  limit_id: maybeId,
  limit_name: maybeId,
  primary: lenient(Window),
  secondary: lenient(Window),
});

/** An account can have several sets of limits, such as one for a certain model, and a record tells only one set. */
export function readLimits({ state }: Codex, logged: unknown): void {
  const limits = logged ? fit(RateLimits, logged) : undefined;
  if (!limits) return;
  const id = limits.limit_id ?? "codex";
  const prefix = id === "codex" ? "" : `${(limits.limit_name ?? id).slice(0, 40)} `;
  const told = (["primary", "secondary"] as const).flatMap((rank): RateLimit[] => {
    const window = limits[rank];
    if (!window) return [];
    const name = prefix + (lengthOf(window) ?? rank);
    return [{ group: id.slice(0, 40), name, usedPercent: window.used_percent, resetsAt: resetOf(window, state.at) }];
  });
  if (!told[0]) return;
  state.limits = [...state.limits.filter(({ group }) => group !== told[0]?.group), ...told].slice(-MAX_LIMITS);
}

/** Early releases log 299 minutes for five hours. */
function lengthOf({ window_minutes: minutes }: Window): string | undefined {
  if (!minutes || minutes < 1) return undefined;
  const hours = Math.round(minutes / 60);
  if (minutes < 59) return `${Math.round(minutes)}m`;
  return hours % 24 === 0 ? `${hours / 24}d` : `${hours}h`;
}

/** Releases give the time in epoch seconds, as text, or as the seconds that are left. */
function resetOf({ resets_at: at, resets_in_seconds: left }: Window, now: number): number | null {
  const time = typeof at === "string" ? Date.parse(at) : at ? at * 1000 : now + (left ?? Number.NaN) * 1000;
  return time > 0 && time < YEAR_10000 ? Math.floor(time) : null;
}
