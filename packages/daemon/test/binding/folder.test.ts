import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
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

    const script = log(kind).turn("Hi", "Today's");
    await pane.shows("Today's", "folder");
    script.newSession().turn("Hi", "Cleared");
    await pane.shows("Cleared", "folder");
    script.fork().turn("Hi", "Forked");
    await pane.shows("Forked", "folder");
    // Codex's file stays in the folder of its first day, where only its lock gives it away.
    if (kind === "codex") return;
    old[kind].clock = Date.now;
    past.turn("Hi", "Resumed");
    await pane.shows("Resumed", "folder");
  });
});

test("folders whose encoded names collide keep their own logs", async () => {
  const { start, log } = await standIns();
  const folders = ["x/my-app", "x-my/app", "y/app"];
  await forEachKind(async (kind) => {
    const panes = await Promise.all(folders.map((cwd) => start(kind, { cwd })));
    for (const cwd of folders) log(kind, { cwd }).turn("Hi", cwd);
    await Promise.all(panes.map((pane, at) => pane.shows(folders[at], "folder")));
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
  await world.json(["daemon", "stop"]);
  log("gemini", { home: own }).turn("Hi", "Its own");
  await going.child.stop();
  going.pane.close();
  await world.json(["daemon", "start"]);
  await staying.shows("Its own", "folder");
});

test("an OpenCode whose title shows an empty screen is not given a session of its folder", async () => {
  const { start, log, settle, world } = await standIns();
  const pane = await start("opencode");
  await world.json(["daemon", "stop"]);
  pane.pane.setTitle("OpenCode");
  log("opencode").turn("Hi", "From one that came and went").title("Fix the cart");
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
    const parent = log(kind).turn("Hi", "Parent");
    await pane.shows("Parent", "folder");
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
