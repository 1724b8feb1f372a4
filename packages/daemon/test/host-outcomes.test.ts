import { EventEmitter, once } from "node:events";
import { until } from "@shepherd/simulator";
import { expect, onTestFinished, test } from "vitest";
import { HostOutcomes } from "../src/notify/host-outcomes.ts";
import { sampleOutcome } from "../src/notify/sample.ts";

test("a host's outcome that Herdr has not taken for 15 minutes is no longer offered to it", async () => {
  const outcome = { ...sampleOutcome(0), id: 1, outcome: "failed" };
  const connection = {
    host: { name: "box", destination: "box" },
    async *watch(_request, { signal }) {
      yield { type: "ready", after: 0, agents: [] };
      yield { type: "outcome", ...outcome };
      await once(signal, "abort");
    },
  };
  const notices = [];
  let now = 0;
  const notifications = { isOn: true, wants: () => true, run() {}, show: (notice) => notices.push(notice) };
  const following = new HostOutcomes({
    notifications: Object.assign(new EventEmitter(), notifications),
    hosts: Object.assign(new EventEmitter(), { all: [connection], refresh() {} }),
    sessions: { running: [{ socketPath: "/herdr.sock" }] },
    store: { settings: { get: () => ({}), set() {} } },
    clock: { now: () => now },
  });
  following.start();
  onTestFinished(() => following.close());

  const notice = await until(() => notices[0]);
  now = 14 * 60_000;
  expect(notice.current()).toEqual(outcome);
  now = 16 * 60_000;
  expect(notice.current()).toBeUndefined();
});
