import { type LogLocation, type LogSummary, logKey } from "@shepherd/agents";
import { OUTDATED } from "@shepherd/agents/shared/reduce/checkpoint";
import type { Clock } from "@shepherd/base/clock";
import { pluralize } from "@shepherd/base/quantities";
import type { Logger } from "pino";
import type { Places } from "./history/discoverer.ts";
import { History } from "./history/history.ts";
import type { FollowedConversation } from "./ingest/followed-conversation.ts";
import { Ingest } from "./ingest/ingest.ts";
import type { ModelOverrides } from "./prices/model.ts";
import { ModelTable } from "./prices/model-table.ts";
import { Retention } from "./retention.ts";
import { Search } from "./search/search.ts";
import { ConversationQueries } from "./store/conversation-queries.ts";
import { ConversationView } from "./store/conversation-view.ts";
import { EditedPaths } from "./store/edited-paths.ts";
import { Eraser } from "./store/eraser.ts";
import type { Health } from "./store/health.ts";
import { IndexStore } from "./store/index-store.ts";
import { Lineage } from "./store/lineage.ts";
import { type Database, deleteSetAside, openDatabase } from "./store/open-database.ts";
import type { Position } from "./store/position.ts";
import { type InTransaction, prepareTransaction } from "./store/sqlite.ts";
import { WorkQueries } from "./store/work-queries.ts";
import { UsageQueries } from "./usage/usage.ts";

export type { Messages } from "./ingest/log-end.ts";
export type { Range } from "./store/messages.ts";
export type { ConversationView, FollowedConversation };

export interface ArchiveOptions {
  home: string;
  logger: Logger;
  /** Hears of every failure to store. */
  health: Health;
  clock: Clock;
  /** Where history looks for logs. */
  places: Places;
  /** Corrections and additions to the table of models. */
  models?: ModelOverrides;
}

/** A conversation that someone needs kept. */
export interface Pin {
  location: LogLocation;
  /** How many messages it is known to have had. */
  messageCount: number;
}

/** Messages that a rebuilt index could not get back from their log. */
export interface Loss {
  id: string;
  location: LogLocation;
  lostMessages: number;
}

/** Every conversation that Shepherd has read, and the only way in to them. */
export class Archive {
  readonly search: Search;
  readonly conversations: ConversationQueries;
  readonly lineage: Lineage;
  readonly work: WorkQueries;
  readonly editedPaths: EditedPaths;
  readonly history: History;
  readonly usage: UsageQueries;
  readonly inOneRead: InTransaction;
  readonly #database: Database;
  readonly #store: IndexStore;
  readonly #writes;
  readonly #ingest: Ingest;
  readonly #home: string;
  readonly #retention: Retention;
  readonly #closing = new AbortController();
  #pins = new Map<string, Pin>();

