// Turns of Claude Code that the scripted agent cannot write, from the log's lines to the outcomes.
import { appendFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { until, writeText } from "@shepherd/simulator";
import { expect, test } from "vitest";
import {
  answer,
  block,
  call,
  log,
  result,
  SESSION,
  system,
  typed,
  user,
} from "../../agents/test/dialects/claude-records.ts";
import { standIns } from "./binding/stand-ins.ts";
import { outcomesUpTo } from "./daemon-world.ts";

const linesOf = (records, fields) =>
  records
    .map((record) => `${JSON.stringify({ ...record, timestamp: new Date().toISOString(), ...fields })}\n`)
    .join("");
const LAUNCH = [
  call("m1", "t1", "Agent", { description: "Count files" }),
  result("t1", "Launched", false, {
    toolUseResult: { status: "async_launched", agentId: "abcdef12", description: "Count files" },
  }),
  answer("Interim"),
  system("turn_duration", { pendingBackgroundAgentCount: 1 }),
];
const REPORT = user(
  "<task-notification>\n<task-id>abcdef12</task-id>\n<status>completed</status>\n</task-notification>",
  {
    origin: { kind: "task-notification" },
  },
);

async function claudeWorld() {
  const daemon = await standIns({ config: { timing: { quietEndMs: 200, stallMs: 300 } } });
  const claude = await daemon.start("claude");
  const path = join(daemon.world.home, ".claude/projects", claude.pane.cwd.replace(/\W|_/g, "-"), `${SESSION}.jsonl`);
  const written = [];
  writeText(path, "");
  const report = (status, waitingFor) => claude.writePidFile(SESSION, { status, waitingFor });
  report("idle");
  await claude.waitFor(({ source }) => source === path);
  return {
    ...daemon,
    claude,
    path,
    report,
    show: (status) => daemon.show(claude.pane, status),
    agent: () => daemon.row(claude.pane),
    write(...records) {
      written.push(...records);
      appendFileSync(path, linesOf(log(...written).slice(-records.length), { cwd: claude.pane.cwd }));
    },
  };
}

test("a turn with a background subagent works on, blocks with the subagent's question, and completes once", async () => {
  const world = await claudeWorld();
  world.report("busy");
  await world.show("working");
  world.write(typed("Go"), ...LAUNCH);
  await world.claude.waitFor(({ activity }) => activity === "subagent: Count files");
  await world.show("idle");
  expect((await world.world.shepherd(["agent", "wait", "claude", "--all", "--timeout", "1"])).code).toBe(124);
  expect(await world.agent()).toMatchObject({ state: "working", lastOutcome: null, history: { turn: "working" } });

  const subagent = log(typed("Count"), call("s1", "s1", "Bash", { command: "rm -rf build" }));
  writeText(
    join(dirname(world.path), SESSION, "subagents/agent-abcdef12.jsonl"),
    linesOf(subagent, { isSidechain: true }),
  );
  world.report("waiting", "permission prompt");
  await world.show("blocked");
  await outcomesUpTo(world, "Bash: rm -rf build");
  expect(await world.agent()).toMatchObject({
    state: "blocked",
    history: { turn: "waiting", activity: "Bash: rm -rf build" },
  });

  world.report("busy");
  await world.show("working");
  world.write(REPORT, answer("Final"), system("turn_duration"));
  await world.show("done");
  expect(await outcomesUpTo(world, "Final")).toEqual(["blocked: Bash: rm -rf build", "completed: Final"]);
});

test("when no subagent runs any more and none reports, the earlier answer completes the turn", async () => {
  const world = await claudeWorld();
  world.write(typed("Go"), ...LAUNCH);
  expect(await outcomesUpTo(world, "Interim")).toEqual(["completed: Interim"]);
  expect(await world.agent()).toMatchObject({ state: "idle", history: { turn: "finished", activity: null } });
});

test("a block that the log explains late is corrected in place", async () => {
  const world = await claudeWorld();
  world.write(typed("Clean up"));
  world.report("waiting", "permission prompt");
  await world.show("blocked");
  await outcomesUpTo(world, "permission prompt");
  const { id } = (await world.agent()).lastOutcome;
  world.write(call("m1", "t1", "Bash", { command: "rm -rf build" }));
  expect(await outcomesUpTo(world, "Bash: rm -rf build")).toEqual(["blocked: Bash: rm -rf build"]);
  expect((await world.world.json(["agent", "wait", "claude", "--all"])).outcomes).toMatchObject([
    { id, text: "Bash: rm -rf build" },
  ]);
});

test("records that are appended again give no outcome, and an answer with no stop reason gives one", async () => {
  const world = await claudeWorld();
  world.write(typed("One"), answer("First"), typed("Two"), answer("Second"));
  await outcomesUpTo(world, "Second");
  appendFileSync(world.path, readFileSync(world.path));

  await world.show("working");
  world.write(typed("Three"), block("m3", { type: "text", text: "Looking." }, null));
  await world.claude.waitFor(({ lastAssistantMessage }) => lastAssistantMessage.text === "Looking.");
  world.write(
    call("m3", "t3", "Bash", { command: "ls" }),
    result("t3", "a"),
    block("m4", { type: "text", text: "Third" }, null),
  );
  await world.show("done");
  expect(await outcomesUpTo(world, "Third")).toEqual(["completed: First", "completed: Second", "completed: Third"]);
  await until(async () => (await world.agent()).state === "done");
});
