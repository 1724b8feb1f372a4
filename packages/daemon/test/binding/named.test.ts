import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { stopDaemon } from "@shepherd/client/lifecycle/stop";
import { KINDS, until, writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { standIns } from "./stand-ins.ts";

const lastWeek = () => Date.now() - 7 * 86_400_000;

test("two Claudes in one folder are told apart by their pid files, which outrank a stale report", async () => {
  const { start, log, world } = await standIns();
  const [first, second] = [log("claude").turn("Hi", "First"), log("claude").turn("Hi", "Second")];
  const one = await start("claude", { session: first.agentSession, args: ["--resume", first.sessionId] });
  const two = await start("claude");
  one.writePidFile(first.sessionId);
  two.writePidFile(second.sessionId);
  await Promise.all([one.shows("First", "process"), two.shows("Second", "process")]);

  one.writePidFile(first.newSession().sessionId);
  await one.showsNothing(/^No history yet/);
  first.turn("Hi", "After clear");
  await one.shows("After clear", "process");
  const { agent } = await world.json(["agent", "read", one.pane.id, "--all"]);
  expect(agent.messages.map(({ text }) => text)).toEqual(["Hi", "After clear"]);
});

test("a pid file that a dead process left for a reused pid is not believed", async () => {
  const { start, log, settle } = await standIns();
  const old = log("claude", { now: lastWeek }).turn("Hi", "The dead process's");
  const pane = await start("claude");
  pane.writePidFile(old.sessionId, { procStart: "1", startedAt: lastWeek() });
  await settle();
  await pane.showsNothing(/^No history yet: no log/);
});

test("Claude's own report of an approval gives a blocked outcome", async () => {
  const { start, log, outcomes } = await standIns();
  const [pane, script] = [await start("claude"), log("claude")];
  pane.writePidFile(script.sessionId);
  await pane.showsNothing(/Claude's file/);
  script.prompt("Clean").toolCall("rm -rf build");
  await pane.waitFor(({ activity }) => activity);
  pane.writePidFile(script.sessionId, { status: "waiting", waitingFor: "permission prompt" });
  expect(await until(async () => (await outcomes())[0])).toMatchObject({ outcome: "blocked" });
});

const HOMES = {
  claude: (home) => ({ CLAUDE_CONFIG_DIR: `${home}/.claude` }),
  codex: (home) => ({ CODEX_HOME: `${home}/.codex` }),
  gemini: (home) => ({ GEMINI_CLI_HOME: home }),
  opencode: (home) => ({ XDG_DATA_HOME: `${home}/.local/share` }),
  pi: (home) => ({ PI_CODING_AGENT_DIR: `${home}/.pi/agent` }),
};

test("accounts that are set only in each pane's environment keep their own logs in one folder", async () => {
  const { start, log, world } = await standIns();
  const homes = [world.folder("accounts/work"), world.folder("accounts/my own")];
  const panes = await Promise.all(
    KINDS.flatMap((kind) =>
      homes.map(async (home) => ({ kind, home, pane: await start(kind, { env: HOMES[kind](home) }) })),
    ),
  );
  for (const kind of KINDS) log(kind).turn("Hi", "The default account's");
  for (const { kind, home } of panes) log(kind, { home }).turn("Hi", `${kind} in ${home}`);
  for (const { pane } of panes) pane.pane.setStatus("done");
  await Promise.all(panes.map(({ kind, home, pane }) => pane.shows(`${kind} in ${home}`, "folder")));
});

test("with no process to inspect, a named session is found under a configured root", async () => {
  const { world, log, row } = await standIns();
  const home = world.folder("elsewhere");
  writeText(`${world.shepherdHome}/config.json`, JSON.stringify({ roots: { claude: [`${home}/.claude`] } }));
  await world.json(["daemon", "restart"]);
  const script = log("claude", { home }).turn("Hi", "Found");
  const pane = world.herdr.addAgent({ kind: "claude", cwd: script.cwd, session: script.agentSession });
  await until(async () => (await row(pane)).history.lastAssistantMessage.text === "Found");
});

test("each agent's arguments name its session, and a fork's name only its parent", async () => {
  const { start, log } = await standIns();
  const lines = {
    claude: (id) => [
      ["--model", "opus", `--resume=${id}`],
      ["-r", id, "--fork-session"],
    ],
    codex: (id) => [
      ["-c", "model=x", "resume", id],
      ["fork", id],
    ],
    gemini: (id) => [
      ["--yolo", "-r", id],
      ["--resume", "latest"],
    ],
    opencode: (id) => [
      ["-s", id],
      ["--session", id, "--fork"],
    ],
    pi: (_, path) => [
      ["--session", path],
      ["--fork", path],
    ],
  };
  const check = async (kind) => {
    const script = log(kind, { now: lastWeek }).turn("Hi", `Last week's ${kind}`);
    const [resuming, forking] = lines[kind](script.sessionId, script.logPath);
    await (await start(kind, { args: forking })).showsNothing(/^No history yet/);
    await (await start(kind, { args: resuming })).shows(`Last week's ${kind}`, "arguments");
  };
  await Promise.all(KINDS.map(check));
});

test("a reported session is dropped for another kind or folder, and kept for a worktree", async () => {
  const { start, log, world } = await standIns();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: world.folder("code/repo"),
      env: world.env,
    });
  git("init", "-q");
  git("commit", "-q", "--allow-empty", "-m", "Start");
  git("worktree", "add", "-q", "../tree");
  const inRepo = log("claude", { cwd: "code/repo" }).turn("Hi", "In the repository");
  const elsewhere = log("claude", { cwd: "code/other" }).turn("Hi", "Elsewhere");

  const wrongKind = await start("codex", { cwd: "code/repo" });
  wrongKind.pane.setSession(inRepo.agentSession);
  await wrongKind.showsNothing(/of another kind/);
  await (await start("claude", { session: elsewhere.agentSession })).showsNothing(/another folder/);
  await (await start("claude", { cwd: "code/tree", session: inRepo.agentSession })).shows("In the repository", "herdr");
});