  constructor({ home, logger, health, clock, places, models }: ArchiveOptions) {
    this.#database = openDatabase(home, "index", logger);
    try {
      this.#store = new IndexStore(this.#database, new ModelTable(models));
      this.conversations = new ConversationQueries(this.#database);
      this.lineage = new Lineage(this.#database, this.#store.tables.cache);
      this.work = new WorkQueries(this.#database, this.#store.tables.cache);
      this.editedPaths = new EditedPaths(this.#database);
      this.inOneRead = prepareTransaction(this.#database.$client);
      this.#writes = this.#database.$client.prepare<[], number>("select total_changes()").pluck();
    } catch (error) {
      this.#database.$client.close();
      throw error;
    }
    this.#ingest = new Ingest({
      store: this.#store,
      clock,
      health,
      logger,
      onCommit: (bytes) => this.search.changed(bytes),
    });
    this.search = new Search({ home, logger });
    this.usage = new UsageQueries(this.#store);
    this.#home = home;
    const parts = { store: this.#store, ingest: this.#ingest, health, clock, signal: this.#closing.signal };
    this.#retention = new Retention({
      ...parts,
      eraser: new Eraser(this.#database, this.#store, clock),
      search: this.search,
      isPinned: (id) => this.#pins.has(id),
    });
    this.history = new History({ ...parts, retention: this.#retention, places });
  }

  get status() {
    return this.#ingest.status;
  }

  /** Rises with every row that is written to the index or deleted from it. */
  get writes(): number {
    return this.#writes.get() ?? 0;
  }

  /** When this index was made. Whatever was stored before then has had to be read again. */
  get createdAt(): number {
    return this.#store.createdAt;
  }

  get losses(): Loss[] {
    return [...this.#pins.keys()].flatMap((id) => this.#lossOf(id) ?? []);
  }

  /** Keeps a conversation up with its log until each listener has been released. The listener hears of every change. */
  follow(location: LogLocation, listener: () => void): FollowedConversation {
    this.history.addRootOf(location);
    return this.#ingest.follow(location, listener);
  }

  /** What is known to be unstored, as on a full disk, is still read afterwards. */
  release(conversation: FollowedConversation, listener: () => void): void {
    this.#ingest.release(conversation, listener);
  }

  /** Checks the followed logs for which no file event can be expected, and the others in turn. */
  sweep(isWorking: (conversation: FollowedConversation) => boolean): void {
    this.#ingest.sweep(isWorking);
  }

  /** Looks often, for `ms`, for a log that is about to be created. */
  expect(conversation: FollowedConversation, ms: number): Promise<void> {
    return this.#ingest.expect(conversation, ms);
  }

  /** Resolves once every followed log has been read to its end, or has a preview standing in for it. */
  caughtUp(): Promise<void> {
    return this.#ingest.caughtUp();
  }

  /** Reads a log to its end, whether or not anyone follows it. */
  async catchUp(location: LogLocation): Promise<void> {
    await this.#ingest.catchUp(location);
  }

  /** A conversation as the index has it now, or had it at `position`. */
  view(location: LogLocation, position?: Position | null): ConversationView {
    const id = logKey(location);
    const followed = this.#ingest.find(id);
    if (followed && !position) return followed;
    const view = new ConversationView(this.#store, id, location, position);
    const loss = this.#lossOf(id);
    if (loss) {
      const count = view.isStored ? pluralize(loss.lostMessages, "message") : "its messages";
      view.error = `The index had to be rebuilt, and ${count} could not be read again from ${location.path}.`;
    }
    return view;
  }

  /** Like `view`, but first reads the log if the index lacks it or is still reading it. */
  async read(location: LogLocation, position?: Position | null): Promise<ConversationView> {
    const id = logKey(location);
    if (this.#store.catalog.find(id)?.isComplete && !this.#ingest.find(id)) return this.view(location, position);
    const { error, storageError } = await this.#ingest.catchUp(location);
    const view = this.view(location, position);
    if (!view.isStored) Object.assign(view, { error: error ?? view.error, storageError });
    return view;
  }

  /** Replaces the set of conversations that must not expire. Those that the index lacks, or has from an older format, are read from their logs. */
  pin(pins: Iterable<Pin>): void {
    this.#pins = new Map();
    for (const pin of pins) {
      const id = logKey(pin.location);
      if (this.#store.forgotten.has(id, pin.location)) continue;
      if (pin.messageCount >= (this.#pins.get(id)?.messageCount ?? 0)) this.#pins.set(id, pin);
    }
    for (const [id, { location }] of this.#pins) {
      const row = this.#store.catalog.find(id);
      // Format 1 stored no folders, edits or replies, and did not note in which accounts its logs lay.
      const isMigrated = row?.checkpoint === OUTDATED;
      if (isMigrated) this.history.addRootOf(location);
      if (isMigrated || !row?.isComplete) this.#ingest.backfill(location);
    }
  }

  /** Erases the text of the conversations that are not pinned, not in history and not followed since `before`. */
  async expire(before: number): Promise<void> {
    const run = this.#retention.expire(before);
    deleteSetAside(this.#home, before);
    await run;
  }

  /** What each conversation's reader has skipped. */
  skipped(): ({ kind: LogLocation["kind"] } & Pick<LogSummary, "version" | "skipped">)[] {
    return this.#store.catalog.summaries().flatMap(({ kind, summary }) => (summary ? { ...summary, kind } : []));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#ingest.close();
    await this.history.close();
    await this.#retention.close();
    await this.search.close();
    this.#database.$client.close();
  }

  #lossOf(id: string): Loss | undefined {
    const pin = this.#pins.get(id);
    if (!pin || this.#ingest.find(id)?.isCurrent === false) return undefined;
    const row = this.#store.catalog.find(id);
    const isWhole = (row?.counts.messages ?? 0) >= pin.messageCount;
    const lostMessages = isWhole ? 0 : pin.messageCount - (row ? this.#store.tables.messages.countAll(row.number) : 0);
    return lostMessages > 0 ? { id, location: pin.location, lostMessages } : undefined;
  }
}
