import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Hold, inOrder, mergeJsonFile, realAgent, until } from "../src/index.ts";
import { testModel, testWorld } from "../src/testing.ts";
import { realPane } from "./real-pane.ts";

// The hook under test is the one that people copy.
const guide = readFileSync(new URL("../../../docs/coordinators.md", import.meta.url), "utf8");
const HOOKS = JSON.parse(/```json\n(.*?)```/s.exec(guide)[1]);
const HOOK_FILES = { claude: ".claude/settings.json", codex: ".codex/hooks.json" };
const WAIT = "shepherd agent wait worker --after 0 --timeout 30m";
const TRUST_HOOKS = /Trust all and continue/;
const REPORT = "All 32 tests pass.";

/** A world with a real Pi at work, which reports once `finish` is called. */
async function startWorker() {
  const world = await testWorld({ terminals: "tmux" });
  await world.json(["daemon", "start"]);
  const hold = new Hold();
  const worker = await realPane(world, "pi", () => ({ text: REPORT, hold }));
  await worker.open();
  await worker.prompt("Run the tests");
  worker.pane.setName("worker");
  await hold.reached;
  await until(() => world.json(["agent", "get", "worker", "--all"]));
  const finish = async () => {
    hold.release();
    return (await world.json(["agent", "wait", "worker", "--after", "0", "--all"])).outcomes[0];
  };
  return { world, finish };
}

test("a background wait wakes an idle Claude Code with the worker's outcome", async () => {
  const { world, finish } = await startWorker();
  const claude = await realPane(world, "claude", ({ fresh, toolResults }) => {
    const outputFile = /<output-file>(.*?)<\/output-file>/.exec(fresh)?.[1];
    if (outputFile) return { shell: `cat ${outputFile}` };
    if (toolResults.length > 0) return "Noted.";
    return { toolCalls: [{ name: "Bash", input: { command: WAIT, description: "Wait", run_in_background: true } }] };
  });
  await claude.open();
  await claude.prompt("Tell me when the worker is done");
  await claude.keyboard.waitFor((screen) => screen.includes("Noted."));
  expect(claude.model.requests).toHaveLength(2);

  await finish();
  await claude.keyboard.waitFor(() => claude.model.requests.length === 4);
  expect(claude.model.requests[3].toolResults[0]).toMatch(/completed.*worker.*All 32 tests pass/s);
});

test("Codex leaves a wait running, and collects the outcome from it later", async () => {
  const { world, finish } = await startWorker();
  const codex = await realPane(
    world,
    "codex",
    inOrder(
      { toolCalls: [{ name: "exec_command", input: { cmd: WAIT, login: false, yield_time_ms: 250 } }] },
      "Waiting.",
    ),
  );
  await codex.open();
  await codex.prompt("Tell me when the worker is done");
  await codex.keyboard.waitFor((screen) => screen.includes("Waiting."));
  const session_id = Number(/session ID (\d+)/.exec(codex.model.requests[1].toolResults[0])[1]);

  codex.model.script = inOrder(
    { toolCalls: [{ name: "write_stdin", input: { session_id, yield_time_ms: 300_000 } }] },
    "Done.",
  );
  await codex.prompt("Go on waiting");
  await codex.keyboard.waitFor(() => codex.model.requests.length === 3);
  await finish();
  await codex.keyboard.waitFor(() => codex.model.requests.length === 4);
  expect(codex.model.requests[3].toolResults[0]).toMatch(/completed.*worker.*All 32 tests pass/s);
});

test.each(["claude", "codex"])("the prompt hook shows %s each outcome until it acknowledges it", async (kind) => {
  const { world, finish } = await startWorker();
  const coordinator = await realPane(world, kind, ({ prompt, fresh, toolResults }) => {
    const advised = /--ack \w+/.exec(fresh)?.[0];
    return prompt === "Deal with it" && toolResults.length === 0
      ? { shell: `shepherd inbox ${advised}` }
      : `Heard ${prompt}`;
  });
  mergeJsonFile(join(world.home, HOOK_FILES[kind]), HOOKS);
  await coordinator.open(kind === "codex" ? TRUST_HOOKS : undefined);
  if (kind === "codex") {
    await coordinator.keyboard.answer(TRUST_HOOKS, "down", /› .*Trust all and continue/);
    await coordinator.keyboard.press("enter", (screen) => !TRUST_HOOKS.test(screen));
  }
  const contextOf = async (text) => {
    await coordinator.prompt(text);
    await coordinator.keyboard.waitFor((screen) => screen.includes(`Heard ${text}`));
    return coordinator.model.requests.find(({ prompt }) => prompt === text).fresh;
  };

  expect(await contextOf("Hello")).toContain("No unread outcomes");
  await finish();
  expect(await contextOf("Any news")).toContain(REPORT);
  expect(await contextOf("Deal with it")).toContain(REPORT);
  expect(await contextOf("And now")).toContain("No unread outcomes");
});

test("outside Herdr the hook adds nothing and lets the prompt through", async () => {
  const world = await testWorld();
  const model = await testModel();
  const claude = await realAgent("claude", { home: world.home, cwd: world.folder("app"), model, env: world.env });
  mergeJsonFile(join(world.home, HOOK_FILES.claude), HOOKS);
  expect((await claude.run("Hello").finished).stdout).toContain("Answer to: Hello");
  expect(model.requests[0].fresh).not.toContain("Shepherd");
});
