import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { stopDaemon } from "@shepherd/client/lifecycle/stop";
import { KINDS } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { standIns } from "./stand-ins.ts";

const lastWeek = () => Date.now() - 7 * 86_400_000;
const forEachKind = (check) => Promise.all(KINDS.map(check));

test("a new pane beside last week's log has no history, and then follows its own through clear and resume", async () => {
  const { start, log, settle } = await standIns();
  const old = Object.fromEntries(KINDS.map((kind) => [kind, { clock: lastWeek }]));
  await forEachKind(async (kind) => {
    const past = log(kind, { now: () => old[kind].clock() }).turn("Hi", "Last week's");
    const pane = await start(kind);
    // Another process adds a summary to the session before its own.
    if (kind === "gemini")
      appendFileSync(past.logPath, `{"$set":{"summary":"S","lastUpdated":"${new Date().toISOString()}"}}\n`);
    await settle();
    await pane.showsNothing(/^No history yet/);

    const script = log(kind);
    await pane.says(script, "Today's");
    await pane.says(script.newSession(), "Cleared");
    await pane.says(script.fork(), "Forked, with an answer that is long enough to prove it");
    // Codex's file stays in the folder of its first day, where only its lock shows that it is in use.
    if (kind === "codex") return;
    old[kind].clock = Date.now;
    await pane.says(past, "Resumed, with an answer that is long enough to prove it");
  });
});

test("folders whose encoded names collide keep their own logs", async () => {
  const { start, log } = await standIns();
  const folders = ["x/my-app", "x-my/app", "y/app"];
  await forEachKind(async (kind) => {
    const panes = await Promise.all(folders.map((cwd) => start(kind, { cwd })));
    // The screens are alike, so only the folder tells the logs apart.
    const scripts = folders.map((cwd) => log(kind, { cwd }));
    await Promise.all(panes.map((pane, at) => pane.says(scripts[at], "The same answer")));
    const sources = await Promise.all(panes.map(async (pane) => (await pane.history()).sessionId));
    expect(sources).toEqual(scripts.map(({ sessionId }) => sessionId));
  });
});

test("two in one folder show nothing until one works alone, and a neighbour's log is not left to the other", async () => {
  const { start, log, settle, world } = await standIns();
  const rigs = await forEachKind(async (kind) => {
    const [one, two, three] = [await start(kind), await start(kind), await start(kind)];
    const [first] = [log(kind).turn("Hi", "One's"), log(kind).turn("Hi", "Three's")];
    await Promise.all([one, two, three].map((pane) => pane.showsNothing(/could own the same log/)));
    await one.turn(first, "One's again");
    await three.child.stop();
    three.pane.close();
    return { one, two };
  });
  await settle();
  await world.json(["daemon", "restart"]);
  await settle();
  for (const { one, two } of rigs) {
    await one.shows("One's again", "folder");
    expect((await two.history()).source).toBeNull();
  }
});

test("a neighbour that keeps its logs elsewhere takes nothing with it when it goes", async () => {
  const { start, log, world } = await standIns();
  const [own, other] = [world.folder("own"), world.folder("other")];
  const staying = await start("gemini", { env: { GEMINI_CLI_HOME: own } });
  const going = await start("gemini", { env: { GEMINI_CLI_HOME: other } });
  await stopDaemon(world.shepherdHome);
  log("gemini", { home: own }).turn("Hi", "Its own");
  await going.child.stop();
  going.pane.close();
  await world.json(["daemon", "start"]);
  await staying.shows("Its own", "folder");
});

test("an OpenCode whose title shows an empty screen is not given a session of its folder", async () => {
  const { start, log, settle, world } = await standIns();
  const pane = await start("opencode");
  await stopDaemon(world.shepherdHome);
  pane.pane.setTitle("OpenCode");
  log("opencode").turn("Hi", "From one that came and went").title("Fix the cart");
  pane.pane.setStatus("done");
  await world.json(["daemon", "start"]);
  await settle();
  await pane.showsNothing(/^No history yet/);
});

