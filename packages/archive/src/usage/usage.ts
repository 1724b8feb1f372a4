import type { Usage, UsageGrouping, UsageReport } from "@shepherd/protocol";
import type { PricedTotal } from "../store/costs.ts";
import type { IndexStore } from "../store/index-store.ts";
import { Spending } from "../store/spending.ts";
import { Days } from "./days.ts";
import { type PricedConversation, PricedHistory, rootOf } from "./priced-history.ts";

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
  async report(request: ReportRequest): Promise<UsageReport> {
    const { by, from = 0, to, folder, kind } = request;
    const conversations = await this.#history.current();
    const keyOf = this.#keys(request);
    const below = folder?.replace(/\/?$/, "/") ?? "";
    const rows = new Map<string, Spending>();
    const whole = new Spending();
    const unpriced = new Set<string>();
    for (const conversation of conversations) {
      if (kind && conversation.account.kind !== kind) continue;
      if (folder && !`${folderOf(conversation)}/`.startsWith(below)) continue;
      for (const total of this.#store.costs.between(conversation.totals, from, to)) {
        const key = keyOf(conversation, total);
        (rows.get(key) ?? rows.set(key, new Spending()).get(key))?.add(total);
        whole.add(total);
        if (!total.costSource) unpriced.add(total.model || UNKNOWN);
      }
    }
    const listed = Array.from(rows, ([key, spending]) => ({ key, ...figuresOf(spending) }));
    return {
      rows: listed.sort(by === "day" ? byKey : byCost),
      total: figuresOf(whole),
      unpricedModels: [...unpriced].sort(),
    };
  }

  #keys({ by, timeZone }: ReportRequest): (conversation: PricedConversation, total: PricedTotal) => string {
    switch (by) {
      case "day": {
        const days = this.#days && this.#days.timeZone === timeZone ? this.#days : new Days(timeZone);
        this.#days = days;
        return (_, { minAt }) => days.of(minAt);
      }
      case "model":
        return (_, { model }) => model || UNKNOWN;
      case "agent":
        return ({ account }) => account.kind;
      case "folder":
        return folderOf;
      case "conversation":
        return (conversation) => rootOf(conversation).account.id;
    }
  }
}

/** A subagent's work belongs to the project that it was started for, even if it ran in a folder of its own. */
function folderOf(conversation: PricedConversation): string {
  return rootOf(conversation).account.cwd ?? UNKNOWN;
}

function figuresOf(spending: Spending): UsageReport["total"] {
  return Object.assign(spending.figures, { unpricedTokens: spending.unpricedTokens });
}

type Row = UsageReport["rows"][number];

function byKey(one: Row, other: Row): number {
  return one.key < other.key ? -1 : 1;
}

function byCost(one: Row, other: Row): number {
  return (other.costUsd ?? 0) - (one.costUsd ?? 0) || other.totalTokens - one.totalTokens || byKey(one, other);
}
