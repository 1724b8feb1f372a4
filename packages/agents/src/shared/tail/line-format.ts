import type { LogLocation } from "../../model.ts";
import type { ConversationBuilder } from "../reduce/builder.ts";
import { type JsonObject, parseObject } from "../reduce/fields.ts";
import { type Chunk, eachLine, MAX_LINE_BYTES } from "./tail.ts";

/** Another file that holds an earlier part of the conversation. */
export interface Base {
  /** Null when it is gone. */
  path: string | null;
  /** How much of it belongs to the conversation, in bytes and in the format's own count of records. */
  bytes: number;
  records: number;
}

export interface Companion<Own> {
  /** Relative to the log's folder, or made from the log's own name. */
  path: string | ((logName: string) => string);
  /** For a file that grows: how much of its end to read. The first line may then be cut. */
  lastBytes?: number;
  /** `text` may be half written, in which case it is given again once it is whole. */
  read(conversation: ConversationBuilder<Own>, text: string): void;
}

/** A log with one JSON record on each line. */
export interface LineFormat<Own> {
  /** A name and a number. Raise the number when a log would read differently, and every log is read afresh. */
  version: string;
  start(location: LogLocation): Own;
  reduce(conversation: ConversationBuilder<Own>, record: JsonObject): void;
  /** Deals with a line without parsing it, where its first bytes make that safe. Returns whether it did. */
  skipLine?(conversation: ConversationBuilder<Own>, line: string): boolean;
  /** The first line is a header, which a reading of the tail needs too. */
  hasHeader: boolean;
  /** The length of a line ahead of the header that the agent overwrites in place. That is no reason to read all again. */
  overwrittenBytes?: number;
  /** Small files beside the log that the agent writes afresh, such as one with the title. Each is read when it changes. */
  companions?: Companion<Own>[];
  /** Runs whenever the log, and what lies beside it, have been read to their ends. */
  atEnd?(conversation: ConversationBuilder<Own>): void;
  /** The log states running totals, so its tail alone gives the right usage. */
  hasTotals?: boolean;
  /** Everywhere the file may be, best first, for an agent that moves its logs. */
  places?(path: string): string[];
  history?: {
    /** The files to read first, oldest first. */
    bases(path: string, header: string): Promise<Base[]>;
    includes(base: Base, line: string, offset: number): boolean;
  };
  /** A second line log, shared by many conversations, that has something to say about this one. */
  sidecar?: {
    path(logPath: string): string | undefined;
    /** The session that a line is about, if it says anything. Only the latest for each session counts. */
    sessionOf(line: string): string | undefined;
    reduce(conversation: ConversationBuilder<Own>, line: string): void;
  };
}

const BYTES_PER_SEQ = 16;
/** An object that opens where JSON allows none, neither as a value nor inside a string. */
const JOINED_RECORD = /(?<![:,[\s])(?=\{"[\w$])/;

/** Reads a chunk of a file that starts `origin` bytes into the conversation. Returns false at the end of `base`. */
export function reduceChunk<Own>(
  format: LineFormat<Own>,
  conversation: ConversationBuilder<Own>,
  chunk: Chunk,
  origin: number,
  base?: Base,
): boolean {
  if (chunk.overlong) {
    conversation.minSeq = Math.floor((origin + chunk.offset) / BYTES_PER_SEQ);
    conversation.skip("overlong");
    conversation.notice(`A record of more than ${MAX_LINE_BYTES / 2 ** 20} MiB at byte ${chunk.offset} was left out`);
  }
  return eachLine(chunk, (line, offset, long) => {
    if (base && !format.history?.includes(base, line, offset)) return false;
    conversation.longLines = long ? [long] : [];
    reduceLine(format, conversation, line, origin + offset);
    return true;
  });
}

/** `offset` is where the line starts in the conversation. */
export function reduceLine<Own>(
  format: LineFormat<Own>,
  conversation: ConversationBuilder<Own>,
  line: string,
  offset = 0,
): void {
  conversation.minSeq = Math.floor(offset / BYTES_PER_SEQ);
  if (format.skipLine?.(conversation, line)) return;
  const record = parseObject(line);
  if (record) {
    format.reduce(conversation, record);
    return;
  }
  // A crash, or two writers at once, can leave out the newline between two records.
  const parts = line.split(JOINED_RECORD);
  if (parts.length === 1) {
    if (/[^\s\0]/.test(line)) conversation.skip("damaged");
    return;
  }
  let start = offset;
  for (const part of parts) {
    reduceLine(format, conversation, part, start);
    start += Buffer.byteLength(part);
  }
}

export function lengthOf(bases: Base[]): number {
  return bases.reduce((sum, base) => sum + base.bytes, 0);
}
