// The built daemon on macOS, for which Linux has stand-ins.
import { mkdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { until, writeText } from "@shepherd/simulator";
import { IS_MACOS } from "@shepherd/simulator/macos/index";
import { expect, test } from "vitest";
import { standIns } from "./binding/stand-ins.ts";

test("a Pi whose variables are hidden is found in its own account, and by the launcher's note", async () => {
  const { start, log, world } = await standIns({ macos: true });
  // Its pid is above 99999, which must not cost the others their facts.
  world.addAgent({ kind: "claude" });
  const work = log("pi", { home: world.folder("staging") }).turn("Hi", "Old");
  mkdirSync(`${world.home}/.pi-work`);
  renameSync(`${world.home}/staging/.pi/agent`, `${world.home}/.pi-work/agent`);
  const env = { PI_CODING_AGENT_DIR: `${world.home}/.pi-work/agent` };
  const [own, child] = await Promise.all([
    start("pi", { setsTitle: true, env }),
    start("pi", { setsTitle: true, cwd: "code/other" }),
  ]);

  const launched = log("pi", { cwd: "code/other", home: world.folder("runs/1") }).turn("Hi", "The child's");
  const note = { version: 1, sessionFile: launched.logPath };
  writeText(`${world.shepherdHome}/pi-children/${child.child.pid}.json`, JSON.stringify(note));
  await child.shows("The child's", "process");

  work.newSession().turn("Hi", "At work");
  const moved = work.logPath.replace("/staging/.pi/", "/.pi-work/");
  renameSync(work.logPath, moved);
  own.display(work);
  own.pane.setStatus("done");
  expect(await own.waitFor(({ source }) => source)).toMatchObject({ source: moved });
});

test("what the last agent wrote in the second in which this one started is not this one's", async () => {
  const { start, log, settle } = await standIns({ macos: true });
  const old = log("pi").turn("Hi", "Earlier");
  // The new process starts late in the next second, after the old one's last words.
  await sleep(1100 - (Date.now() % 1000));
  old.turn("Hi", "The last agent's");
  await sleep(100);
  const next = await start("pi");
  next.pane.setStatus("done");
  await settle();
  expect(await next.history()).toMatchObject({ source: null, binding: { code: "no_log_yet" } });
});

test("a Claude in a folder with decomposed accents is found under the composed name", async () => {
  const { start, log } = await standIns({ macos: true });
  const pane = await start("claude", { cwd: "code/café".normalize("NFD") });
  const script = log("claude", { cwd: "code/café".normalize("NFC") }).turn("Hi", "Bonjour");
  pane.pane.setStatus("done");
  expect(await pane.waitFor(({ source }) => source)).toMatchObject({ source: script.logPath });
});

test.skipIf(IS_MACOS)("watching OpenCode's database does not drop the daemon's lock on it", async () => {
  const { add, row, world } = await standIns({ macos: true });
  const agent = await add({ kind: "opencode" });
  for (const answer of ["One", "Two"]) {
    agent.turn("Hi", answer);
    await until(async () => (await row(agent.pane)).history.lastAssistantMessage?.text === answer);
  }
  const [pid, { ino }] = [await world.daemonPid(), statSync(agent.logPath)];
  expect(readFileSync("/proc/locks", "utf8")).toMatch(new RegExp(` ${pid} \\S+:${ino} `));
});

test("a Codex is bound by the file that it holds open", async () => {
  const { start, log } = await standIns({ macos: true });
  const pane = await start("codex");
  const script = log("codex").turn("Hi", "Held");
  await pane.hold(script.logPath);
  expect(await pane.waitFor(({ binding }) => binding.by === "process")).toMatchObject({ source: script.logPath });
});
