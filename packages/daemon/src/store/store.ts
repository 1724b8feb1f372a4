import type { Database } from "@shepherd/archive/store/open-database";
import { compact, type InTransaction, prepareTransaction } from "@shepherd/archive/store/sqlite";
import { AgentStore } from "./agent-store.ts";
import { EventStore } from "./event-store.ts";
import { noteWithout, recordWithout, summaryWithout } from "./forget.ts";
import { InboxStore } from "./inbox-store.ts";
import { OutcomeStore } from "./outcome-store.ts";
import { Settings } from "./settings.ts";
import { SpanStore } from "./span-store.ts";
import type { Span } from "./state-schema.ts";

/** The tables of `state.db`. */
export class Store {
  readonly agents: AgentStore;
  readonly spans: SpanStore;
  readonly outcomes: OutcomeStore;
  readonly events: EventStore;
  readonly inboxes: InboxStore;
  readonly settings: Settings;
  readonly transaction: InTransaction;
  readonly #db: Database;

  constructor(db: Database, now: number) {
    this.#db = db;
    this.agents = new AgentStore(db);
    this.spans = new SpanStore(db);
    this.outcomes = new OutcomeStore(db, now);
    this.events = new EventStore(db, now);
    this.inboxes = new InboxStore(db);
    this.settings = new Settings(db);
    this.transaction = prepareTransaction(db.$client);
  }

  /** The latest timestamp at which an earlier daemon was running. One that was killed could not note its end. */
  watchedUntil(): number | null {
    return Math.max(this.settings.get("watchedAt") ?? 0, this.events.lastRecordedAt() ?? 0) || null;
  }

  /** Deletes the agents that ended, and the outcomes and events that were stored, before this time. */
  expire(before: number): void {
    this.transaction(() => {
      const deleted = [this.agents.deleteEndedBefore(before), this.outcomes.deleteBefore(before)];
      this.events.deleteBefore(before);
      this.spans.clearCache();
      // This is stored so that the text is erased at the next run if a crash or a full disk prevents it now.
      if (deleted.includes(true)) this.settings.set("needsCompaction", true);
    });
    this.#compactIfNeeded();
  }

  /** Erases these spans, and what their agents' records and outcomes quote of them. */
  forget(spans: Span[]): void {
    this.transaction(() => {
      for (const span of spans) {
        const record = this.agents.find(span.agentId);
        if (record) this.agents.save(recordWithout(record, span));
        for (const outcome of this.outcomes.allOf(span.agentId)) {
          this.outcomes.replace({ ...noteWithout(outcome, span), agent: summaryWithout(outcome.agent, span) });
        }
        this.spans.delete(span);
        this.settings.set("needsCompaction", true);
      }
    });
    this.#compactIfNeeded();
  }

  #compactIfNeeded(): void {
    if (!this.settings.get("needsCompaction")) return;
    compact(this.#db.$client);
    this.settings.set("needsCompaction", false);
  }
}
