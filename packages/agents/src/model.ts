import type { Role, TurnState, Usage } from "@shepherd/protocol";

/** Names one conversation. The file need not exist yet. */
export interface LogLocation {
  kind: string;
  path: string;
  /** Required where one path holds many sessions; elsewhere given when it is known. */
  sessionId: string | null;
  /** How the file is laid out, where its content has told. Otherwise its name does. */
  layout?: "lines" | "document" | "database";
}

/** One message as the log has it: uncut and unmasked. */
export interface Entry {
  /**
   * Its place in the log: from 1, increasing, below 2^32. In a line log it is the line's byte offset over 16 (or one
   * more than the entry before, if that is greater), so reading only the tail gives the same numbers as reading it all.
   */
  seq: number;
  /** The entry before it on its branch, or 0. */
  previous: number;
  role: Role;
  text: string;
  /** Epoch milliseconds. */
  at: number;
  toolName: string | null;
  input: string | null;
  isError: boolean;
}

/** The end of a turn. One that the turn itself takes back, as a retry does, is replaced by a later one. */
export interface Ending {
  /** Counts every ending in the log from 1, also those taken back. The same ending always keeps its number. */
  serial: number;
  outcome: "completed" | "failed" | "interrupted";
  /** False for an end that is only inferred, and for an error that may be retried. */
  explicit: boolean;
  /** True in the past that a fork copied. */
  inherited: boolean;
  /**
   * True while a subagent or a goal is due to bring the agent back. If it does, or the person steers it, the ending is
   * taken back. If the work ends otherwise, the same ending stops being held. A sealed ending is never held.
   */
  held: boolean;
  at: number;
  /** The entry with this turn's final answer, error or partial answer; null when it has none. */
  seq: number | null;
  /** Given only where the outcome's text is not simply that entry's. */
  text: string | null;
}

/** Work that goes on outside the turn that started it. A shell does not hold the turn's ending; the others do. */
export interface BackgroundTask {
  kind: "subagent" | "shell" | "goal";
  id: string;
  description: string;
  /** A subagent's own log, relative to the folder of the conversation's log. Null when it is not known. */
  path: string | null;
}

/** Where a reader keeps what outgrows its own bounded state: SQLite in the daemon, memory elsewhere. */
export interface Ledger {
  /** Adds an entry to the live branch. */
  append(entry: Entry): void;
  /** Replaces the entry with this `seq`, live or not. */
  revise(entry: Entry): void;
  get(seq: number): (Entry & { live: boolean }) | undefined;
  /** Takes every later entry off the live branch. */
  hideAfter(seq: number): void;
  /** Puts a hidden entry back. */
  show(seq: number): void;
  /** Notes a number under a record's id. Cheap. */
  remember(key: string, value: number): void;
  /** The latest note under `key`. It searches from the newest, so a miss is slow: ask only for what should be there. */
  recall(key: string): number | undefined;
  /** Records an ending that is final because another turn has begun. */
  seal(ending: Ending): void;
  /** Forgets everything, because the log was rewritten and is read afresh. */
  clear(): void;
}

/** What is known of a log, apart from its entries. Bounded in size, and unmasked. */
export interface LogSummary {
  sessionId: string | null;
  /** The release of the agent that wrote it. */
  version: string | null;
  title: string | null;
  model: string | null;
  usage: Usage | null;
  /** Null before the first turn. `waiting` is an open question to the person. */
  turn: TurnState | null;
  /** The open tool call or question, on one line. */
  activity: string | null;
  /** How the latest turn ended; null while it is open. */
  ending: Ending | null;
  /** What was started and has not been seen to end, oldest first. */
  background: BackgroundTask[];
  /** Counts of skipped records by reason, such as `damaged` or `unknown:<type>`. */
  skipped: Record<string, number>;
}

/** A bounded piece of new input. */
export interface Batch {
  bytes: number;
  /** Set while more input is known to be waiting. */
  progress: { done: number; total: number } | null;
  /** Synchronous, so that it fits in one transaction. If that fails, drop the reader and reopen from the last checkpoint. */
  apply(ledger: Ledger): void;
}

export interface LogReader {
  /** Files whose change may mean new input. They need not exist. */
  readonly files: string[];
  readonly summary: LogSummary;
  /**
   * About `maxBytes` of new input, or null when there is none, which includes a log that does not exist. Finding none
   * costs about one `stat`. Throws a `ShepherdError` when the log cannot be read.
   */
  next(maxBytes: number): Promise<Batch | null>;
  /** All that is needed to go on from the last batch applied. Bounded in size. */
  checkpoint(): string;
  close(): void;
}
