import { testFolder } from "@shepherd/simulator/testing";
import { pino } from "pino";
import { ModelTable } from "../../src/prices/model-table.ts";
import { IndexStore } from "../../src/store/index-store.ts";
import { openDatabase } from "../../src/store/open-database.ts";
import { UsageQueries } from "../../src/usage/usage.ts";

export const NOON = Date.UTC(2027, 0, 2, 12);
export const MINUTE = 60_000;

/** A token of output costs a cent, or three in a request whose prompt is longer than 1,000 tokens. */
const MODELS = {
  known: {
    cost: { input: 0, output: 10_000, tiers: [{ inputTokensAbove: 1000, input: 0, output: 30_000 }] },
    contextWindow: 5000,
  },
};

const REPLY = {
  ...{
    after: 1,
    at: NOON,
    inherited: false,
    relayed: false,
    provider: null,
    model: "known",
    tier: null,
    costUsd: null,
  },
  ...{ inputTokens: 10, outputTokens: 100, cacheReadTokens: 0, cacheWriteTokens: 0, cacheWrite1hTokens: 0 },
};

/** A real `index.db`, to which replies are written as a reader would write them. */
export class UsageIndex {
  database = openDatabase(testFolder(), "index", pino({ enabled: false }));
  store = new IndexStore(this.database, new ModelTable(MODELS));
  usage = new UsageQueries(this.store);

  /** The conversation's id is also its session's. `facts` go into its summary. */
  write(id, replies, facts = {}) {
    const summary = { sessionId: id, cwd: "/app", title: null, gitBranch: null, model: "known", usage: null, ...facts };
    const apply = (store) => {
      const at = Math.max(0, ...replies.map(({ at = NOON }) => at));
      store.append({
        seq: 100,
        previous: 0,
        role: "user",
        text: "Go",
        at,
        toolName: null,
        input: null,
        isError: false,
      });
      for (const reply of replies) store.putReply({ ...REPLY, ...reply });
    };
    const reader = { summary, checkpoint: () => "" };
    const row = this.store.catalog.find(id);
    const batch = { apply, progress: null };
    this.store.commit({ id, location: { kind: facts.kind ?? "test" }, row, reader, batch, now: 0, isFollowed: true });
  }

  forget(id) {
    const row = this.store.catalog.find(id);
    if (row) this.store.catalog.remove(row.number);
  }

  /** Each row's cost, by its key. */
  async costs(request) {
    const { rows } = await this.usage.report(request);
    return Object.fromEntries(rows.map(({ key, costUsd }) => [key, costUsd]));
  }

  [Symbol.dispose]() {
    this.database.$client.close();
  }
}
