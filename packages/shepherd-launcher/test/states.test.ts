import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Mailbox } from "@shepherd/launcher-core/storage";
import { until, writeText } from "@shepherd/simulator";
import { isAlive, processRef } from "@shepherd/system/processes";
import { signalIfSame } from "@shepherd/system/processes/signals";
import { expect, test } from "vitest";
import { eventsOf } from "./support/common.ts";
import { scriptedLauncher, shareDaemon } from "./support/scripted.ts";

shareDaemon();

const PROFILES = { a: { kind: "claude" }, b: { kind: "codex" }, c: { kind: "pi" } };

test("a launch failure and a provider error each move on to the next profile", async () => {
  const { json, configure, script, start, herdr } = await scriptedLauncher();
  configure({ profiles: PROFILES, tasks: { review: ["a", "b", "c"] } });
  script.launch = (launched) =>
    launched.kind === "claude" ? launched.pane.setScreen("sh: claude: not found") : start(launched);
  script.reply = (agent) => (agent.kind === "codex" ? agent.apiError("Usage limit reached") : agent.answer("Reviewed"));
  const { run } = await json("run", "Review", "--model", "task:review", "--wait");
  expect(run).toMatchObject({ state: "done", result: { text: "Reviewed" } });
  expect(run.attempts).toMatchObject([
    { profile: "a", failure: { cause: "launch", text: expect.stringContaining("claude: not found") } },
    { profile: "b", failure: { cause: "provider", text: expect.stringContaining("Usage limit reached") } },
    { profile: "c", failure: null },
  ]);
  await until(() => herdr.panes.length === 1);
});

test("a cancel, a closed pane and a rejected check never do", async () => {
  const { json, configure, working, launches } = await scriptedLauncher();
  configure({ profiles: PROFILES, defaults: { profiles: ["a", "b"] } });
  const [, closed] = await Promise.all([
    working("cancelled"),
    working("closed"),
    json("run", "Try", "--name", "rejected", "--check", "false"),
  ]);
  closed.pane.release();
  const { run, exit } = await json("stop", "cancelled");
  expect([exit, run.state, run.pane, run.result?.text]).toEqual([0, "cancelled", "closed", "Half done"]);
  const steps = eventsOf(run).filter(({ type }) => type.startsWith("stop"));
  expect(steps.map(({ state }) => state ?? "recorded")).toEqual(["recorded", "requested", "confirmed"]);
  expect(await json("wait", "closed", "rejected")).toMatchObject({
    exit: 1,
    runs: [
      { state: "failed", failure: { cause: "closed" } },
      { state: "rejected", check: { verdict: "rejected" } },
    ],
  });
  expect(launches.map(({ kind }) => kind)).toEqual(["claude", "claude", "claude"]);
});

test("a prompt that was lost is sent again, and one that may have arrived is not", async () => {
  const { json, configure, script, start, launches } = await scriptedLauncher();
  configure({ profiles: PROFILES, limits: { startup: "12s" } });
  script.launch = (launched) => {
    const { pane } = launched;
    const agent = start(launched);
    pane.onPrompt = (text) => {
      if (text === "Lost" && pane.prompts.length > 1) agent.turn(text, "Got it");
      if (text === "Unlogged") for (const status of ["working", "idle"] as const) pane.setStatus(status);
    };
  };
  const [lost, unlogged] = await Promise.all(
    ["Lost", "Unlogged"].map((task) => json("run", task, "--profiles", "a,b", "--wait")),
  );
  expect(lost.run.result.text).toBe("Got it");
  expect(unlogged.run).toMatchObject({
    state: "failed",
    failure: { cause: "uncertain" },
    pane: "open",
    attempts: [expect.anything()],
  });
  expect(launches.flatMap(({ pane }) => pane.prompts).sort()).toEqual(["Lost", "Lost", "Unlogged"]);
});

