import { crc32 } from "node:zlib";
import { ShepherdError } from "@shepherd/base/errors";
import { RELEASE } from "@shepherd/base/release";
import type { FollowedConversation } from "../ingest/followed-conversation.ts";
import type { Ingest } from "../ingest/ingest.ts";
import type { Retention } from "../retention.ts";
import type { IndexStore } from "../store/index-store.ts";
import type { Unreadable } from "./folder-survey.ts";
import type { DiscoveredLog } from "./root.ts";

/** A stamp that is lost in a crash costs only a look at its log's checkpoint, so stamps are stored in groups. */
const STAMPS_PER_WRITE = 64;
/** For progress, a conversation in a database counts as this many bytes. */
const GUESSED_BYTES = 64 * 1024;
/** Another release may read a log differently, which only its reader can tell. */
const READER = crc32(RELEASE).toString(36);

const stampOf = ({ version, file, isSuperseded, location, titleStamp = "" }: DiscoveredLog) =>
  `${READER} ${crc32(location.path + titleStamp).toString(36)} ${version?.stamp ?? file.stamp}${isSuperseded ? " superseded" : ""}`;
const timeOf = ({ version, file, isSuperseded }: DiscoveredLog) =>
  isSuperseded ? 0 : (version?.updatedAt ?? file.modifiedAt);
const sizeOf = ({ version, file }: DiscoveredLog) => (version ? GUESSED_BYTES : file.size);

export interface BackfillParts {
  store: IndexStore;
  ingest: Ingest;
  retention: Retention;
  /** Aborted when the archive closes. */
  signal: AbortSignal;
}

/** Why a log that has just been read counts as unreadable, if it does. */
function faultOf({ isForgotten, error, summary, lastSeq, location }: FollowedConversation): string | null {
  if (isForgotten) return null;
  const isGarbage = lastSeq === 0 && (summary?.skipped.damaged ?? 0) > 0;
  return error ?? (isGarbage ? `${location.path} holds no record that can be read.` : null);
}

/** Reads discovered logs into the index one at a time, newest first, and remembers what each looked like then. */
export class Backfill {
  /** By conversation id. */
  readonly unreadable = new Map<string, Unreadable>();
  readonly #store: IndexStore;
  readonly #ingest: Ingest;
  readonly #retention: Retention;
  readonly #signal: AbortSignal;
  /** The stamp of each log that has been read, or is waiting to be. */
  readonly #stamps: Map<string, string>;
  readonly #unsaved = new Map<string, string>();
  /** Superseded logs that have been read, and whose text is still stored. */
  #superseded: string[] = [];
  /** The newest is last. */
  #waiting: { log: DiscoveredLog; bytes: number }[] = [];
  #reading: { id: string; bytes: number } | undefined;
  #bytes = { done: 0, total: 0 };
  #running: Promise<void> | undefined;

  constructor({ store, ingest, retention, signal }: BackfillParts) {
    this.#retention = retention;
    this.#store = store;
    this.#ingest = ingest;
    this.#signal = signal;
    this.#stamps = store.discovery.stamps();
  }

  /** In bytes. Null when nothing is left to read. */
  get progress(): { done: number; total: number } | null {
    if (!this.#reading && this.#waiting.length === 0) return null;
    const { id = "", bytes = 0 } = this.#reading ?? {};
    const part = this.#ingest.find(id)?.indexing;
    const done = this.#bytes.done + (part ? Math.floor(bytes * Math.min(part.done / (part.total || 1), 1)) : 0);
    return { done, total: this.#bytes.total };
  }

  /** The conversations whose logs have been seen. */
  get ids(): Iterable<string> {
    return this.#stamps.keys();
  }

  /** Takes in those of the logs that differ from when they were last read. */
  add(logs: Iterable<DiscoveredLog>): void {
    const before = this.#waiting.length;
    for (const log of logs) {
      const stamp = stampOf(log);
      if (this.#stamps.get(log.id) === stamp) continue;
      this.#stamps.set(log.id, stamp);
      this.#waiting.push({ log, bytes: sizeOf(log) });
      this.#bytes.total += sizeOf(log);
    }
    if (this.#waiting.length > before) this.#waiting.sort((a, b) => timeOf(a.log) - timeOf(b.log));
  }

  /** Forgets logs that are gone, and erases the text that was kept only for their sake. */
  remove(ids: string[]): void {
    for (const id of ids) for (const map of [this.#stamps, this.#unsaved, this.unreadable]) map.delete(id);
    this.#retention.noteLogsGone(ids);
    this.#store.discovery.removeLogs(ids);
  }

  /** Resolves once all that was added has been read. If the index cannot be written it rejects, and can be run again. */
  run(): Promise<void> {
    this.#running ??= this.#readAll().finally(() => {
      this.#running = undefined;
    });
    return this.#running;
  }

  async #readAll(): Promise<void> {
    const { discovery } = this.#store;
    while (this.#waiting.length > 0 && !this.#signal.aborted) {
      await this.#store.whenUnlocked(() => discovery.setUnfinished(true));
      for (let count = 0; count < STAMPS_PER_WRITE && !this.#signal.aborted; count++) await this.#readNext();
      await this.#store.whenUnlocked(() => this.#save());
    }
    this.#bytes = { done: 0, total: 0 };
    if (!this.#signal.aborted) await this.#store.whenUnlocked(() => discovery.setUnfinished(false));
    // More may have been added during that wait.
    if (this.#waiting.length > 0 && !this.#signal.aborted) await this.#readAll();
  }

  #save(): void {
    const { discovery, catalog } = this.#store;
    discovery.putLogs(this.#unsaved);
    this.#unsaved.clear();
    if (this.#superseded.length === 0) return;
    this.#retention.noteLogsGone(this.#superseded);
    // Those that a pane has had must still expire, which no discovered log does.
    discovery.removeLogs(this.#superseded.filter((id) => catalog.find(id)));
    this.#superseded = [];
  }

  async #readNext(): Promise<void> {
    const next = this.#waiting.pop();
    if (!next) return;
    const { id, location } = next.log;
    const stamp = stampOf(next.log);
    this.#reading = { id, bytes: next.bytes };
    const conversation = await this.#ingest.readForHistory(location);
    const { storageError } = conversation;
    this.#reading = undefined;
    if (storageError || this.#signal.aborted) {
      this.#waiting.push(next);
      if (storageError) throw new ShepherdError("storage_failed", storageError);
      return;
    }
    this.#bytes.done += next.bytes;
    if (!this.#stamps.has(id)) return;
    // A log that has only been moved gives no batch, with which its new path would be stored.
    const { catalog } = this.#store;
    const hasMoved = (catalog.find(id)?.location ?? location).path !== location.path;
    if (hasMoved) await this.#store.whenUnlocked(() => catalog.move(id, location));
    if (next.log.isSuperseded) this.#superseded.push(id);
    const why = faultOf(conversation);
    if (why) this.unreadable.set(id, { path: location.path, error: why });
    else this.unreadable.delete(id);
    // With no stamp, the next daemon tries it again.
    this.#unsaved.set(id, why ? "" : stamp);
  }
}
