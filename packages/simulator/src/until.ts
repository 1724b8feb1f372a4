import { setTimeout as sleep } from "node:timers/promises";

export interface UntilOptions {
  timeoutMs?: number;
  /** Named in the error, in place of the condition's source. */
  what?: string | (() => string);
}

type Falsy = false | 0 | "" | null | undefined;

/** Polls until the condition gives a truthy value, and returns that. A throw counts as "not yet". */
export async function until<T>(
  condition: () => T | Falsy | Promise<T | Falsy>,
  { timeoutMs = 45_000, what = String(condition) }: UntilOptions = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (let pauseMs = 5; ; pauseMs = Math.min(pauseMs * 1.5, 150)) {
    let cause: unknown;
    try {
      const value = await condition();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (performance.now() > deadline) {
      throw new Error(`Waited ${timeoutMs} ms for ${typeof what === "string" ? what : what()}`, { cause });
    }
    await sleep(pauseMs);
  }
}
