import { setImmediate as nextTick } from "node:timers/promises";
import type { Account, PricedTotal } from "../store/costs.ts";
import type { IndexStore } from "../store/index-store.ts";
import { Spending } from "../store/spending.ts";
import type { Days } from "./days.ts";

/** Few enough that loading them holds up the daemon for a few milliseconds only. */
const LOADS_PER_TICK = 100;

/** What a conversation used of one model between two times. */
export class ModelSum extends Spending {
  model = "";
  minAt = Number.POSITIVE_INFINITY;
  maxAt = 0;
}

/** One sum for each model or, given `days`, for each model and day. */
function sumsOf(totals: PricedTotal[], days?: Days): ModelSum[] {
  const sums = new Map<string, ModelSum>();
  for (const total of totals) {
    const key = `${days?.of(total.minAt)} ${total.model}`;
    const sum = sums.get(key) ?? new ModelSum();
    sums.set(key, sum);
    sum.add(total);
    sum.model = total.model;
    sum.minAt = Math.min(sum.minAt, total.minAt);
    sum.maxAt = Math.max(sum.maxAt, total.maxAt);
  }
  return [...sums.values()];
}

export interface PricedConversation {
  account: Account;
  /** Without the replies that count in another log. */
  sums: ModelSum[];
  /** The conversation in whose row of a report it counts: the one that a person had, if this is a subagent of that. */
  owner: Account;
}

const sessionOf = ({ kind }: Account, sessionId: string | null) => sessionId && `${kind} ${sessionId}`;

/** What every conversation has used, held in memory from the first report on. Only what has changed is read again. */
export class PricedHistory {
  readonly #store: IndexStore;
  readonly #conversations = new Map<number, PricedConversation>();
  #isStarted = false;
  #areOwnersKnown = false;

  constructor(store: IndexStore) {
    this.#store = store;
  }

  async current(): Promise<Iterable<PricedConversation>> {
    const { changed } = this.#store.tables.replies;
    if (!this.#isStarted) for (const number of this.#store.costs.allNumbers()) changed.add(number);
    this.#isStarted = true;
    let loads = 0;
    for (const number of changed) {
      this.#load(number);
      changed.delete(number);
      if (++loads % LOADS_PER_TICK === 0) await nextTick();
    }
    if (!this.#areOwnersKnown) this.#findOwners();
    return this.#conversations.values();
  }

  /**
   * A conversation's sums from one time up to another, each within one of `days` if those are given. The store is read
   * only where such a border runs through a sum.
   */
  sumsIn(conversation: PricedConversation, from: number, to: number, days?: Days): ModelSum[] {
    const { account, sums } = conversation;
    const isInside = ({ minAt, maxAt }: ModelSum) => minAt >= from && maxAt < to;
    const touched = sums.every(isInside) ? sums : sums.filter(({ minAt, maxAt }) => maxAt >= from && minAt < to);
    if (days && touched.some(({ minAt, maxAt }) => days.of(minAt) !== days.of(maxAt))) {
      conversation.sums = sumsOf(this.#totalsOf(account), days);
      return this.sumsIn(conversation, from, to, days);
    }
    if (touched === sums || touched.every(isInside)) return touched;
    return sumsOf(this.#store.costs.between(this.#totalsOf(account), from, to), days);
  }

  #totalsOf(account: Account): PricedTotal[] {
    return this.#store.costs.totalsOf(account).filter(({ isCopy }) => !isCopy);
  }

  #load(number: number): void {
    const { costs, tables } = this.#store;
    const known = this.#conversations.get(number);
    const account = costs.account(number);
    if (account) {
      this.#conversations.set(number, {
        account,
        sums: sumsOf(this.#totalsOf(account)),
        owner: known?.owner ?? account,
      });
    } else {
      this.#conversations.delete(number);
    }
    const links = ["sessionId", "parentSessionId", "cwd"] as const;
    if (links.some((link) => account?.[link] !== known?.account[link])) this.#areOwnersKnown = false;
    // A parent's share of its stated cost depends on what its subagents used.
    const changed = account ?? known?.account;
    for (const parent of changed ? costs.parentsOf(changed) : []) {
      if (parent.statedCost && parent.parentRelation !== "subagent") tables.replies.changed.add(parent.number);
    }
  }

  /** Logs with one session id are one conversation, which the latest of them stands for. */
  #findOwners(): void {
    const latest = new Map<string | null, Account>();
    for (const { account } of this.#conversations.values()) {
      const session = sessionOf(account, account.sessionId);
      if (session && (account.updatedAt ?? 0) >= (latest.get(session)?.updatedAt ?? 0)) latest.set(session, account);
    }
    for (const conversation of this.#conversations.values()) {
      const { account } = conversation;
      // The set ends the walk even if damaged logs name each other as parents.
      const line = new Set([latest.get(sessionOf(account, account.sessionId)) ?? account]);
      for (const member of line) {
        conversation.owner = member;
        const parent = member.parentRelation === "subagent" && latest.get(sessionOf(member, member.parentSessionId));
        if (parent) line.add(parent);
      }
    }
    this.#areOwnersKnown = true;
  }
}