test("a sign-in menu that Herdr takes for idle is reported and left to a person", async () => {
  const { json, text, script, start, launches, herdr } = await scriptedLauncher();
  script.launch = (launched) => {
    const echo = `$ claude '${launched.args.join("' '")}'`.replace(/.{60}/g, "$&\n");
    launched.pane.setScreen(
      `${echo}\nWelcome\nWho are you?\n\n> 1. Sign in\n  2. Use a key\n\n  Press enter to continue`,
    );
    start(launched);
  };
  const { run, exit } = await json("run", "Hello", "--wait");
  expect([exit, run.attention]).toEqual([
    3,
    { kind: "startup", text: expect.stringMatching(/^Welcome\n.*1. Sign in/s) },
  ]);
  expect((await text("list")).stdout).toMatch(/blocked .* Who are you\?$/m);
  expect(herdr.calls("agent.prompt") + herdr.calls("agent.send_keys")).toBe(0);
  launches[0].pane.setScreen("❯ ");
  expect((await json("wait", "--finished")).runs[0].result.text).toBe("Answer to: Hello");
});

test("stalls and recoveries are told, except of a child that a person has taken over", async () => {
  const { json, configure, working, reached, world, script } = await scriptedLauncher();
  const driven = await working("driven");
  driven.interrupt();
  await reached("driven", (run) => run.attention?.kind === "interrupted");
  driven.turn("Do it my way", "Done your way");
  expect((await json("wait", "driven", "--finished")).runs[0]).toMatchObject({
    state: "done",
    handDriven: true,
    pane: "open",
  });

  configure({ limits: { stall: "2s" } });
  script.reply = () => {};
  await json("run", "Think", "--name", "quiet");
  const { parent } = await reached("quiet", (run) => run.state === "stalled" && run.prompts[0].deliveredAt);
  world.agents.at(-1).answer("At last");
  await reached("quiet", "done");
  expect(new Mailbox(world.shepherdHome, parent).unread().map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["stalled", "result"]),
  );
});

test("--turn only interrupts, --drain lets the task end, and a cancel takes the child's children too", async () => {
  const { json, working, reached, herdr } = await scriptedLauncher();
  const [deaf, drained, manager] = await Promise.all([
    working("deaf"),
    working("drained", ["--keep"]),
    working("manager"),
  ]);
  await working("worker", [], manager);
  expect((await json("stop", "deaf", "--turn")).run).toMatchObject({
    state: "interrupted",
    pane: "open",
    cancel: { state: "confirmed" },
  });
  expect((await json("send", "deaf", "Again", "--wait")).run.child.terminalId).toBe(deaf.pane.terminalId);

  expect((await json("stop", "drained", "--drain")).run.state).toBe("working");
  expect((await json("send", "drained", "More", "--steer")).error.code).toBe("agent_busy");
  drained.answer("Finished first");
  expect((await json("wait", "drained")).runs[0].state).toBe("done");

  await json("stop", "manager");
  await reached("worker", "cancelled");
  await until(() => herdr.panes.length === 1);
});

test("a cancel that nothing confirms says so", async () => {
  const { json, working, herdr } = await scriptedLauncher();
  await working("stuck");
  const onKeys = new Promise((resolve) => {
    herdr.onKeys = resolve;
  });
  herdr.pane("stuck").onKeys = () => {};
  const stopping = json("stop", "stuck");
  await onKeys;
  await herdr.kill();
  expect(await stopping).toMatchObject({ exit: 1, run: { state: "cancelled", cancel: { state: "unconfirmed" } } });
});

test("a failed check goes back to the child, and one that hangs is ended with all its processes", async () => {
  const { json, launches, configure, main } = await scriptedLauncher();
  const second = "test -f tried || { touch tried; echo '2 tests failed'; exit 1; }";
  const [passed, missing] = await Promise.all([
    json("run", "Fix", "--check", second, "--retries", "2", "--wait"),
    json("run", "Fix", "--kind", "pi", "--check", "no-such-program", "--retries", "2", "--wait"),
  ]);
  expect(passed.run).toMatchObject({ state: "done", check: { verdict: "accepted", rounds: 2 } });
  expect(launches.find(({ kind }) => kind === "claude").pane.prompts).toEqual([
    "Fix",
    expect.stringContaining("2 tests failed"),
  ]);
  expect(missing).toMatchObject({ exit: 1, run: { state: "failed", check: { verdict: "error", rounds: 1 } } });

  configure({ limits: { check: "3s" } });
  const hung = await json("run", "Fix", "--check", "sleep 600 & echo $! > pid; wait", "--wait");
  expect(hung.run.check).toMatchObject({ verdict: "error", output: expect.stringContaining("timed out") });
  await until(() => processRef(Number(readFileSync(join(main.cwd, "pid"), "utf8"))) === null);
});

