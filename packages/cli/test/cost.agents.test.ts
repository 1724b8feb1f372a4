import { readWholeLog } from "@shepherd/agents";
import { OPTIONAL_AGENTS, realAgent } from "@shepherd/simulator";
import { testModel, testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";

const USAGE = { input: 100_000, output: 1000 };

/** Lets a real agent take one turn, and gives its conversation and the report by model. */
async function oneTurn(name, args = [], headers = {}) {
  const world = await testWorld();
  const model = await testModel(() => ({ text: "Done.", usage: USAGE, headers }));
  const agent = await realAgent(name, { home: world.home, cwd: world.folder("app"), model });
  const { code, stdout, stderr } = await agent.run("Go", args).finished;
  expect(code, stderr).toBe(0);
  const [conversation] = (await world.json(["history", "list"])).conversations;
  return { stdout, conversation, report: await world.json(["usage", "--by", "model"]) };
}

test.each(["default", "claude-opus-4-6", "claude-opus-4-6[1m]"])(
  "Claude Code's own cost and window for its model %s are Shepherd's",
  async (model) => {
    const { stdout, conversation, report } = await oneTurn("claude", ["--output-format", "json", "--model", model]);
    const [{ costUSD, contextWindow }] = Object.values(JSON.parse(stdout).modelUsage);
    const cost = { costUsd: expect.closeTo(costUSD, 6), costSource: "log" };
    expect(conversation.usage).toMatchObject({ ...cost, contextWindow });
    expect(report.total).toMatchObject({ ...cost, totalTokens: 101_000 });
  },
);

test("Codex's rate limits are read, and its fast mode is priced as such", async () => {
  const headers = {
    "x-codex-primary-used-percent": "91.5",
    "x-codex-primary-window-minutes": "300",
    "x-codex-primary-reset-at": "2000000000",
  };
  const { conversation, report } = await oneTurn("codex", ["-c", 'service_tier="fast"'], headers);
  const { summary } = await readWholeLog(conversation.source, {});
  expect(summary.limits).toMatchObject([{ name: "5h", usedPercent: 91.5, resetsAt: 2e12 }]);
  expect(report.rows).toMatchObject([{ key: "gpt-5.5", costUsd: 1.325, costSource: "estimate" }]);
});

test.each(["pi", "opencode"])(
  "%s logs a cost of 0 for a model that it has no price for, which is no cost",
  async (name) => {
    const { conversation, report } = await oneTurn(name);
    expect(conversation.usage).toMatchObject({ totalTokens: 101_000, costUsd: null, costSource: null });
    expect(report).toMatchObject({ total: { costUsd: null }, unpricedModels: [conversation.model] });
  },
);

test.each(OPTIONAL_AGENTS)("the tokens of a real %s are those that its model reported", async (name) => {
  const details = {
    prompt_tokens_details: { cached_tokens: 6000 },
    completion_tokens_details: { reasoning_tokens: 40 },
    // Only xAI states a cost, of which ten billion make a dollar.
    cost_in_usd_ticks: 2.5e9,
  };
  const world = await testWorld();
  const model = await testModel(({ toolResults }) => ({
    ...(toolResults.length > 0 ? { text: "Done." } : { shell: "echo hello" }),
    usage: { input: 10_000, output: 100, details },
  }));
  const agent = await realAgent(name, { home: world.home, cwd: world.folder("app"), model });
  const { code, stderr } = await agent.run("Go").finished;
  expect(code, stderr).toBe(0);

  const spent = {
    inputTokens: 8000,
    outputTokens: 200,
    cacheReadTokens: 12_000,
    totalTokens: 20_200,
    costUsd: name === "grok" ? 0.5 : null,
  };
  const { conversations } = await world.json(["history", "list"]);
  expect(conversations).toMatchObject([{ model: "scripted", usage: spent }]);
  expect((await world.json(["usage", "--by", "model"])).rows).toMatchObject([{ key: "scripted", ...spent }]);
});
