import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { attempt } from "@shepherd/base/attempt";
import type { Batch, LogLocation, LogReader, LogSummary, MessageStore } from "../model.ts";
import { ConversationBuilder } from "../shared/reduce/builder.ts";
import { Checkpoint } from "../shared/reduce/checkpoint.ts";
import { freshState, type State, summarise } from "../shared/reduce/state.ts";
import { Connection, isBusy } from "../shared/sqlite/connection.ts";
import { type FileFacts, inspect, unreadable } from "../shared/tail/files.ts";
import { readRow, readSession, readStop, readUsage, stopOfTurn } from "./reduce.ts";
import { SessionRows } from "./source.ts";
import type { HermesState } from "./state.ts";
import { stopsIn } from "./stops.ts";

interface Saved {
  state: State<HermesState>;
  /** The last row taken in. */
  rowId: number;
  /** How often the person had undone a turn by then. */
  rewinds: number;
  /** A checksum of the session's own row, as it was last read. */
  session: number | null;
}

const fresh = (): Saved => ({
  state: freshState({ summaryAt: 0, isPastCopies: false, requests: 0, isOutOfSteps: false }),
  rowId: 0,
  rewinds: 0,
  session: null,
});

/** Follows one session. Its rows are only added to, but for an undo, after which it is read again. */
export class HermesReader implements LogReader {
  readonly files: [database: string, writeAheadLog: string, errors: string, progress: string];
  readonly #sessionId: string;
  readonly #lastRows: number;
  readonly #checkpoint: Checkpoint<Saved>;
  #connection: Connection | undefined;
  /** The version of its files when they last had nothing more to give. */
  #stampAtEnd: string | undefined;

  /** With `lastRows`, only the end of the session is read. */
  constructor({ path, sessionId }: LogLocation, checkpoint: string | null, lastRows = Number.POSITIVE_INFINITY) {
    this.files = [path, `${path}-wal`, `${dirname(path)}/logs/errors.log`, `${dirname(path)}/logs/agent.log`];
    this.#sessionId = sessionId ?? "";
    this.#lastRows = lastRows;
    this.#checkpoint = new Checkpoint("hermes 4", checkpoint, fresh);
    this.#connection = Connection.acquire(path);
  }

  get summary(): LogSummary {
    return summarise(this.#checkpoint.saved.state);
  }

  checkpoint(): string {
    return this.#checkpoint.serialize();
  }

  close(): void {
    this.#connection?.release();
    this.#connection = undefined;
  }

  async next(maxBytes: number): Promise<Batch | null> {
    const connection = this.#connection;
    try {
      const version = await connection?.version();
      const logs = this.files.slice(2).flatMap((path) => attempt(() => inspect(path)) ?? []);
      const stamp = `${version} ${logs.map(({ stamp }) => stamp)}`;
      if (!connection || !version || stamp === this.#stampAtEnd) return null;
      const batch = connection.transaction(() =>
        this.#read(new SessionRows(connection, this.#sessionId), logs, maxBytes),
      );
      if (batch === null) this.#stampAtEnd = stamp;
      return batch ?? null;
    } catch (error) {
      if (isBusy(error)) return null;
      throw unreadable(this.files[0], error);
    }
  }

  #read(source: SessionRows, logs: FileFacts[], maxBytes: number): Batch | null {
    const { saved, isOutdated } = this.#checkpoint;
    const session = source.session(saved.session === null);
    if (!session) return null;
    const rewinds = session.rewind_count ?? 0;
    if (isOutdated || (saved.rowId > 0 && (rewinds !== saved.rewinds || !source.has(saved.rowId)))) {
      return { bytes: 0, progress: { done: 0, total: 1 }, apply: (store) => this.#checkpoint.restart(store) };
    }

    const { state } = saved;
    const ids = source.idsAfter(saved.rowId).slice(-this.#lastRows);
    const parentId = session.isSubagent || state.own.isPastCopies ? null : (session.parent_session_id ?? null);
    const rows = source.read(ids, maxBytes, state.own.summaryAt, parentId);
    const isAtEnd = rows.length === ids.length;
    const stops = rows.length > 0 || state.turn.open ? stopsIn(logs, this.#sessionId) : [];
    const checksum = crc32(JSON.stringify({ ...session, cwd: state.facts.cwd ?? session.cwd }));
    if (rows.length === 0 && checksum === saved.session && !stopOfTurn(state, stops)) return null;

    const apply = (store: MessageStore) => {
      const hermes = new ConversationBuilder(state, store);
      readSession(hermes, session);
      for (const row of rows) readRow(hermes, row, stops);
      if (isAtEnd) {
        readStop(hermes, stops);
        readUsage(hermes, session);
      }
      Object.assign(saved, { rowId: rows.at(-1)?.id ?? saved.rowId, rewinds, session: checksum });
    };
    const bytes = rows.reduce((sum, row) => sum + row.bytes, 0);
    return {
      bytes,
      progress: isAtEnd ? null : { done: bytes, total: Math.ceil((bytes * ids.length) / rows.length) },
      apply,
    };
  }
}
