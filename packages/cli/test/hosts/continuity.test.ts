// Nothing is lost or repeated when the link drops, a daemon dies or the clocks differ.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { until, writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect } from "vitest";
import { twoMachines, withSshd } from "./machines.ts";

const HOUR_MS = 3_600_000;
const texts = (records) => records.map(({ host, text }) => `${host}: ${text}`);

/**
 * A wait that is known to have found its target, and to be connected. It shows that only by outlasting a dropped link:
 * one that is dropped any earlier fails, and is begun again with more time.
 */
async function begunWait(here, network, args, headStartMs = 500) {
  const wait = here.spawn(["agent", "wait", ...args, "--json"]);
  await sleep(headStartMs);
  await network.setWire("box.test", "down");
  await until(() => wait.stderr.includes("Still trying") || !wait.running);
  await network.setWire("box.test", "up");
  await until(() => here.json(["agent", "list", "--host", "box"]));
  return wait.running ? wait : begunWait(here, network, args, 2 * headStartMs);
}

withSshd("a watch and a wait go on through a dropped link and the death of either daemon", async () => {
  const { here, far, network, add, turn, killDaemon } = await twoMachines();
  const [near, worker] = [await add(here, "near"), await add(far, "worker")];
  const watch = here.spawn(["watch", "--host", "all", "--json"]);
  await watch.record(({ type }) => type === "ready");
  const heard = (text) => watch.record((event) => event.type === "outcome" && event.text === text);
  worker.turn("1", "One");
  const { id: after } = await heard("One");

  await network.setWire("box.test", "down");
  await watch.record(({ type }) => type === "host");
  for (const text of ["Two", "Three"]) await turn(far, worker, text, text);
  near.turn("Near", "Near");
  await heard("Near");
  await network.setWire("box.test", "up");
  await heard("Three");

  worker.prompt("4");
  await watch.record(({ text }) => text === "4");
  const patient = await begunWait(here, network, ["box/worker"]);
  await killDaemon(far);
  await killDaemon(here);
  worker.answer("Four");
  await heard("Four");
  expect(texts(JSON.parse((await patient.finished).stdout).outcomes)).toEqual(["box: Four"]);

  const events = watch.records();
  const outcomes = events.filter(({ type }) => type === "outcome");
  expect(texts(outcomes)).toEqual(["box: One", "null: Near", "box: Two", "box: Three", "box: Four"]);
  const said = events.filter(({ type, agent }) => type === "message" && agent.host === "box").map(({ text }) => text);
  expect(said).toEqual(["1", "One", "Two", "Two", "Three", "Three", "4", "Four"]);
  expect(events.filter(({ type }) => type === "ready")).toHaveLength(1);

  const next = await here.json(["agent", "wait", "box/worker", "near", "--all", "--after", `box/${after}`]);
  expect(texts(next.outcomes)).toEqual(["box: Two", "null: Near"]);
  await expect(here.json(["agent", "wait", "box/worker", "local/near", "--after", String(after)])).rejects.toThrow(
    "say whose",
  );
});

withSshd("a wait outlasts a link that goes silent", async () => {
  const { here, far, network, add, ended } = await twoMachines();
  const worker = await add(far, "worker");
  const { outcomes } = await here.json(["agent", "wait", "box/worker"]);
  worker.prompt("Go");
  const wait = await begunWait(here, network, ["box/worker", "--after", String(outcomes[0].id)]);
  const runs = network.runs.length;
  await network.setWire("box.test", "frozen");
  worker.answer("Done");
  await ended(far, "worker", "Done");
  await until(() => network.runs.length > runs);
  await network.setWire("box.test", "up");
  expect(texts(JSON.parse((await wait.finished).stdout).outcomes)).toEqual(["box: Done"]);
});

