import { KINDS, until } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { shell, team } from "./support.ts";

const ofType = (watch, type: string) => watch.records().filter((event) => event.type === type);

test("wait gives the latest outcome of an agent at rest, and the next of one that works", async () => {
  const { world, lead: from, reviewer, tester, lastId } = await team();
  const wait = (...args: string[]) => world.shepherd(["agent", "wait", ...args], { from });
  expect((await wait("reviewer", "--timeout", "1m")).stdout).toMatch(/^completed · reviewer .*\n {2}There is a race/);

  reviewer.prompt("Once more");
  const timedOut = await wait("reviewer", "--timeout", "0", "--json");
  expect([timedOut.code, JSON.parse(timedOut.stdout).error.code]).toEqual([124, "timeout"]);

  const newer = ["reviewer", "tester", "--after", String(lastId), "--json"];
  const [first, both] = [wait(...newer, "--any"), wait(...newer)];
  tester.prompt("Clean up").requestApproval("rm -rf build");
  expect(JSON.parse((await first).stdout).outcomes).toMatchObject([
    { outcome: "blocked", text: expect.stringContaining("rm -rf build") },
  ]);
  reviewer.answer("Clean now.");
  const outcomes = JSON.parse((await both).stdout).outcomes.map(({ agent, outcome }) => `${agent.name} ${outcome}`);
  expect(outcomes.sort()).toEqual(["reviewer completed", "tester blocked"]);
});

test("with no daemon running, wait gives the last turn of each agent at rest, and nobody else hears of it", async () => {
  const world = await testWorld();
  const add = (name, kind, history) => world.addAgent({ kind, name, history, now: () => Date.now() - 60_000 });
  const finished = KINDS.map((kind) => add(kind, kind, (past) => past.turn("Go", `${kind} is done`)));
  add("refused", "codex", (past) => past.turn("One", "Old").prompt("Two").apiError("429 Too Many Requests"));
  add("cut", "claude", (past) => past.turn("One", "Old").prompt("Two").toolCall("make"));
  const unread = world.herdr.addAgent({ kind: "amp", name: "amp" });
  unread.setStatus("working");
  unread.setStatus("done");
  const wait = async (...args) => (await world.json(["agent", "wait", ...args, "--all"])).outcomes;

  const outcomes = await wait(...KINDS, "refused", "cut", "amp");
  expect(outcomes).toMatchObject([
    ...KINDS.map((kind) => ({ outcome: "completed", text: `${kind} is done`, confirmed: true })),
    { outcome: "failed", text: expect.stringContaining("429"), agent: { state: "failed" } },
    { outcome: "stalled", text: "Bash: make", agent: { state: "stalled" } },
    { outcome: "completed", confirmed: false },
  ]);
  expect(new Set(outcomes.map(({ id }) => id)).size).toBe(outcomes.length);
  const table = (await world.shepherd(["agent", "list", "--all"])).stdout;
  expect(table).toMatch(
    /refused .*✗ failed .* Two +! failed: .*429.*\ncut .*! stalled .* Two +! stalled: Bash: make\n/,
  );
  expect(table).not.toContain("Old");

  await world.json(["daemon", "restart"]);
  expect(await wait(KINDS[0])).toMatchObject([{ id: outcomes[0].id }]);
  expect((await world.json(["inbox", "--as", "late", "--all"])).outcomes).toEqual([]);
  const next = [wait(KINDS[0], "--after", "0"), wait(KINDS[0], "--after", String(outcomes[0].id))];
  finished[0].turn("Again", "The next");
  expect(await Promise.all(next)).toMatchObject([[{ text: "The next" }], [{ text: "The next" }]]);
});

test("wait ends when work that Herdr showed comes to rest with no turn", async () => {
  const world = await testWorld();
  const agent = world.addAgent({ kind: "claude", history: (past) => past.turn("Go", "Done before") });
  agent.pane.setStatus("working");
  const waiting = world.json(["agent", "wait", "claude", "--all"]);
  await until(() => world.json(["agent", "get", "claude", "--all"]));
  agent.pane.setStatus("done");
  expect((await waiting).outcomes).toMatchObject([{ text: "Done before", agent: { state: "done" } }]);
});

test("wait outlives a crash of the daemon", async () => {
  const { world, lead: from, reviewer, lastId } = await team();
  reviewer.prompt("Once more");
  const waiting = world.spawn(["agent", "wait", "reviewer", "--after", String(lastId), "--json"], { from });
  await world.json(["agent", "get", "reviewer"], { from });
  process.kill(await world.daemonPid(), "SIGKILL");
  reviewer.answer("Said while the daemon was down.");
  const { code, stdout } = await waiting.finished;
  expect([code, JSON.parse(stdout).outcomes]).toMatchObject([0, [{ text: "Said while the daemon was down." }]]);
});

