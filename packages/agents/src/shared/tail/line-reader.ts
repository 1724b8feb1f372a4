import { crc32 } from "node:zlib";
import type { Batch, LogLocation, LogReader, LogSummary, MessageStore } from "../../model.ts";
import { ConversationBuilder } from "../reduce/builder.ts";
import { Checkpoint } from "../reduce/checkpoint.ts";
import { freshState, type State, summarise } from "../reduce/state.ts";
import { companionPaths, readCompanions } from "./companions.ts";
import { type FileFacts, inspect } from "./files.ts";
import { type Base, type LineFormat, lengthOf, reduceChunk } from "./line-format.ts";
import { Sidecar } from "./sidecar.ts";
import { type Chunk, type Cursor, firstLine, START, Tail } from "./tail.ts";

interface Saved<Own> {
  state: State<Own>;
  cursor: Cursor;
  /** The bases still to read, and the place in the first of them. Null until the header has been seen. */
  history: { bases: Base[]; cursor: Cursor } | null;
  /** The bytes of conversation before the file being read. */
  origin: number;
  /** The checksum of the line that was last taken from the sidecar. */
  sidecar?: number;
  /** The stamp of the companions that were last read. */
  companions?: string;
}

/** The first of a log's possible places that holds a file. */
export function findLog<Own>(format: LineFormat<Own>, path: string): FileFacts | undefined {
  for (const place of format.places?.(path) ?? [path]) {
    const file = inspect(place);
    if (file) return file;
  }
  return undefined;
}

/** Follows a line log: first the files that it continues, then its own lines, then its sidecar. */
export class LineReader<Own> implements LogReader {
  readonly #format: LineFormat<Own>;
  readonly #location: LogLocation;
  readonly #sidecar: Sidecar | undefined;
  readonly #tails: Record<"own" | "base", Tail>;
  readonly #checkpoint: Checkpoint<Saved<Own>>;
  #path: string;

  constructor(format: LineFormat<Own>, location: LogLocation, checkpoint: string | null) {
    this.#format = format;
    this.#location = location;
    this.#path = location.path;
    this.#tails = { own: new Tail(format.overwrittenBytes), base: new Tail() };
    const sidecarPath = format.sidecar?.path(location.path);
    if (format.sidecar && sidecarPath) this.#sidecar = Sidecar.at(sidecarPath, format.sidecar.sessionOf);
    this.#checkpoint = new Checkpoint(format.version, checkpoint, () => this.#fresh());
  }

  get files(): string[] {
    const companions = companionPaths(this.#format, this.#path);
    return [...new Set([this.#path, this.#location.path, this.#sidecar?.path ?? this.#path, ...companions])];
  }

  get summary(): LogSummary {
    return summarise(this.#checkpoint.saved.state);
  }

  checkpoint(): string {
    return this.#checkpoint.serialize();
  }

  close(): void {
    for (const tail of Object.values(this.#tails)) tail.close();
  }

  async next(maxBytes: number, spare?: Buffer): Promise<Batch | null> {
    const file = findLog(this.#format, this.#location.path);
    if (!file) return null;
    this.#path = file.path;
    if (this.#checkpoint.isOutdated) return this.#restart(file);

    const { saved } = this.#checkpoint;
    if (!saved.history && file.stamp !== saved.cursor.stampAtEnd) saved.history = await this.#findHistory(file);
    if (saved.history?.bases[0]) return this.#nextOfBase(saved.history, saved.history.bases[0], file, maxBytes);

    // They come first, since they may name the folder that the log's paths are relative to.
    const companions = readCompanions(this.#format, file.path, saved.companions);
    let chunk: Chunk | undefined;
    if (file.stamp !== saved.cursor.stampAtEnd) {
      chunk = await this.#tails.own.read(file, saved.cursor, maxBytes, spare);
      if (chunk.rewritten) return this.#restart(file);
    }
    await this.#sidecar?.update();
    const bytes = chunk ? chunk.cursor.offset - saved.cursor.offset : 0;
    if (bytes === 0 && !companions && this.#newSidecarLine() === undefined) {
      saved.cursor = chunk?.cursor ?? saved.cursor;
      return null;
    }
    const apply = (store: MessageStore) => {
      if (companions) {
        companions.apply(new ConversationBuilder(saved.state, store));
        saved.companions = companions.stamp;
      }
      this.#apply(store, chunk);
    };
    return { bytes, progress: chunk?.progress ?? null, apply };
  }

  #apply(store: MessageStore, chunk: Chunk | undefined): void {
    const { saved } = this.#checkpoint;
    const conversation = new ConversationBuilder(saved.state, store);
    if (chunk) {
      reduceChunk(this.#format, conversation, chunk, saved.origin);
      saved.cursor = chunk.cursor;
    }
    const line = this.#newSidecarLine();
    if (line !== undefined) {
      this.#format.sidecar?.reduce(conversation, line);
      saved.sidecar = crc32(line);
    }
    if (!chunk?.progress) this.#format.atEnd?.(conversation);
  }

  async #findHistory(file: FileFacts): Promise<Saved<Own>["history"]> {
    const { history } = this.#format;
    if (!history) return { bases: [], cursor: START };
    const header = await firstLine(file);
    return header === undefined ? null : { bases: await history.bases(file.path, header), cursor: START };
  }

  async #nextOfBase(
    history: NonNullable<Saved<Own>["history"]>,
    base: Base,
    own: FileFacts,
    maxBytes: number,
  ): Promise<Batch> {
    const { saved } = this.#checkpoint;
    const file = base.path === null ? undefined : findLog(this.#format, base.path);
    const chunk = file && (await this.#tails.base.read(file, history.cursor, maxBytes));
    if (chunk?.rewritten) return this.#restart(own);
    const total = saved.origin + lengthOf(history.bases) + own.size;
    const apply = (store: MessageStore) => {
      const conversation = new ConversationBuilder(saved.state, store);
      saved.state.inherited = true;
      const goesOn = chunk && reduceChunk(this.#format, conversation, chunk, saved.origin, base) && chunk.progress;
      saved.state.inherited = false;
      history.cursor = goesOn ? chunk.cursor : START;
      if (goesOn) return;
      if (!chunk) conversation.notice("Earlier messages are missing: the log that held them is gone");
      this.#tails.base.close();
      history.bases.shift();
      saved.origin += base.bytes;
    };
    const done = saved.origin + Math.min(chunk?.cursor.offset ?? 0, base.bytes);
    return { bytes: chunk?.lines.length ?? 0, progress: { done, total }, apply };
  }

  #newSidecarLine(): string | undefined {
    const { state, sidecar } = this.#checkpoint.saved;
    const line = this.#sidecar?.lineOf(state.facts.sessionId);
    return line === undefined || crc32(line) === sidecar ? undefined : line;
  }

  #restart(file: FileFacts): Batch {
    const apply = (store: MessageStore) => {
      this.#checkpoint.restart(store);
      this.close();
    };
    return { bytes: 0, progress: { done: 0, total: file.size }, apply };
  }

  #fresh(): Saved<Own> {
    const state = freshState(this.#format.start(this.#location));
    return { state, cursor: START, history: null, origin: 0 };
  }
}