test("a log goes to the one pane that nothing else accounts for", async () => {
  const { start, log } = await standIns();
  const [named, unnamed] = [await start("opencode"), await start("opencode")];
  const script = log("opencode").turn("Hi", "Named");
  named.pane.setSession(script.agentSession);
  await named.shows("Named", "herdr");
  await unnamed.turn(log("opencode"), "The other");
  await named.shows("Named", "herdr");
});

test("a pane is followed when it works in a new log though Herdr's report and its arguments have gone stale", async () => {
  const { start, log } = await standIns();
  await forEachKind(async (kind) => {
    const script = log(kind).turn("Hi", "Before");
    const pane = await start(kind, { session: script.agentSession, args: script.argv.slice(1) });
    await pane.waitFor(({ lastAssistantMessage }) => lastAssistantMessage?.text === "Before");
    await pane.turn(script.newSession(), "After");
  });
});

const edit = (script, from, to) =>
  writeFileSync(script.logPath, readFileSync(script.logPath, "utf8").replaceAll(from, to));

test("a newer subagent or headless run is never taken for its parent", async () => {
  const { start, log, settle, spawn, world } = await standIns();
  const newer = {
    claude: () => edit(log("claude").turn("Hi", "Headless"), '"entrypoint":"cli"', '"entrypoint":"sdk-cli"'),
    codex: () => edit(log("codex").turn("Hi", "Headless"), '"originator":"codex-tui"', '"originator":"codex_exec"'),
    gemini(parent) {
      const typed = { sessionId: parent.sessionId, message: "Earlier", timestamp: new Date().toISOString() };
      writeFileSync(`${dirname(parent.logPath)}/../logs.json`, JSON.stringify([typed]));
      log("gemini", { now: () => Date.now() + 5000 }).turn("Hi", "Headless");
    },
    async opencode() {
      await spawn("opencode", { args: ["run"] });
      log("opencode").turn("Hi", "Headless");
    },
    pi(parent) {
      parent.prompt("Delegate").toolCall("pi -p Hi");
      log("pi", { now: () => Date.now() + 100 }).turn("Hi", "Headless");
    },
  };
  const panes = await forEachKind(async (kind) => {
    const pane = await start(kind);
    const parent = log(kind);
    await pane.says(parent, "Parent");
    // The screen must not be what rules the newer log out.
    pane.pane.setScreen("");
    // The daemon must not see a file between its writing and its editing.
    return { kind, pane, parent };
  });
  const pid = await world.daemonPid();
  process.kill(pid, "SIGSTOP");
  try {
    for (const { kind, parent } of panes) await newer[kind](parent);
  } finally {
    process.kill(pid, "SIGCONT");
  }
  await settle();
  await settle();
  for (const { pane } of panes) expect((await pane.history()).lastAssistantMessage?.text).toBe("Parent");
});

test("Gemini's list of typed inputs says which of two panes was cleared", async () => {
  const { start, log } = await standIns();
  const scripts = [log("gemini").turn("Hi", "One"), log("gemini").turn("Hi", "Two")];
  const [one, two] = await Promise.all(scripts.map(({ argv }) => start("gemini", { args: argv.slice(1) })));
  await two.shows("Two", "arguments");
  const typed = { sessionId: scripts[1].sessionId, message: "/clear", timestamp: new Date().toISOString() };
  writeFileSync(`${dirname(scripts[1].logPath)}/../logs.json`, JSON.stringify([typed]));
  const clearedAt = Date.parse(typed.timestamp) + 1;
  const cleared = log("gemini", { now: () => clearedAt });
  await two.waitFor(({ source }) => source === cleared.logPath);
  await one.shows("One", "arguments");
});

/** Runs `action` while no daemon does, as when the first command comes after the agents have worked. */
async function unwatched({ world }, action) {
  await stopDaemon(world.shepherdHome);
  await action();
  await world.json(["daemon", "start"]);
}