test("watch loses and repeats nothing across a crash and a stop, and does not undo the stop", async () => {
  const { world, lead: from, reviewer, tester, lastId } = await team();
  const watch = world.spawn(["watch", "--json", "--after", String(lastId - 1)], { from });
  const heard = (text: string) => watch.record((event) => event.type === "outcome" && event.text === text);
  await watch.record((event) => event.id === lastId);
  reviewer.turn("One?", "One.");
  await heard("One.");

  process.kill(await world.daemonPid(), "SIGKILL");
  reviewer.turn("Two?", "Two.");
  await heard("Two.");

  await world.json(["daemon", "stop"]);
  tester.turn("Three?", "Three.");
  const newcomer = world.addAgent({ kind: "pi", name: "newcomer" });
  for (let look = 0; look < 5; look++) expect((await world.json(["daemon", "status"])).state).toBe("stopped");
  // Held, so that the daemon catches up before the watcher is back.
  watch.process.kill("SIGSTOP");
  await world.json(["daemon", "start"]);
  await until(async () => (await world.json(["agent", "get", "tester"], { from })).agent.lastOutcome.text === "Three.");
  await until(() => world.json(["agent", "get", "newcomer"], { from }));
  watch.process.kill("SIGCONT");
  await heard("Three.");
  newcomer.turn("Four?", "Four.");
  await heard("Four.");

  expect(watch.records()[0].type).toBe("ready");
  expect(ofType(watch, "ready")).toHaveLength(1);
  expect(
    ofType(watch, "outcome")
      .slice(1)
      .map(({ text }) => text),
  ).toEqual(["One.", "Two.", "Three.", "Four."]);
  const said = ofType(watch, "message").map(({ text }) => text);
  expect(said.join(" ")).toBe("One? One. Two? Two. Three? Three. Four? Four.");
  const added = ofType(watch, "agent").filter(({ change }) => change === "added");
  expect(added.map(({ agent }) => agent.paneId)).toEqual([newcomer.pane.id]);
  expect(watch.stderr).toBe("");
});

test("watch has a line for each event for people, and ends quietly when its reader leaves", async () => {
  const { world, lead, reviewer } = await team();
  const piped = shell(world, "set -o pipefail; shepherd watch | grep -m1 'completed.*Done'", world.envOf(lead));
  await until(() => {
    reviewer.turn("Go", "Done");
    return !piped.running;
  });
  expect(await piped.finished).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^\d\d:\d\d:\d\d +reviewer +» completed +Done\n$/),
    stderr: "",
  });
});

test("watch refuses a bad scope at once", async () => {
  const world = await testWorld();
  expect((await world.shepherd(["watch"])).code).toBe(2);
});

test("an inbox keeps outcomes until they are acknowledged", async () => {
  const { world, lead: from, reviewer, lastId } = await team();
  const inbox = async (...flags: string[]) => (await world.json(["inbox", ...flags], { from })).outcomes;
  expect(await inbox()).toHaveLength(2);
  for (const as of [[], ["--as", "nightly"]]) expect(await inbox(...as, "--ack", String(lastId))).toEqual([]);
  reviewer.turn("Go", "Done.");
  const outcome = await until(async () => (await inbox())[0]);
  expect((await world.shepherd(["inbox"], { from })).stdout).toMatch(/Done\.\n\n1 unread.*--ack shown/);
  expect(await inbox("--ack", String(outcome.id))).toEqual([]);
  expect(await inbox("--as", "nightly")).toMatchObject([{ id: outcome.id, text: "Done." }]);
});

test("--ack shown acknowledges only what that inbox last showed, even after a restart", async () => {
  const { world, lead: from, reviewer } = await team();
  const inbox = async (...flags: string[]) => (await world.json(["inbox", ...flags], { from })).outcomes;
  // Nothing has been shown yet, so nothing is lost.
  const [first] = await inbox("--ack", "shown", "--limit", "1");
  const [second, ...others] = await inbox("--ack", "shown");
  expect([second.id > first.id, others]).toEqual([true, []]);
  reviewer.turn("Go", "Came after the look.");
  await world.json(["agent", "wait", "reviewer", "--after", String(second.id)], { from });
  await world.json(["daemon", "restart"]);
  expect(await inbox("--ack", "shown")).toMatchObject([{ text: "Came after the look." }]);
});
