// The ways in which a real agent comes to write a log other than the one that it seems to have.
import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, readFileSync, rmSync } from "node:fs";
import { mergeJsonFile, until, writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import { realPanes } from "./real-panes.ts";

const JOB_LIST = /describe a task for a new session/;

/** The left arrow moves the session to the background and lists the jobs, and Enter opens it again. */
async function moveToBackground(pane) {
  await pane.keyboard.press("left", JOB_LIST);
  await pane.keyboard.answer(/enter to (return|open)/, "enter", /manual mode on/);
}

test.each([false, true])("Claude is followed into a background session (integration: %s)", async (integration) => {
  const rig = await realPanes("claude", { integration });
  const [left, right] = [await rig.open("left"), await rig.open("right")];
  await Promise.all([left.start(), right.start()]);
  // The scripted model gives both jobs one name.
  for (const pane of [left, right]) {
    await pane.ask("one");
    await moveToBackground(pane);
  }
  await Promise.all([left.ask("two"), right.ask("two")]);
  await Promise.all([left.shows("one", "two"), right.shows("one", "two")]);
  expect(await rig.world.json(["agent", "wait", left.id, "--all"])).toMatchObject({
    outcomes: [{ text: "Answer to: [from left] two" }],
  });

  await right.keyboard.press("left", JOB_LIST);
  await right.keyboard.submit("[from right] another job", /Answer to: .from right. another job/);
  await right.keyboard.press("enter");
  await right.shows("another job");
  await rig.world.json(["daemon", "restart"]);
  await Promise.all([left.shows("one", "two"), right.shows("another job")]);
  rig.expectNoMixUp();
  rig.expectAnswersOnly();
});

test("`claude attach` shows the background session that it opens, also after a clear", async () => {
  const rig = await realPanes("claude");
  const started = await rig.program.spawn(["--bg", "[from viewer] one"]).finished;
  const [id] = started.stdout.match(/\b[0-9a-f]{8}\b/);
  const pane = await rig.open("viewer");
  await pane.keyboard.submit(`claude attach ${id}`, /Answer to: .from viewer. one/);
  await pane.shows("one");
  await pane.ask("two");
  await pane.clear();
  await pane.shows();
  await pane.ask("three");
  await pane.shows("three");
  rig.expectAnswersOnly();
});

test("with the title that Shepherd advises, a Codex is bound before its prompt and Herdr sees it work", async () => {
  const prepare = (home) =>
    appendFileSync(`${home}/.codex/config.toml`, '[tui]\nterminal_title = ["spinner", "session-id"]\n');
  const rig = await realPanes("codex", { sharedServer: true, prepare });
  const pane = await rig.open("only");
  await pane.start();
  await pane.waitFor("the title", async () => (await pane.agent()).history.binding.by === "process");
  await Promise.all([pane.ask("run: sleep 3"), until(async () => (await pane.status()) === "working")]);
  expect((await pane.agent()).history.binding.code).toBe("pane_title");
  rig.expectAnswersOnly();
});

test("Pi's /new is followed once Herdr's report has gone stale", async () => {
  const rig = await realPanes("pi", { integration: true });
  const pane = await rig.open("only");
  await pane.start();
  await pane.ask("one");
  const { agentSession } = await pane.agent();
  rmSync(`${rig.world.home}/.pi/agent/extensions`, { recursive: true });
  await pane.keyboard.submit("/reload", /Reloaded/);
  await pane.keyboard.submit("/new");
  await pane.isUnbound("session_changed");
  await pane.ask("two");
  await pane.shows("two");
  expect((await pane.agent()).agentSession).toEqual(agentSession);
  rig.expectAnswersOnly();
});

test("`gemini --worktree` is followed into its worktree", async () => {
  const prepare = (home) => mergeJsonFile(`${home}/.gemini/settings.json`, { experimental: { worktrees: true } });
  const rig = await realPanes("gemini", { prepare });
  const git = (...args) => execFileSync("git", args, { cwd: rig.program.cwd, env: rig.world.env });
  git("init", "-q");
  git("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-q", "--allow-empty", "-m", "Start");
  const pane = await rig.open("only");
  await pane.start("-w cart");
  await pane.ask("one");
  expect((await pane.agent()).history.source).toContain("/.gemini/tmp/cart/");
});

test("a Gemini keeps its history though a second one deletes its log as it starts", async () => {
  const rig = await realPanes("gemini");
  const [first, second] = [await rig.open("first"), await rig.open("second")];
  await first.start();
  await second.start();
  await Promise.all([first.ask("one"), second.ask("one")]);
  expect(readFileSync((await first.agent()).history.source, "utf8")).not.toContain("projectHash");
  await first.clear();
  await first.shows();
  await first.ask("two");
  await second.shows("one");
  rig.expectNoMixUp();
  rig.expectAnswersOnly();
});

/** Stand-ins for the sandboxes, which run Gemini's own command with the variables and the root that it asks for. */
const SANDBOX_TOOLS = {
  docker: `#!/usr/bin/env node
const [fs, args] = [require("fs"), process.argv.slice(2)];
if (args[0] !== "run") process.exit(console.log("found"));
const valuesOf = (option) => args.filter((_, at) => args[at - 1] === option);
const home = fs.mkdtempSync(process.env.HOME + "/container-");
fs.symlinkSync(valuesOf("--volume").find((volume) => volume.includes(":/home/node/.gemini")).split(":")[0], home + "/.gemini");
const env = { ...process.env, ...Object.fromEntries(valuesOf("--env").map((pair) => pair.split(/=(.*)/))) };
require("child_process").spawnSync("gemini", ["--yolo"], { stdio: "inherit", env: { ...env, HOME: home, NODE_OPTIONS: "" } });
`,
  "sandbox-exec": `#!/bin/bash
exec bash -c "\${@: -1}"
`,
  getconf: "#!/bin/sh\necho /tmp",
};

// On Linux `-s` always means a container, so only the variable can ask for macOS's sandbox.
test.each([
  ["a container", "", "-s", /\/gemini-sandbox-\w+\/tmp\//],
  ["macOS's sandbox", "sandbox-exec", "", /\/\.cache\/\.gemini\/tmp\//],
])("Gemini is followed into %s", async (_, sandbox, args, source) => {
  const rig = await realPanes("gemini");
  for (const [name, script] of Object.entries(SANDBOX_TOOLS)) {
    writeText(`${rig.world.bin}/${name}`, script);
    chmodSync(`${rig.world.bin}/${name}`, 0o755);
  }
  const pane = await rig.open("only");
  await pane.keyboard.submit(`export GEMINI_SANDBOX=${sandbox} PATH=${rig.world.bin}:$PATH`);
  await pane.start(args);
  await pane.ask("one");
  expect((await pane.agent()).history.source).toMatch(source);
});
