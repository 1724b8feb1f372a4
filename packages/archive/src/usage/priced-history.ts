import { setImmediate as nextTick } from "node:timers/promises";
import type { Account, PricedTotal } from "../store/costs.ts";
import type { IndexStore } from "../store/index-store.ts";

/** Few enough that loading them holds up the daemon for a few milliseconds only. */
const LOADS_PER_TICK = 100;

export interface PricedConversation {
  account: Account;
  /** Without the replies that count in another log. */
  totals: PricedTotal[];
  /** The conversation that started this subagent, if it is stored. */
  parent: PricedConversation | undefined;
}

/** Every conversation's priced totals, held in memory from the first report on. Only what has changed is read again. */
export class PricedHistory {
  readonly #store: IndexStore;
  readonly #conversations = new Map<number, PricedConversation>();
  readonly #bySession = new Map<string, PricedConversation>();
  /** Subagents whose parents have not been seen yet, or have gone. */
  readonly #orphans = new Set<PricedConversation>();
  #isStarted = false;

  constructor(store: IndexStore) {
    this.#store = store;
  }

  async current(): Promise<Iterable<PricedConversation>> {
    const { changed } = this.#store.tables.replies;
    if (!this.#isStarted) for (const number of this.#store.costs.allNumbers()) changed.add(number);
    this.#isStarted = true;
    let loads = 0;
    for (const number of changed) {
      changed.delete(number);
      this.#load(number);
      if (++loads % LOADS_PER_TICK === 0) await nextTick();
    }
    if (loads > 0) for (const orphan of this.#orphans) this.#findParent(orphan);
    return this.#conversations.values();
  }

  #load(number: number): void {
    const { costs } = this.#store;
    const account = costs.account(number);
    const known = this.#conversations.get(number);
    if (known) this.#reloadParent(known);
    if (known && !account) this.#drop(known);
    if (!account) return;
    const totals = costs.totalsOf(account).filter(({ isCopy }) => !isCopy);
    const conversation = Object.assign(known ?? { parent: undefined }, { account, totals });
    this.#conversations.set(number, conversation);
    if (account.sessionId) this.#bySession.set(`${account.kind} ${account.sessionId}`, conversation);
    if (account.parentRelation !== "subagent" || conversation.parent) return;
    this.#findParent(conversation);
    this.#reloadParent(conversation);
  }

  /** A parent's share of its stated cost depends on what its subagents used. */
  #reloadParent({ parent }: PricedConversation): void {
    if (parent?.account.statedCost) this.#store.tables.replies.changed.add(parent.account.number);
  }

  #findParent(subagent: PricedConversation): void {
    const parent = this.#bySession.get(`${subagent.account.kind} ${subagent.account.parentSessionId}`);
    // Damaged logs could name each other as parents.
    if (!parent || rootOf(parent) === subagent) return void this.#orphans.add(subagent);
    subagent.parent = parent;
    this.#orphans.delete(subagent);
  }

  #drop(gone: PricedConversation): void {
    const session = `${gone.account.kind} ${gone.account.sessionId}`;
    this.#conversations.delete(gone.account.number);
    this.#orphans.delete(gone);
    if (this.#bySession.get(session) === gone) this.#bySession.delete(session);
    for (const conversation of this.#conversations.values()) {
      if (conversation.parent !== gone) continue;
      conversation.parent = undefined;
      this.#orphans.add(conversation);
    }
  }
}

/** The conversation that a person had, of which this one is a subagent at any depth, or this one itself. */
export function rootOf(conversation: PricedConversation): PricedConversation {
  return conversation.parent ? rootOf(conversation.parent) : conversation;
}