test("a pane that has had no prompt is not given the log of an agent that came and went", async () => {
  const rig = await standIns();
  const { start, log, settle } = rig;
  const cases = KINDS.flatMap((kind) => ["new", "resumed"].map((how) => ({ kind, how, cwd: `${kind}/${how}` })));
  const panes = await Promise.all(cases.map(({ kind, cwd }) => start(kind, { cwd })));
  await unwatched(rig, () => {
    for (const { kind, how, cwd } of cases) {
      let clock = how === "resumed" ? lastWeek : Date.now;
      const script = log(kind, { cwd, now: () => clock() }).turn("Hi", "The visitor's");
      clock = Date.now;
      script.turn("Hi", "The visitor's again");
    }
    for (const pane of panes) pane.display(null, { typed: "The visitor's again" });
  });
  await settle();
  for (const pane of panes) await pane.isUnbound("no_log_yet");
});

test("agents that answered before the daemon started get their logs from their screens", async () => {
  const rig = await standIns();
  const { start, log } = rig;
  const pairs = await forEachKind(async (kind) => ({ kind, panes: [await start(kind), await start(kind)] }));
  await unwatched(rig, () => {
    for (const { kind, panes } of pairs) {
      for (const [at, pane] of panes.entries()) {
        pane.display(log(kind).turn("Hi", "An earlier one").newSession().turn("The same prompt", `Answer ${at}`));
      }
      log(kind).turn("The same prompt", "A visitor's");
    }
  });
  for (const [at, pane] of pairs.flatMap(({ panes }) => [...panes.entries()])) {
    await pane.shows(`Answer ${at}`, "folder");
    expect((await pane.history()).binding.code).toBe("on_screen");
  }
});

test("with nothing on its screen, a pane gets the only log of its folder once it has finished a turn", async () => {
  const rig = await standIns();
  const pane = await rig.start("pi");
  await unwatched(rig, () => rig.log("pi").turn("Hi", "Its own"));
  await pane.isUnbound("unproven");
  pane.pane.setStatus("done");
  await pane.shows("Its own", "folder");
  expect((await pane.history()).binding.code).toBe("only_log");
});

test("Pi's /new is followed though Herdr's report is stale, Herdr shows no work and no daemon was running", async () => {
  const rig = await standIns();
  const script = rig.log("pi");
  const pane = await rig.start("pi", { session: script.agentSession });
  pane.display(script.turn("Hi", "Before"));
  await pane.shows("Before", "herdr");
  const notice = "✓ New session started";
  pane.display(script.newSession(), { notice });
  await pane.isUnbound("session_changed");
  // It stays so when the notice has gone.
  pane.display(null);
  await rig.world.json(["daemon", "restart"]);
  await rig.settle();
  await pane.isUnbound("session_changed");
  await pane.says(script, "After");
  await unwatched(rig, () => pane.display(script.newSession().turn("Hi", "Later"), { notice }));
  await pane.shows("Later", "folder");
});

test("the answer of a run that a Pi's open turn has started is not taken for its own", async () => {
  const rig = await standIns();
  const pane = await rig.start("pi");
  await unwatched(rig, () => {
    const parent = rig.log("pi").prompt("Ask another Pi about the importer").toolCall("pi -p Why; sleep 100");
    const child = rig.log("pi", { now: () => Date.now() + 100 }).turn("Why", "It reads the file twice. ".repeat(6));
    pane.display({ written: [...parent.written, child.written[1]] });
  });
  await pane.isUnbound("unproven");
});

test("a Gemini whose log another has deleted, and which writes on without its header, keeps its history", async () => {
  const { start, log } = await standIns();
  const scripts = [log("gemini"), log("gemini")];
  const [named, unnamed] = [await start("gemini", { args: scripts[0].argv.slice(1) }), await start("gemini")];
  for (const { logPath } of scripts) rmSync(logPath);
  scripts[0].turn("Hi", "Named");
  await named.shows("Named", "arguments");
  await unnamed.says(scripts[1], "Unnamed");
  expect(readFileSync(scripts[1].logPath, "utf8")).not.toContain("projectHash");
  expect((await named.history()).sessionId).toBe(scripts[0].sessionId);
});
