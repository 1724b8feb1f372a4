import { cpSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { expectReading, RECORDED } from "../../agents/test/support/corpus.ts";

/** What reopens each kind's conversation in its usual folder, where it needs no variables. */
const RESUMED_BY = {
  copilot: (id) => ["copilot", `--resume=${id}`],
  grok: (id) => ["grok", "--resume", id],
  hermes: (id) => ["hermes", "--resume", id],
  kilo: (id) => ["kilo", "--session", id],
  kimi: (id) => ["kimi", "--session", id],
  omp: (_id, path) => ["omp", `--resume=${path}`],
  qwen: (id) => ["qwen", "--resume", id],
};

test("the recordings of the agents that are not installed for the tests are found, read and resumed", async () => {
  const world = await testWorld();
  const recordings = RECORDED.filter(({ kind }) => kind in RESUMED_BY);
  for (const { copyTo } of recordings) copyTo(world.home);
  const { conversations } = await world.json(["history", "list"]);
  expect(conversations.map(({ agent }) => agent).sort()).toEqual(Object.keys(RESUMED_BY));

  for (const {
    kind,
    sessions: [session],
  } of recordings) {
    const { sessionId: id, cwd, log } = session;
    const { conversation } = await world.ask("history/read", { id, limit: 500 });
    expect(conversation).toMatchObject({
      agent: kind,
      cwd,
      model: "scripted",
      usage: { totalTokens: expect.any(Number) },
    });
    expectReading(conversation.messages, session);
    const { command, env } = await world.ask("history/resume", { id });
    expect({ command, env }).toEqual({ command: RESUMED_BY[kind](id, join(world.home, log)), env: {} });
  }
});

test("Pi and Oh My Pi, sent to one folder by the variable that they share, each get only their own logs", async () => {
  const world = await testWorld();
  const shared = world.folder("shared");
  for (const kind of ["pi", "omp"]) {
    const home = world.folder(kind);
    RECORDED.find((recorded) => recorded.kind === kind).copyTo(home);
    cpSync(`${home}/.${kind}/agent`, shared, { recursive: true });
  }
  const { conversations } = await world.json(["history", "list"], { env: { PI_CODING_AGENT_DIR: shared } });
  expect(conversations.map(({ agent }) => agent).sort()).toEqual(["omp", "pi"]);
});
