import { KINDS, writeText } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { CONTROLS, realPanes } from "./real-panes.ts";

/** Each leaves the pane in a copy of its conversation. Gemini cannot fork. */
const FORKS = {
  async claude(pane) {
    const { sessionId } = (await pane.agent()).history;
    await pane.quit();
    await pane.start(`--resume ${sessionId} --fork-session`);
  },
  async codex(pane) {
    await pane.keyboard.submit("/fork", /forked/i);
  },
  async opencode(pane) {
    const { sessionId } = (await pane.agent()).history;
    await pane.keyboard.submit("/fork");
    await pane.keyboard.answer(/Full session/, "enter");
    await pane.waitFor("the fork", async () => (await pane.agent()).history.sessionId !== sessionId);
  },
  async pi(pane) {
    await pane.keyboard.submit("/clone", /Cloned/);
  },
};

async function twoInOneFolder(name, options) {
  const rig = await realPanes(name, options);
  const { kind } = rig.program;
  const [left, right] = [await rig.open("left"), await rig.open("right")];
  if (kind === "codex" || kind === "opencode") {
    // On a first run these two set up shared files, which only one process may do.
    await left.start();
    await right.start();
  } else await Promise.all([left.start(), right.start()]);

  await right.ask("one");
  await left.shows();
  await left.ask("one");
  await Promise.all([left.ask("two"), right.ask("two")]);
  const first = (await left.agent()).history;

  await left.clear();
  await left.shows();
  await left.ask("after clear");
  await left.shows("after clear");

  expect((await rig.program.run("[from outside] headless").finished).code).toBe(0);
  await right.shows("one", "two");

  const before = (await right.agent()).history.source + (await right.agent()).history.sessionId;
  await FORKS[kind]?.(right);
  await right.ask("three");
  await right.shows("one", "two", "three");
  const after = (await right.agent()).history.source + (await right.agent()).history.sessionId;
  expect(after === before).toBe(kind === "gemini");

  await rig.world.json(["daemon", "restart"]);
  await left.shows("after clear");
  await right.shows("one", "two", "three");

  await left.quit();
  await left.start(CONTROLS[kind].resume(first.sessionId, first.source));
  await left.ask("resumed");
  await left.shows("one", "two", "resumed");

  await rig.herdr.handoff();
  await right.ask("after handoff");
  await right.shows("one", "two", "three", "after handoff");
  rig.expectNoMixUp();
  rig.expectAnswersOnly();
  return { left, right };
}

describe("two real agents in one folder keep their own logs through clear, fork, resume and restarts", {
  timeout: 600_000,
}, () => {
  test.each(KINDS)("%s with no integration", async (kind) => {
    const { right } = await twoInOneFolder(kind, {});
    expect((await right.agent()).agentSession).toBeNull();
  });

  test.each(KINDS.filter((kind) => kind !== "gemini"))("%s with Herdr's integration", async (kind) => {
    const { right } = await twoInOneFolder(kind, { integration: true });
    expect((await right.agent()).agentSession).toMatchObject({ agent: kind });
  });

  test.each([false, true])("opencode-2 behind its shared server (integration: %s)", async (integration) => {
    await twoInOneFolder("opencode-2", { integration });
  });

  test.each([false, true])("codex behind its shared server (integration: %s)", async (integration) => {
    await twoInOneFolder("codex", { integration, sharedServer: true });
  });
});

test.each([false, true])("Codex's rewind is followed into its new file (shared server: %s)", async (sharedServer) => {
  const rig = await realPanes("codex", { sharedServer });
  const pane = await rig.open("only");
  await pane.start();
  await pane.ask("one");
  await pane.ask("two");
  const { source } = (await pane.agent()).history;
  await pane.keyboard.press("esc", /esc again/i);
  await pane.keyboard.press("esc", /rewind|edit message/i);
  await pane.keyboard.press("enter");
  await pane.shows("one");
  expect((await pane.agent()).history.source).not.toBe(source);
  rig.expectAnswersOnly();
});

test.each(["gemini", "pi"])(
  "two %s started and prompted at the same moment are told apart as one outlasts the other",
  async (kind) => {
    const rig = await realPanes(kind);
    const [quick, slow] = [await rig.open("quick"), await rig.open("slow")];
    await Promise.all([quick.start(), slow.start()]);
    await Promise.all([quick.keyboard.submit("[from quick] one"), slow.ask("run: sleep 8")]);
    await quick.shows("one");
    rig.expectNoMixUp();
  },
);

const HEADLESS = {
  claude: "claude -p 'a child run' </dev/null",
  codex: "codex exec --skip-git-repo-check 'a child run' </dev/null",
  gemini: "gemini -p 'a child run' </dev/null",
  opencode: "echo a child run | opencode run",
  pi: "pi -p 'a child run' </dev/null",
};

test.each([...KINDS, "opencode-2"])("a headless run that %s starts never takes its place", async (name) => {
  // Gemini hides its key from the commands that it runs.
  const rig = await realPanes(name, { prepare: (home) => writeText(`${home}/.gemini/.env`, "GEMINI_API_KEY=dummy") });
  const { kind } = rig.program;
  const pane = await rig.open("parent");
  await pane.start();
  await pane.ask(`run: ${HEADLESS[kind]}`);
  expect(rig.model.requests.map(({ prompt }) => prompt.trim())).toContain("a child run");
  const shown = rig.watch.records().filter(({ type, role }) => type === "message" && role === "user");
  expect(shown.map(({ text }) => text)).toEqual([`[from parent] run: ${HEADLESS[kind]}`]);
  rig.expectAnswersOnly();
});
