import { expect, test } from "vitest";
import { isBusy, NOT_BUSY, nextBusyState } from "../src/wake/busy.ts";

const retry = { enabled: true, maxRetries: 2, baseDelayMs: 2000 };
const FAILED = { type: "attemptEnded", retry };

/** Steps are activities, or milliseconds to wait. Returns for how long the gate stays shut after the last. */
function heldFor(...steps) {
  let busy = NOT_BUSY;
  let now = 1;
  for (const step of steps) {
    if (typeof step === "number") now += step;
    else busy = nextBusyState(busy, typeof step === "string" ? { type: step } : step, now);
  }
  for (let waited = 0; ; waited += 250) {
    busy = nextBusyState(busy, { type: "looksIdle" }, now + waited);
    if (!isBusy(busy, now + waited)) return waited;
  }
}

test.each([
  ["a settled run", ["prompted", "started", "settled"], 0],
  ["an attempt, where Pi reports no settling", ["started", "attemptEnded"], 250],
  ["a first error", ["started", FAILED], 2500],
  ["a second error", ["started", FAILED, "started", FAILED], 4500],
  ["the last error", ["started", FAILED, "started", FAILED, "started", FAILED], 250],
  ["an error with retries off", ["started", { ...FAILED, retry: { ...retry, enabled: false } }], 250],
  ["a prompt that never starts", ["prompted"], 30_000],
  ["a run whose end is never reported", ["started"], 5000],
  ["a compaction", ["compacting", 60_000, "compacted"], 250],
  ["a compaction that fails silently", ["compacting"], 180_000],
  ["a long compaction between a prompt and its start", ["prompted", "compacting", 60_000, "compacted"], 30_000],
])("after %s", (_name, steps, expected) => {
  expect(heldFor(...steps)).toBe(expected);
});