withSshd("a host that is away when a watch begins, and whose clock is behind, is caught up with", async () => {
  const { here, far, network, add, turn } = await twoMachines({ clockAheadMs: -5 * HOUR_MS });
  const worker = await add(far, "worker");
  await turn(far, worker, "0", "Before");
  await network.setWire("box.test", "down");
  const watch = here.spawn(["watch", "--host", "all", "--json"]);
  expect(await watch.record(({ type }) => type === "ready")).toMatchObject({ unreachable: [{ host: "box" }] });
  await turn(far, worker, "1", "Meanwhile");
  await network.setWire("box.test", "up");
  await watch.record(({ type }) => type === "outcome");
  expect(texts(watch.records().filter(({ type }) => type === "outcome"))).toEqual(["box: Meanwhile"]);
});

withSshd("an inbox acknowledges on each machine only what it showed, whatever the clocks say", async () => {
  const { here, far, network, add, turn } = await twoMachines({ clockAheadMs: 5 * HOUR_MS });
  const [near, worker] = [await add(here, "near"), await add(far, "worker")];
  for (const text of ["A", "B"]) await turn(far, worker, text, text);
  await turn(here, near, "C", "C");
  const inbox = (...flags) => here.json(["inbox", "--as", "me", "--host", "all", ...flags]);

  const first = await inbox("--limit", "2");
  expect([texts(first.outcomes), first.unread]).toEqual([["null: C", "box: A"], 3]);
  expect(first.ack).toBe(`local/${first.outcomes[0].id},box/${first.outcomes[1].id}`);
  await expect(inbox("--ack", String(first.outcomes[1].id))).rejects.toThrow("say whose");
  // This machine's inbox is the same with or without --host, and counts as shown only what the merge kept.
  await turn(here, near, "D", "D");
  expect(texts((await inbox("--limit", "1")).outcomes)).toEqual(["null: C"]);
  const local = await here.ask("inbox", { as: "me", scope: { all: true }, ack: "shown" });
  expect(texts(local.outcomes)).toEqual(["null: D"]);
  expect(texts((await inbox("--limit", "2")).outcomes)).toEqual(["null: D", "box: A"]);

  await network.setWire("box.test", "down");
  expect(await inbox("--ack", "shown")).toMatchObject({
    outcomes: [],
    unreachable: [{ message: expect.stringContaining("not acknowledged") }],
  });
  await network.setWire("box.test", "up");
  await here.json(["agent", "list", "--host", "box"]);
  const second = await inbox("--ack", "shown");
  expect(texts(second.outcomes)).toEqual(["box: B"]);
  expect((await inbox("--ack", second.ack)).outcomes).toEqual([]);
  // The host's own inbox of that name is another.
  expect((await far.ask("inbox", { as: "me", scope: { all: true } })).unread).toBe(2);
});

withSshd("each outcome of a host is notified once, and an answered question never", async () => {
  const told = join(testFolder(), "told");
  writeText(told, "");
  const config = { notify: { command: ["/bin/sh", "-c", 'echo "$(cat)" >> "$0"', told] } };
  const { here, far, network, add, ended, killDaemon } = await twoMachines({ clockAheadMs: -5 * HOUR_MS, config });
  const worker = await add(far, "worker");
  const notified = () =>
    texts(
      readFileSync(told, "utf8")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    );
  const fail = (text) => worker.prompt("Go").apiError(text) && ended(far, "worker", text);
  const toldOf = (text) => until(() => notified().some((line) => line.includes(text)));
  here.herdr.toasts.answer = "shown";
  await fail("Too early");
  await here.json(["notify", "on"]);
  await fail("First");
  await toldOf("First");
  expect((await until(() => here.herdr.toasts.shown[0])).title).toMatch(/^box\/worker failed/);

  await network.setWire("box.test", "down");
  worker.prompt("Clean").requestApproval("rm -rf build");
  await ended(far, "worker", "rm -rf");
  worker.toolResult("ok").answer("Cleaned");
  await ended(far, "worker", "Cleaned");
  await fail("Second");
  await killDaemon(here);
  await network.setWire("box.test", "up");
  await here.json(["daemon", "start"]);
  await toldOf("Second");
  await killDaemon(far);
  await until(() => far.daemonPid());
  await fail("Third");
  await toldOf("Third");
  expect(notified()).toEqual(["First", "Second", "Third"].map((text) => expect.stringMatching(`^box: .*${text}`)));
});
