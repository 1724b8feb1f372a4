import { asClaude, attached, block, log, loose, system, typed } from "./claude-records.ts";
import { asCodex, event, legacy, meta, thread, turn } from "./codex-records.ts";

const chosen = (modelId) => attached({ type: "model", identity: { modelId } });

function reply(model, inputTokens) {
  const record = block(`m${inputTokens}`, { type: "text", text: "Done." }, "end_turn");
  return { ...record, message: { ...record.message, model, usage: { input_tokens: inputTokens, output_tokens: 5 } } };
}

function claude(name, version, records, summary) {
  const replies = records.filter(({ type }) => type === "assistant");
  return asClaude({
    name,
    records: log(typed("Go"), ...records).map((record) => (record.uuid ? { ...record, version } : record)),
    lines: ["user: Go", ...replies.map(() => "assistant: Done.")],
    endings: ["completed: Done."],
    summary,
  });
}

const windowOf = (name, version, records, contextWindow) =>
  claude(`the context window of ${name}`, version, records, { usage: { contextWindow } });

const costOf = (name, state, statedCost) =>
  claude(name, "2.1.358", [reply("m", 1), loose("cost-state", { totalCostUSD: 2, ...state })], { statedCost });

const limitsOf = (name, logged, limits) =>
  asCodex({
    name: `rate limits ${name}`,
    records: legacy(
      meta(thread(3)),
      turn("Go", "Done."),
      logged.map((rate_limits) => event("token_count", { info: null, rate_limits })),
    ).map((record) => ({ ...record, timestamp: "2027-01-02T09:00:00.000Z" })),
    lines: ["user: Go", "assistant: Done."],
    endings: ["completed: Done."],
    summary: { limits },
  });

const contextAfter = (name, compactMetadata, contextTokens) => {
  const records = [reply("m", 190_000), system("compact_boundary", { compactMetadata })];
  const fixture = claude(`the context after ${name}`, "2.1.358", records, { usage: { contextTokens } });
  return { ...fixture, lines: [...fixture.lines, "notice: Conversation compacted"] };
};

const OPUS = "claude-opus-4-6";

export const SPENDING = [
  windowOf("a model that was not asked for the long one", "2.1.358", [chosen(OPUS), reply(OPUS, 1)], 200_000),
  windowOf("a model that was asked for the long one", "2.1.358", [chosen(`${OPUS}[1m]`), reply(OPUS, 1)], 1e6),
  windowOf("a release from before the long one", "2.1.39", [reply(OPUS, 1)], 200_000),
  windowOf("a release that does not tell", "2.1.101", [reply(OPUS, 1)], null),
  windowOf("a conversation that once outgrew the short one", "2.1.39", [reply(OPUS, 300_000), reply(OPUS, 1)], 1e6),
  windowOf("another model than was asked for", "2.1.358", [chosen(`${OPUS}[1m]`), reply("claude-haiku-4-5", 1)], null),
  contextAfter("a compaction that tells its result", { trigger: "manual", postTokens: 3000 }, 3000),
  contextAfter("a compaction that does not", { trigger: "manual" }, null),
  costOf("a stated cost", { modelUsage: { m: { outputTokens: 5 }, side: { outputTokens: 9 } } }, { usd: 2 }),
  costOf("a stated cost that misses an earlier run", { modelUsage: { m: { outputTokens: 4 } } }, null),
  costOf("a stated cost that is a guess", { hasUnknownModelCost: true }, null),
  limitsOf(
    "of several sets, each as it was last told",
    [
      { limit_id: "codex", primary: { used_percent: 1, window_minutes: 300 } },
      { limit_id: "spark", limit_name: "Spark", primary: { used_percent: 5, window_minutes: 43_200 } },
      {
        limit_id: "codex",
        primary: { used_percent: 29, window_minutes: 300, resets_at: 1_798_890_000 },
        secondary: { used_percent: 9, window_minutes: 10_080, resets_at: 1e300 },
      },
      { limit_id: "premium", primary: null, secondary: null },
      null,
    ],
    [
      { name: "Spark 30d", usedPercent: 5, resetsAt: null },
      { name: "5h", usedPercent: 29, resetsAt: 1_798_890_000_000 },
      { name: "7d", usedPercent: 9, resetsAt: null },
    ],
  ),
  limitsOf(
    "of an early release",
    [{ primary: { used_percent: 3, window_minutes: 299, resets_in_seconds: 60 }, secondary: { used_percent: 4 } }],
    [
      { name: "5h", usedPercent: 3, resetsAt: Date.parse("2027-01-02T09:01:00Z") },
      { name: "secondary", usedPercent: 4, resetsAt: null },
    ],
  ),
];
