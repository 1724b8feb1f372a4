import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { wakeQueueOf } from "../src/wake/queue.ts";
import { idsOf, WakeModel } from "./wake-model.ts";

beforeAll(() => {
  vi.useFakeTimers();
  vi.stubEnv("PI_CODING_AGENT_DIR", "/nonexistent");
});
beforeEach(() => {
  vi.clearAllTimers();
});
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test("no outcome is lost, repeated, acknowledged unseen or told to a non-owner, and no wake is ill-timed", async () => {
  const step = fc.constantFrom(...Object.keys(new WakeModel().steps), "outcome", "outcome", "wait", "wait", "answer");
  const property = fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
    vi.clearAllTimers();
    const model = new WakeModel();
    for (const step of steps) model.steps[step]();

    if (!model.connected) model.steps.toggleDaemon();
    if (!model.owner) model.steps.toggleOwner();
    for (const step of ["wait", "answer", "slowPrompt", "answer", "wait", "wait"]) model.steps[step]();

    expect(model.faults).toEqual([]);
    expect(model.inbox).toEqual([]);
  });
  await checkProperty(property, 400);
});

test("outcomes wake an idle owner once, however long a failed wake then waits", () => {
  const model = new WakeModel();
  for (const step of ["outcome", "outcome", "wait"]) model.steps[step]();
  expect(model.visible.map(idsOf)).toEqual([[1, 2]]);

  model.steps.fail();
  vi.advanceTimersByTime(3_600_000);
  expect(model).toMatchObject({ phase: "idle", inbox: [1, 2], faults: [] });
  expect(vi.getTimerCount()).toBe(0);
});

test("two extensions share one queue, one turn and one card", () => {
  const model = new WakeModel();
  const result = { id: "r1", subject: "r1", label: "scout · Pi", state: "done", text: "77", facts: {} };
  model.pi.onWake = vi.fn();
  wakeQueueOf(model.pi).add({ name: "runs", hint: "", pending: () => [result], acknowledge() {} });
  for (const step of ["outcome", "wait"]) model.steps[step]();
  expect(model.pi.onWake.mock.calls.map(([message]) => idsOf(message))).toEqual([[1, 77]]);
});
