import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { daemonWorld, outcomesUpTo } from "./daemon-world.ts";

const scope = { all: true };
const describe = ({ type, change, text }) => (type === "agent" ? change : `${type}: ${text}`);
const turnsOf = (...texts) => texts.flatMap((text) => [`message: ${text}?`, `message: ${text}`, `outcome: ${text}`]);

test("`watch` tells all that happened between a stop and a start, to agents that ended, appeared or cleared", async () => {
  const daemon = await daemonWorld();
  const { world } = daemon;
  const history = (past) => past.turn("Old?", "Old");
  const ending = await daemon.add({ kind: "codex", name: "ending", history });
  const clearing = await daemon.add({ kind: "claude", name: "clearing", history });
  const watch = world.spawn(["watch", "--json", "--all"]);
  await watch.record(({ type }) => type === "ready");
  await daemon.stop();

  ending.turn("Last?", "Last").pane.close();
  clearing.turn("Before?", "Before").newSession();
  // Only their times tell a new log's turns from a resumed past, and nobody types this fast.
  await sleep(5);
  const many = Array.from({ length: 70 }, (_, index) => `Turn ${index}`);
  for (const text of many) clearing.turn(`${text}?`, text);
  const appearing = world.addAgent({ kind: "pi", name: "appearing" });
  appearing.turn("Hello?", "Hello");

  // The watcher is held, so that the daemon has caught up before it is back.
  watch.process.kill("SIGSTOP");
  await daemon.start();
  await outcomesUpTo(daemon, "Last");
  await outcomesUpTo(daemon, "Turn 69");
  watch.process.kill("SIGCONT");
  appearing.turn("More?", "More");
  await watch.record(({ type, text }) => type === "outcome" && text === "More");
  await watch.record(({ change }) => change === "removed");

  const told = (name) =>
    watch
      .records()
      .filter(({ agent, change }) => agent?.name === name && change !== "changed")
      .map(describe);
  const only = (type, lines) => lines.filter((line) => line.startsWith(type));
  expect(told("ending")).toEqual([...turnsOf("Last"), "removed"]);
  for (const type of ["message", "outcome"])
    expect(only(type, told("clearing"))).toEqual(only(type, turnsOf("Before", ...many)));
  expect(told("appearing")).toEqual(["added", "message: Hello?", "message: Hello", ...turnsOf("More")]);
});

test("the cursor of any event resumes just after it, also once the agent has ended", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "pi" });
  const news = ({ events }) => events.filter(({ type }) => type === "message" || type === "outcome");
  const first = daemon.open("watch", { scope });
  await until(() => first.events.length > 0);
  agent.batch(() => agent.prompt("One?").tool("ls", "Listed").answer("One"));
  await outcomesUpTo(daemon, "One");
  agent.turn("Two?", "Two");
  await daemon.close(agent.pane);
  await until(() => first.events.some(({ change }) => change === "removed"));
  const all = news(first);
  expect(all).toHaveLength(7);

  await daemon.killDaemon();
  await daemon.start();
  for (const [index, { cursor }] of [first.events[0], ...all.slice(0, -1)].entries()) {
    const resumed = daemon.open("watch", { scope, cursor });
    await until(() => resumed.events.some(({ change }) => change === "removed"));
    expect(news(resumed).map(describe)).toEqual(all.slice(index).map(describe));
    resumed.close();
  }
  expect(await daemon.open("watch", { scope, cursor: "latest" }).ended).toMatchObject({ code: "invalid_request" });
});

test("a client that resumes by refs gets the messages after them", async () => {
  const daemon = await daemonWorld();
  const agent = await daemon.add({ kind: "claude", history: (past) => past.turn("Old?", "Old") });
  const first = daemon.open("watch", { scope, snapshot: true });
  const { resume, after } = await until(() => first.events[0]);
  await daemon.stop();
  agent.turn("One?", "One");
  await daemon.start();

  const { events } = daemon.open("watch", { scope, resume, after, types: ["message", "outcome"] });
  await until(() => events.some(({ type }) => type === "outcome"));
  expect(events.slice(1).map(describe)).toEqual(turnsOf("One"));
});
