import type { Archive } from "@shepherd/archive/archive";
import { parseRef } from "@shepherd/archive/present/refs";
import type { Health } from "@shepherd/archive/store/health";
import type { Clock } from "@shepherd/base/clock";
import { excerpt } from "@shepherd/base/excerpt";
import { EXCERPT_CHARS } from "@shepherd/base/text";
import { workspaceOf } from "../../panes/location.ts";
import type { AgentRecord, StoredNote, StoredOutcome } from "../../store/records.ts";
import type { Span, StoredEvent } from "../../store/state-schema.ts";
import type { Store } from "../../store/store.ts";
import type { Commit, Write } from "../step/events.ts";

/** Whoever outcomes are for. Both methods are called inside the transaction that stores their cause. */
export interface Recipients {
  deliver(outcome: StoredOutcome, socketPath: string): void;
  /** The agent has gone on to another outcome or has ended, so its earlier blocks need no answer. */
  withdrawBlocks(agentId: string): void;
}

export interface CommitsParts {
  store: Store;
  archive: Archive;
  recipients: Recipients;
  health: Health;
  clock: Clock;
}

type News = Exclude<Write, { type: "saveAgent" | "saveSpan" }>;

function withOutcomes(record: AgentRecord, commit: Commit | undefined): AgentRecord {
  const { lastOutcome = record.summary.lastOutcome, pastOutcome = record.pastOutcome } = commit ?? {};
  return { ...record, pastOutcome, summary: { ...record.summary, lastOutcome } };
}

/**
 * Stores each step's writes in one transaction, so that an outcome and the tracker which says that it was given are
 * never apart. Writes that fail wait here for the next attempt. After a crash, the rules derive them again.
 */
export class Commits {
  readonly #parts: CommitsParts;
  // Only the latest version of a record or a span is kept, so that a full disk does not fill the memory too.
  readonly #records = new Map<string, AgentRecord>();
  readonly #spans = new Map<string, Span>();
  #news: News[] = [];

  constructor(parts: CommitsParts) {
    this.#parts = parts;
  }

  add(writes: Write[]): void {
    for (const write of writes) {
      if (write.type === "saveSpan") this.#spans.set(`${write.span.agentId} ${write.span.number}`, write.span);
      else if (write.type === "saveAgent") this.#records.set(write.record.summary.id, write.record);
      else this.#news.push(write);
    }
  }

  /** Null when there was nothing to store, or when it failed, which the daemon's health then shows. */
  flush(): { commits: Commit[]; hasEvents: boolean } | null {
    const { store, health } = this.#parts;
    if (this.#records.size + this.#spans.size + this.#news.length === 0) return null;
    try {
      const commits = store.transaction(() => this.#writeAll());
      const hasEvents = this.#news.length > 0;
      this.#records.clear();
      this.#spans.clear();
      this.#news = [];
      health.succeeded("state");
      return { commits, hasEvents };
    } catch (error) {
      health.failed("state", error);
      return null;
    }
  }

  #writeAll(): Commit[] {
    const { store, recipients } = this.#parts;
    const commits = new Map<string, Commit>();
    const records = new Map(this.#records);
    for (const news of this.#news) {
      const agentId = news.record.summary.id;
      const change = this.#writeNews(news, withOutcomes(news.record, commits.get(agentId)));
      if (change) commits.set(agentId, { agentId, ...commits.get(agentId), ...change });
      if (change && !this.#records.has(agentId)) records.set(agentId, news.record);
    }
    for (const [agentId, record] of records) {
      store.agents.save(withOutcomes(record, commits.get(agentId)));
      if (record.summary.endedAt === null) continue;
      recipients.withdrawBlocks(agentId);
      commits.set(agentId, { agentId });
    }
    for (const span of this.#spans.values()) store.spans.save(span);
    return [...commits.values()];
  }

  #writeNews(news: News, record: AgentRecord): Omit<Commit, "agentId"> | undefined {
    const { store, recipients, clock } = this.#parts;
    const { summary, socketPath } = record;
    const withAgent = (lastOutcome: StoredNote) => ({ ...lastOutcome, agent: { ...summary, lastOutcome } });
    if (news.type === "messages") {
      const { conversationId, after, through } = news;
      return void this.#addEvent(record, { outcomeId: null, conversationId, after, through });
    }
    if (news.type === "question") {
      if (summary.lastOutcome?.outcome !== "blocked") return undefined;
      const lastOutcome = { ...summary.lastOutcome, confirmed: true, text: excerpt(news.text, EXCERPT_CHARS) };
      store.outcomes.replace(withAgent(lastOutcome));
      return { lastOutcome };
    }
    const note = { id: store.outcomes.ids.next(), ...news.draft, text: this.#textOf(news) };
    if (news.type === "pastOutcome") return { pastOutcome: note };
    store.outcomes.add(withAgent(note), socketPath, clock.now());
    this.#addEvent(record, { outcomeId: note.id, conversationId: null, after: 0, through: 0 });
    recipients.withdrawBlocks(summary.id);
    recipients.deliver(withAgent(note), socketPath);
    return { lastOutcome: note };
  }

  #textOf({ draft, location }: Extract<News, { draft: unknown }>): string | null {
    const seq = parseRef(draft.ref ?? "")?.seq;
    const text = draft.text ?? (location && seq ? this.#parts.archive.view(location).entry(seq)?.text : null);
    return text ? excerpt(text, EXCERPT_CHARS) : null;
  }

  #addEvent(
    { socketPath, summary }: AgentRecord,
    content: Pick<StoredEvent, "outcomeId" | "conversationId" | "after" | "through">,
  ): void {
    const { store, clock } = this.#parts;
    store.events.add({ agentId: summary.id, ...workspaceOf(socketPath, summary), recordedAt: clock.now(), ...content });
  }
}