test("a named log that is not there yet is no history yet, whatever a neighbour writes", async () => {
  const { start, log, show, settle } = await standIns();
  const own = log("pi");
  const pane = await start("pi", { session: own.agentSession });
  await show(pane.pane, "working");
  log("pi").turn("Hi", "The neighbour's");
  await settle();
  await pane.showsNothing(/^No history yet: Herdr reports/);
  own.turn("Hi", "Its own");
  await pane.shows("Its own", "herdr");
});

test("another agent in the same terminal inherits neither the log nor the report", async () => {
  const { start, log, row } = await standIns();
  const script = log("claude");
  const first = await start("claude", { session: script.agentSession });
  script.turn("Hi", "The first run's");
  await first.shows("The first run's", "herdr");
  const { id } = await row(first.pane);
  await first.child.stop();
  const second = await start("claude", { pane: first.pane, session: script.agentSession });
  await until(async () => (await row(first.pane)).id !== id);
  await second.showsNothing(/previous agent's/);
});

test("Codex's open files name its thread through a subagent, a clear and a rewind", async () => {
  const { start, log } = await standIns();
  const [pane, neighbour] = [await start("codex"), await start("codex")];
  const script = log("codex").turn("Hi", "Parent");
  const child = log("codex").turn("Hi", "Subagent");
  writeFileSync(
    child.logPath,
    readFileSync(child.logPath, "utf8").replace('"thread_source":"user"', '"thread_source":"subagent"'),
  );
  await Promise.all([pane.hold(script.logPath), pane.hold(child.logPath)]);
  await pane.shows("Parent", "process");

  await pane.hold(script.newSession().turn("Hi", "Cleared").logPath);
  await pane.shows("Cleared", "process");
  const rewound = script.logPath.replace(".jsonl", `_${log("codex").sessionId}.jsonl`);
  writeFileSync(rewound, readFileSync(script.logPath, "utf8").replaceAll("Cleared", "Rewound"));
  await pane.shows("Rewound", "process");
  expect((await neighbour.history()).messageCount).toBe(0);
});

test("behind Codex's shared server a report is not believed, and the pane's title decides", async () => {
  const { start, log, world } = await standIns();
  const root = `${world.home}/.codex`;
  writeText(`${root}/app-server-daemon/daemon.pid`, "{}");
  const [first, second] = [await start("codex"), await start("codex")];
  const [one, two] = [log("codex").turn("Hi", "One"), log("codex").turn("Hi", "Two")];
  for (const { sessionId } of [one, two]) writeText(`${root}/thread-writer-locks/${sessionId}.lock`, "");
  first.pane.setSession(two.agentSession);
  await first.showsNothing(/server that panes share.*could own/);

  writeText(`${root}/session_index.jsonl`, `${JSON.stringify({ id: one.sessionId, thread_name: "Fix the cart" })}\n`);
  first.pane.setTitle("⠹ Fix the cart | app");
  second.pane.setTitle(two.sessionId.slice(0, 29));
  await Promise.all([first.shows("One", "process"), second.shows("Two", "process")]);
  first.pane.setTitle("app");
  await first.waitFor(({ source }) => source === null);
});

test("OpenCode's title names its session when no other has that title, and its empty screen names none", async () => {
  const { start, log } = await standIns();
  const long = "Find out why the nightly build of the importer fails";
  const script = log("opencode", { now: lastWeek }).turn("Hi", "Titled").title(long);
  for (const answer of ["One", "Two"]) log("opencode", { now: lastWeek }).turn("Hi", answer).title("Twin");
  const [titled, twin] = [await start("opencode", { session: script.agentSession }), await start("opencode")];
  twin.pane.setTitle("OC | Twin");
  titled.pane.setTitle(`OC | ${long.slice(0, 37)}...`);
  await titled.shows("Titled", "process");
  titled.pane.setTitle("OpenCode");
  await titled.showsNothing(/^No history yet/);
  await twin.showsNothing(/^No history yet/);
});

test("a log is followed when it is archived and compressed, and nothing replaces it when it is deleted", async () => {
  const { start, log, world, settle } = await standIns();
  const script = log("codex").turn("Hi", "Kept");
  const pane = await start("codex", { session: script.agentSession });
  await pane.shows("Kept", "herdr");
  const archived = `${world.folder(".codex/archived_sessions")}/${basename(script.logPath)}`;
  renameSync(script.logPath, archived);
  await pane.waitFor(({ source }) => source === archived);
  writeFileSync(`${archived}.zst`, zstdCompressSync(readFileSync(archived)));
  rmSync(archived);
  await pane.waitFor(
    ({ source, lastAssistantMessage }) => source === `${archived}.zst` && lastAssistantMessage?.text === "Kept",
  );
  // Lets the packed file be read to its end before it goes.
  await world.json(["agent", "read", pane.pane.id, "--all"]);
  await pane.shows("Kept", "herdr");
  rmSync(`${archived}.zst`);
  log("codex").turn("Hi", "A neighbour's");
  await settle();
  const seen = await pane.waitFor(({ binding }) => /deleted|gone|no longer/.test(binding.reason));
  expect(seen.lastAssistantMessage.text).toBe("Kept");
});

test("a symlinked folder is the folder that it leads to", async () => {
  const { start, log, world } = await standIns();
  mkdirSync(`${world.home}/links`);
  symlinkSync(world.folder("code/app"), `${world.home}/links/app`);
  const check = async (kind) => {
    const pane = await start(kind, { cwd: "links/app" });
    await pane.says(log(kind), `Linked ${kind}`);
  };
  await Promise.all(KINDS.map(check));
});

test("an agent of another kind is listed with its status alone", async () => {
  const { world, row } = await standIns();
  const pane = world.herdr.addAgent({ kind: "cursor", status: "working" });
  expect(await until(() => row(pane))).toMatchObject({
    agentStatus: "working",
    history: { source: null, binding: { by: "none" } },
  });
});

test("an OpenCode session is found when only the database's write-ahead log has changed for a long while", async () => {
  const { start, log, settle } = await standIns();
  log("opencode", { now: lastWeek }).turn("Hi", "An old one");
  const script = log("opencode");
  const pane = await start("opencode", { session: script.agentSession });
  await pane.showsNothing(/^No history yet/);
  // Long enough for the main file's unchanged times to be believed.
  await settle();
  await settle();
  script.turn("Hi", "The new one");
  await pane.shows("The new one", "herdr");
});

test("a Codex that opens another thread of its shared server leaves its own, in whichever folder", async () => {
  const { start, log, world } = await standIns();
  const root = `${world.home}/.codex`;
  const pane = await start("codex");
  const threads = [
    ["Cart", log("codex").turn("Hi", "Own")],
    ["Docs", log("codex", { cwd: "code/other" }).turn("Hi", "Elsewhere")],
    ["Twin", log("codex", { now: lastWeek }).turn("Hi", "Old twin")],
    ["Twin", log("codex", { now: lastWeek }).turn("Hi", "Other twin")],
  ];
  for (const [, { sessionId }] of threads) writeText(`${root}/thread-writer-locks/${sessionId}.lock`, "");
  const lines = threads.map(([thread_name, { sessionId }]) => `${JSON.stringify({ id: sessionId, thread_name })}\n`);
  // The first twin was named long ago.
  lines.splice(3, 0, `${JSON.stringify({ id: "other", thread_name: "Other" })}\n`.repeat(5000));
  writeText(`${root}/session_index.jsonl`, lines.join(""));
  pane.pane.setTitle("Cart | app");
  await pane.shows("Own", "process");
  pane.pane.setTitle("Docs | other");
  await pane.shows("Elsewhere", "process");
  pane.pane.setTitle("Twin | app");
  await pane.isUnbound("no_log_yet");

  pane.pane.setTitle("Cart | app");
  await pane.shows("Own", "process");
  await stopDaemon(world.shepherdHome);
  pane.pane.setTitle("app");
  await world.json(["daemon", "start"]);
  await pane.isUnbound("no_log_yet");
});
