import type { Usage, UsageGrouping, UsageReport } from "@shepherd/protocol";
import { spellingsOf } from "../store/conversation-queries.ts";
import type { IndexStore } from "../store/index-store.ts";
import { Spending, tokensIn } from "../store/spending.ts";
import { Days } from "./days.ts";
import { type ModelSum, type PricedConversation, PricedHistory } from "./priced-history.ts";

/** The key of a row for which the logs name no model or no folder. */
const UNKNOWN = "unknown";

/** Times are epoch milliseconds: `from` is included, and `to` is not. */
interface Period {
  from?: number | undefined;
  to?: number | undefined;
}

export interface ReportRequest extends Period {
  by: UsageGrouping;
  /** An absolute path, which stands for all folders below it too. */
  folder?: string | undefined;
  kind?: string | undefined;
  timeZone?: string | undefined;
  /** Only the latest days, or the dearest of other rows. */
  limit?: number | undefined;
}

/** Answers what was used and what it cost. */
export class UsageQueries {
  readonly #store: IndexStore;
  readonly #history: PricedHistory;
  #days: Days | undefined;

  constructor(store: IndexStore) {
    this.#store = store;
    this.#history = new PricedHistory(store);
  }

  /** All that one conversation's log holds, a past that it copied included. */
  of(id: string): Usage | null {
    const row = this.#store.catalog.find(id);
    return row?.summary ? this.#store.costs.usageOf(row.summary, row.number, row.lastSeq) : null;
  }

  /** What these conversations and their subagents newly used, each in its own period. Null if that is nothing. */
  during(parts: (Period & { id: string })[]): Usage | null {
    const { costs } = this.#store;
    const spending = new Spending();
    const countedTo = new Map<number, number>();
    for (const { id, from = 0, to = Infinity } of parts.toSorted((one, other) => (one.from ?? 0) - (other.from ?? 0))) {
      const account = costs.account(id);
      for (const member of account ? [account, ...costs.subagentsOf(account)] : []) {
        const start = Math.max(from, countedTo.get(member.number) ?? 0);
        countedTo.set(member.number, Math.max(start, to));
        const own = costs.totalsOf(member).filter(({ isCopy, inherited }) => !isCopy && !inherited);
        for (const total of costs.between(own, start, to)) spending.add(total);
      }
    }
    const { figures } = spending;
    return figures.totalTokens > 0 ? { ...figures, contextTokens: null, contextWindow: null } : null;
  }

  /** All of history, each reply once. Days come in order, and other rows dearest first. Its keys are not masked. */
  async report({ by, from = 0, to = Infinity, folder, kind, timeZone, limit }: ReportRequest): Promise<UsageReport> {
    const conversations = await this.#history.current();
    const days = by === "day" ? this.#daysOf(timeZone) : undefined;
    const below = folder && spellingsOf(folder).map((path) => `${path}/`);
    const rows = new Map<string, Row>();
    const unpriced = new Set<string>();
    for (const conversation of conversations) {
      if (kind && conversation.account.kind !== kind) continue;
      if (below && !below.some((path) => `${conversation.owner.cwd}/`.startsWith(path))) continue;
      for (const sum of this.#history.sumsIn(conversation, from, to, days)) {
        const key = by === "day" ? days?.of(sum.minAt) : KEYS[by](conversation, sum);
        rowOf(rows, key || UNKNOWN).add(sum);
        if (sum.unpricedTokens > 0) unpriced.add(sum.model || UNKNOWN);
      }
    }
    const all = [...rows.values()];
    const total = Spending.of(all);
    const shown = days ? all.sort(byKey).slice(-(limit ?? all.length)) : dearest(all, limit ?? all.length);
    return {
      rows: shown.map(rowView),
      total: { ...total.figures, unpricedTokens: total.unpricedTokens },
      unpricedModels: [...unpriced].sort(),
      omitted: all.length - shown.length,
    };
  }

  #daysOf(timeZone: string | undefined): Days {
    if (!this.#days || this.#days.timeZone !== timeZone) this.#days = new Days(timeZone);
    return this.#days;
  }
}

const KEYS: Record<
  Exclude<UsageGrouping, "day">,
  (conversation: PricedConversation, sum: ModelSum) => string | null
> = {
  model: (_, { model }) => model,
  agent: ({ account }) => account.kind,
  folder: ({ owner }) => owner.cwd,
  conversation: ({ owner }) => owner.id,
};

class Row extends Spending {
  key = "";
}

function rowOf(rows: Map<string, Row>, key: string): Row {
  let row = rows.get(key);
  if (!row) {
    row = new Row();
    row.key = key;
    rows.set(key, row);
  }
  return row;
}

/** Spelt out, since copying one object into another takes twice as long for 10,000 rows. */
function rowView(row: Row): UsageReport["rows"][number] {
  const { key, unpricedTokens } = row;
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, totalTokens, costUsd, costSource } =
    row.figures;
  return {
    key,
    inputTokens,
    outputTokens,
    cacheReadTokens,
    cacheWriteTokens,
    totalTokens,
    costUsd,
    costSource,
    unpricedTokens,
  };
}

/** Only the rows that can be among the first `limit` are sorted in full, since sorting bare numbers is much faster. */
function dearest(rows: Row[], limit: number): Row[] {
  const least = new Float64Array(rows.map(({ costUsd }) => costUsd)).sort().at(-limit) ?? 0;
  return rows
    .filter(({ costUsd }) => costUsd >= least)
    .sort(byCost)
    .slice(0, limit);
}

function byKey(one: Row, other: Row): number {
  return one.key < other.key ? -1 : 1;
}

function byCost(one: Row, other: Row): number {
  return other.costUsd - one.costUsd || tokensIn(other) - tokensIn(one) || byKey(one, other);
}
