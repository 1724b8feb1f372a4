import type { LoggedUsage, LogSummary } from "@shepherd/agents/model";
import type { Usage } from "@shepherd/protocol";
import { and, eq } from "drizzle-orm";
import { costOf, ratesFor } from "../prices/model.ts";
import type { ModelTable } from "../prices/model-table.ts";
import { conversations } from "./index-schema.ts";
import type { Database } from "./open-database.ts";
import type { Replies, Total } from "./replies.ts";
import { baseOf } from "./row-ids.ts";
import { Spending, tokensIn } from "./spending.ts";
import { param } from "./statements.ts";

/** A total with its price. `costSource` is null, and `costUsd` 0, where neither the log nor the table has one. */
export type PricedTotal = Total & Pick<Usage, "costSource">;

/** What it takes to price a conversation and to place it in a report. */
export type Account = NonNullable<ReturnType<ReturnType<typeof prepareAll>["byNumber"]["get"]>>;

function prepareAll(db: Database) {
  const { number, id, kind, sessionId, parentSessionId, parentRelation, cwd, updatedAt, statedCost } = conversations;
  const select = () =>
    db
      .select({ number, id, kind, sessionId, parentSessionId, parentRelation, cwd, updatedAt, statedCost })
      .from(conversations);
  const isChild = and(eq(parentSessionId, param("sessionId")), eq(kind, param("kind")), eq(parentRelation, "subagent"));
  return {
    numbers: db.select({ number }).from(conversations).prepare(),
    byNumber: select()
      .where(eq(number, param("number")))
      .prepare(),
    byId: select()
      .where(eq(id, param("id")))
      .prepare(),
    bySession: select()
      .where(and(eq(sessionId, param("sessionId")), eq(kind, param("kind"))))
      .prepare(),
    children: select().where(isChild).prepare(),
  };
}

/** Prices stored usage. No price is stored, so a new table or config holds for the past too. */
export class Costs {
  readonly #statements: ReturnType<typeof prepareAll>;
  readonly #replies: Replies;
  readonly #models: ModelTable;

  constructor(db: Database, replies: Replies, models: ModelTable) {
    this.#statements = prepareAll(db);
    this.#replies = replies;
    this.#models = models;
  }

  allNumbers(): number[] {
    return this.#statements.numbers.all().map(({ number }) => number);
  }

  account(conversation: number | string): Account | undefined {
    const { byId, byNumber } = this.#statements;
    return typeof conversation === "string" ? byId.get({ id: conversation }) : byNumber.get({ number: conversation });
  }

  /** The logs of the conversation that started this subagent. */
  parentsOf({ kind, parentSessionId: sessionId, parentRelation }: Account): Account[] {
    return parentRelation === "subagent" ? this.#statements.bySession.all({ kind, sessionId }) : [];
  }