test("a deadline and a check hold after the parent has gone", async () => {
  const { json, working, reached, main } = await scriptedLauncher();
  const checked = await working("checked", ["--check", "true"]);
  await json("run", "hold on", "--name", "late", "--timeout", "2s", "--check", "true");
  main.pane.close();
  checked.answer("Here");
  expect(await reached("checked", "done")).toMatchObject({ check: { verdict: "accepted" }, result: { text: "Here" } });
  expect(await reached("late", "timed_out")).toMatchObject({
    check: { verdict: "skipped" },
    cancel: { state: "confirmed" },
  });
});

test("a run survives its supervisor, the daemon, a handoff and moves of both panes", async () => {
  const { json, working, stored, supervisorOf, world, herdr, main } = await scriptedLauncher({
    built: true,
    daemonOf: undefined,
  });
  const child = await working("hardy");
  await herdr.handoff();
  expect((await json("list")).runs).toHaveLength(1);
  child.pane.move({ workspace: "new" });
  main.pane.move({ workspace: "new" });
  await until(() => stored("hardy").child.paneId === child.pane.id);

  const supervisor = supervisorOf(stored("hardy"));
  const daemon = processRef(await world.daemonPid());
  for (const each of [supervisor, daemon]) signalIfSame(each, "SIGKILL");
  await until(() => !isAlive(supervisor) && !isAlive(daemon));
  child.answer("Still here");
  const { runs } = await json("wait");
  expect(runs).toMatchObject([{ state: "done", result: { text: "Still here" } }]);
  expect(child.pane.prompts).toEqual(["hold on"]);
  expect(eventsOf(runs[0]).map(({ type }) => type)).toContain("supervisor_replaced");
  await until(() => herdr.panes.length === 1);
});

test("a child that answers and then quits is done, even if no supervisor saw it between the two", async () => {
  const { json, working, stored, supervisorOf, world } = await scriptedLauncher();
  const [hasty, unwatched] = await Promise.all([working("hasty"), working("unwatched")]);
  hasty.answer("Last words").pane.close();
  expect((await json("wait", "hasty")).runs).toMatchObject([{ state: "done", result: { text: "Last words" } }]);

  const supervisor = supervisorOf(stored("unwatched"));
  signalIfSame(supervisor, "SIGKILL");
  await until(() => !isAlive(supervisor));
  const target = stored("unwatched").child.agentId;
  const known = async () => (await world.ask("agent/get", { scope: { all: true }, target })).agent;
  unwatched.answer("Unseen");
  await until(async () => (await known()).lastOutcome?.outcome === "completed");
  unwatched.pane.close();
  await until(async () => (await known()).endedAt);
  expect((await json("wait", "unwatched")).runs).toMatchObject([{ state: "done", result: { text: "Unseen" } }]);
});

test("a child that is at work is stopped past its budget of tokens or of cost, and not within it", async () => {
  const { json, script, reached, launches } = await scriptedLauncher();
  script.reply = (agent) => agent.toolCall("make").toolResult("made");
  await json("run", "Work", "--name", "ample", "--budget", "9M tokens, 900 usd");
  await Promise.all(
    ["1 tokens", "0.000001 usd"].map(async (budget) => {
      expect((await json("run", "Work", "--budget", budget, "--wait")).run).toMatchObject({
        state: "cancelled",
        cancel: { mode: "budget", state: "confirmed" },
        warnings: expect.arrayContaining([`It was stopped for passing its budget of ${budget}.`]),
      });
    }),
  );
  const { child } = await reached("ample", ({ usage }) => usage?.costUsd);
  launches.find(({ pane }) => pane.terminalId === child.terminalId).agent.answer("Made");
  expect((await json("wait", "ample")).status).toBe("done");
});

test("a run's record that is damaged or newer is left out of the list, and hides no other", async () => {
  const { json, reached } = await scriptedLauncher();
  await json("run", "Go", "--name", "whole", "--wait");
  const { attempts, ...partial } = await reached("whole", ({ pane }) => pane === "closed");
  const records = ["{", "null", JSON.stringify(partial), JSON.stringify({ ...partial, attempts, version: 2 })];
  for (const [index, text] of records.entries()) writeText(join(partial.folder, `../other-${index}/status.json`), text);
  expect((await json("list", "--history")).runs).toMatchObject([{ name: "whole" }]);
});
