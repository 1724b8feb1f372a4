import { appendFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ScriptedAgent, until, writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test } from "vitest";
import { settled } from "./support.ts";

// Each scripted reply has 120 tokens of input, 9,000 from the cache and 40 of output. At these prices it costs $2.
const COST = { input: 5000, cacheRead: 100, output: 12_500 };

function configure(world, models) {
  writeText(join(world.shepherdHome, "config.json"), JSON.stringify({ models }));
}

/** An agent that no pane has, whose turns end at these times. */
function pastAgent(world, kind, folder, ...times) {
  let now = Date.parse(times[0]);
  const agent = new ScriptedAgent({ kind, home: world.home, cwd: world.folder(folder), now: () => now });
  onTestFinished(() => agent.close());
  for (const time of times) {
    now = Date.parse(time);
    agent.turn(`Work on ${folder}`, "Done.");
  }
  now += 1000;
  return agent;
}

test("usage sums all of history by each key, in the caller's time zone, and outlives the logs", async () => {
  const world = await testWorld({ env: { TZ: "America/Los_Angeles" } });
  configure(world, { "claude-opus-5-6": { cost: COST }, "gpt-5.5": { cost: COST } });
  const claude = pastAgent(world, "claude", "code/app", "2026-03-01T18:14:00Z", "2026-03-01T18:16:00Z");
  const original = claude.logPath;
  claude.fork().turn("And again", "Done again.");
  pastAgent(world, "codex", "code/apple", "2026-03-05T10:00:00Z");
  const costs = async (args, TZ = "UTC") => {
    const { rows } = await world.json(["usage", ...args], { env: { TZ } });
    return Object.fromEntries(rows.map(({ key, costUsd }) => [key.replace(world.home, "~"), costUsd]));
  };

  const figures = { inputTokens: 480, outputTokens: 160, cacheReadTokens: 36_000, cacheWriteTokens: 0 };
  expect(await world.json(["usage"])).toMatchObject({
    total: { ...figures, totalTokens: 36_640, costUsd: 8, costSource: "estimate" },
    unpricedModels: [],
    indexing: false,
  });
  expect(await costs([])).toEqual({ "2026-03-01": 6, "2026-03-05": 2 });
  const kathmandu = { "2026-03-01": 2, "2026-03-02": 4, "2026-03-05": 2 };
  symlinkSync(join(world.home, "zoneinfo/Asia/Kathmandu"), join(world.home, "localtime"));
  writeText(join(world.home, "zoneinfo/Asia/Kathmandu"), "");
  for (const zone of ["Asia/Kathmandu", "<+0545>-5:45", `:${world.home}/localtime`]) {
    expect(await costs([], zone)).toEqual(kathmandu);
  }
  expect(await costs(["--by", "model"])).toEqual({ "claude-opus-5-6": 6, "gpt-5.5": 2 });
  expect(await costs(["--by", "agent", "--since", "2026-03-01T18:14:01"])).toEqual({ claude: 4, codex: 2 });
  expect(await costs(["--until", "2026-03-01T18:14:01", "--agent", "claude"])).toEqual({ "2026-03-01": 2 });
  expect(await costs(["--by", "folder", "--folder", "code/app"])).toEqual({ "~/code/app": 6 });
  expect(Object.values(await costs(["--by", "conversation"]))).toEqual([4, 2, 2]);
  expect(await costs(["--limit", "1"])).toEqual({ "2026-03-05": 2 });

  const { stdout } = await world.shepherd(["usage", "--by", "agent"], { env: { COLUMNS: "80" } });
  expect(stdout.split("\n").slice(0, 4)).toEqual([
    "agent     cost                tokens  input  output  cache read  cache write",
    "claude  ~$6.00  ████████████     27k    360     120         27k            0",
    "codex   ~$2.00  ████              9k    120      40          9k            0",
    "total   ~$8.00                   37k    480     160         36k            0",
  ]);
  expect((await world.shepherd(["usage", "--by", "conversation"])).stdout).toContain("Work on code/apple");
  expect(await world.shepherd(["usage", "--agent", "cloud"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"cloud"'),
  });

  for (const log of [original, claude.logPath]) rmSync(log);
  await world.json(["daemon", "restart"]);
  expect(await costs(["--by", "folder"])).toEqual({ "~/code/app": 6, "~/code/apple": 2 });
});

test("a model that nobody lists has no cost and is named, and a subagent's relayed replies count", async () => {
  const world = await testWorld();
  const { logPath } = pastAgent(world, "claude", "app", "2026-03-01T10:00:00Z");
  const message = { id: "msg_1", model: "novel", usage: { input_tokens: 5000, output_tokens: 1 } };
  const data = { type: "agent_progress", message: { type: "assistant", message } };
  appendFileSync(logPath, `${JSON.stringify({ type: "progress", uuid: "p1", data })}\n`);
  expect(await world.json(["usage", "--by", "model"])).toMatchObject({
    rows: [{ key: "claude-opus-5-6" }, { key: "novel", totalTokens: 5001, costUsd: null, costSource: null }],
    unpricedModels: ["novel"],
  });
  const { stdout } = await world.shepherd(["usage", "--by", "model"]);
  expect(stdout).toMatch(/^novel +unknown +5k /m);
  expect(stdout).toContain("The cost leaves out 5k tokens of novel.");
});

test("every kind has a share of its window and a cost, and a row warns only near a limit", async () => {
  const world = await testWorld();
  configure(world, { "gemini-2.5-pro": { contextWindow: 10_000 } });
  const [, codex] = ["claude", "codex", "gemini", "opencode", "pi"].map((kind) =>
    world.addAgent({ kind, name: kind, history: (agent) => agent.turn("Hello", "Ready.") }),
  );
  await settled(world);
  const histories = async () => {
    const { agents } = await world.ask("agent/list", { scope: { all: true } });
    return Object.fromEntries(agents.map(({ name, history }) => [name, history]));
  };
  const priced = { contextWindow: expect.any(Number), costUsd: expect.any(Number) };
  expect(await histories()).toMatchObject({
    claude: { usage: { ...priced, contextWindow: 1_000_000, costSource: "estimate" }, limits: [] },
    codex: { usage: { ...priced, costSource: "estimate" } },
    gemini: { usage: { ...priced, contextWindow: 10_000, costSource: "estimate" } },
    opencode: { usage: priced },
    pi: { usage: { ...priced, costSource: "log" } },
  });

  const resetsAt = Math.floor(Date.now() / 1000) + 2.5 * 3600;
  const primary = { used_percent: 95.5, window_minutes: 300, resets_at: resetsAt };
  const secondary = { used_percent: 40, window_minutes: 10_080, resets_at: resetsAt };
  const payload = { type: "token_count", info: null, rate_limits: { primary, secondary } };
  appendFileSync(codex.logPath, `${JSON.stringify({ timestamp: new Date(), type: "event_msg", payload })}\n`);
  const limits = await until(async () => (await histories()).codex.limits[0]);
  expect(limits).toEqual({ name: "5h", usedPercent: 95.5, resetsAt: new Date(resetsAt * 1000).toISOString() });
  for (const COLUMNS of ["60", "200"]) {
    const { stdout } = await world.shepherd(["agent", "list", "--all"], { env: { COLUMNS } });
    const warning = expect.stringMatching(/^! 5h limit 95% used, resets in 2h 2\dm$/);
    expect(stdout.match(/! .*/g).sort()).toEqual([warning, "! context 91% full"]);
  }
  const { stdout } = await world.shepherd(["agent", "get", "codex", "--all"]);
  expect(stdout).toContain("7d limit 40% used");
  expect(stdout).toMatch(/~\$0\.\d+ \(estimate\)/);
});