  /** Its subagents, and theirs. */
  subagentsOf(account: Account): Account[] {
    const family = new Map([[account.number, account]]);
    for (const member of family.values()) {
      for (const child of this.#statements.children.all(member)) family.set(child.number, child);
    }
    return [...family.values()].slice(1);
  }

  /**
   * A conversation's own totals. A cost that its log states for the whole of it covers its subagents too, so what they
   * leave of that cost is shared among its own replies.
   */
  totalsOf(account: Account): PricedTotal[] {
    const { number, statedCost: stated } = account;
    const totals = this.#estimate(number).filter(({ relayed, isCopy }) => !(relayed && isCopy));
    if (!stated) return totals;
    const delegated = this.subagentsOf(account).flatMap((subagent) => this.#estimate(subagent.number));
    const counted = this.between(delegated, 0, stated.at + 1).filter(({ isCopy }) => !isCopy);
    const left = Math.max(stated.usd - Spending.of(counted).costUsd, 0);
    return [...share(left, this.between(totals, 0, stated.at + 1)), ...this.between(totals, stated.at + 1)];
  }

  /** The part of the totals from one time up to, but without, another. */
  between(totals: PricedTotal[], from: number, to = Number.POSITIVE_INFINITY): PricedTotal[] {
    const inside: PricedTotal[] = [];
    for (const total of totals) {
      if (total.minAt >= from && total.maxAt < to) inside.push(total);
      else if (total.maxAt >= from && total.minAt < to) {
        for (const part of this.#split(total)) if (part.minAt >= from && part.minAt < to) inside.push(part);
      }
    }
    return inside;
  }

  /** The sum of a conversation's stored replies up to this time. Null if there is none. */
  tokensOf(conversation: number, time = Number.POSITIVE_INFINITY): LoggedUsage | null {
    const { costSource: _, ...sums } = Spending.of(this.between(this.#own(conversation), 0, time + 1)).figures;
    return sums.totalTokens > 0 ? { ...sums, costUsd: null, contextTokens: null, contextWindow: null } : null;
  }

  /**
   * A summary's usage with its cost and its window. The summary is that of the conversation up to `lastSeq`. Without a
   * conversation, as for the preview of a long log, nothing is estimated.
   */
  usageOf(summary: LogSummary, conversation: number | undefined, lastSeq: number): Usage | null {
    const { usage, statedCost: stated } = summary;
    if (!usage) return null;
    const lastId = baseOf(conversation ?? 0) + lastSeq;
    const totals = (conversation === undefined ? [] : this.#own(conversation))
      .flatMap((total) => (total.minId <= lastId && total.maxId > lastId ? this.#split(total) : total))
      .filter(({ maxId }) => maxId <= lastId);
    const spending = Spending.of(stated ? this.between(totals, stated.at + 1) : totals);
    if (stated) spending.addCost(stated.usd, "log");
    const provider = totals.findLast(({ model }) => model === summary.model)?.provider ?? "";
    const contextWindow =
      usage.contextWindow ?? this.#models.windowOf(provider, summary.model ?? "", usage.contextTokens ?? 0);
    const { costUsd, costSource } = spending.figures;
    const replies = totals.reduce((sum, total) => sum + total.replies, 0);
    return { ...usage, replies, contextWindow, costUsd, costSource };
  }

  #own(conversation: number): PricedTotal[] {
    return this.#estimate(conversation).filter(({ relayed }) => !relayed);
  }

  #estimate(conversation: number): PricedTotal[] {
    return this.#replies.totals(conversation).flatMap((total) => this.#price(total));
  }

  #price(total: Total): PricedTotal | PricedTotal[] {
    if (total.hasCost) return { ...total, costSource: "log" };
    const pricing = this.#models.pricingOf(total);
    if (!pricing) return { ...total, costUsd: 0, costSource: null };
    const rates = ratesFor(pricing.prices, total.minPrompt);
    if (rates !== ratesFor(pricing.prices, total.maxPrompt)) return this.#pricedParts(total);
    return { ...total, costUsd: costOf(total, rates) * pricing.factor, costSource: "estimate" };
  }

  #pricedParts(total: Total): PricedTotal[] {
    return this.#replies.partsOf(total).flatMap((part) => this.#price(part));
  }

  #split(total: PricedTotal): PricedTotal[] {
    const parts = this.#pricedParts(total);
    return total.costSource === "log" && !total.hasCost ? share(total.costUsd, parts) : parts;
  }
}

/** Divides a stated cost in proportion to the estimates, or to the tokens if a model has no price. */
function share(usd: number, totals: PricedTotal[]): PricedTotal[] {
  const isPriced = totals.every(({ costUsd }) => costUsd > 0);
  const weightOf = (total: PricedTotal) => (isPriced ? total.costUsd : tokensIn(total));
  const whole = totals.reduce((sum, total) => sum + weightOf(total), 0) || 1;
  return totals.map((total) => ({ ...total, costUsd: (usd * weightOf(total)) / whole, costSource: "log" }));
}
