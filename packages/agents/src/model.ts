import type { Role, PlanStep as ShownStep, TurnState, Usage } from "@shepherd/protocol";

/** Names one conversation. The file need not exist yet. */
export interface LogLocation {
  kind: string;
  path: string;
  /** Required where one path holds many sessions; elsewhere given when it is known. */
  sessionId: string | null;
  /** How the file is laid out, where its content has told. Otherwise its name does. */
  layout?: "lines" | "document" | "database";
}

/** One message as the log has it, unmasked. */
export interface Entry {
  /**
   * Its number in the conversation: from 1, increasing, below 2^32. In a line log it is the line's byte offset over 16
   * (or one more than the entry before, if that is greater), so reading only the tail gives the same numbers as reading
   * it all.
   */
  seq: number;
  /** The entry before it on its branch, or 0. */
  previous: number;
  role: Role;
  text: string;
  /** Epoch milliseconds. */
  at: number;
  toolName: string | null;
  /** The tool call in a few words. */
  input: string | null;
  isError: boolean;
}

/** An entry as it is read back, with the means to load the parts that are too large to load every time. */
export interface StoredEntry extends Entry {
  /** How many characters are left out of the middle of `text`, where that runs to megabytes. */
  omittedChars?: number;
  /** The uncut text and, for a tool's result, the call's input as the log has it. */
  whole?(): { text: string; arguments?: unknown };
}

/** The end of a turn. If the turn goes on after all, as with a retry, its ending is withdrawn and a later one replaces it. */
export interface Ending {
  /** Counts every ending in the log from 1, including withdrawn ones. The same ending always keeps its number. */
  serial: number;
  outcome: "completed" | "failed" | "interrupted";
  /** False for an end that is only inferred, and for an error that may be retried. */
  explicit: boolean;
  /** True in the past that a fork copied. */
  inherited: boolean;
  /**
   * True while a subagent or a goal is due to bring the agent back. If it does, or the person steers it, the ending is
   * withdrawn. If the work ends otherwise, the same ending stops being held. A final ending is never held.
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
  /** When it was started, which the builder fills in. */
  at?: number;
}

/** A running subagent that holds no ending: its parent either waits in an open call, or is not woken by its report. */
export interface Delegation {
  /** The agent's own id for the subagent's conversation, if the parent's log has told it yet. */
  sessionId: string | null;
  description: string;
  /** The start of what it was asked, by which its log is recognised where it has no id. */
  prompt: string;
  /** When it was started, in epoch milliseconds. */
  at: number;
}

/** `id` is the agent's own, where a later call can change the step by it. */
export type PlanStep = ShownStep & { id?: string };

/** A record that lies between messages. Giving a store one with the same place and key again replaces it. */
interface Placed {
  /** The `seq` of the latest entry when it began, or 0. */
  after: number;
  /** Epoch milliseconds. */
  at: number;
}

/** Everything from a prompt to its ending. Its key is `at`. */
export interface TurnRecord extends Placed {
  /** The entry that began it. Null when something else did, such as a subagent's report. */
  prompt: number | null;
  /** Null while it is open. */
  ending: Ending | null;
  /** Another turn has begun, so the ending can no longer be withdrawn. */
  isFinal: boolean;
}

/** A tool call, whether or not it ever gets a result. Its key is `id`, which a fork's copy usually keeps. */
export interface CallRecord extends Placed {
  id: string;
  name: string;
  /** The whole input, as JSON. */
  input: string;
}

/** A change to one file, by an edit tool or a patch. */
export interface FileEdit {
  path: string;
  added: number;
  removed: number;
}

/** Its key is `callId` and `path`. The path is absolute if the log tells the conversation's folder. */
export interface EditRecord extends Placed, FileEdit {
  callId: string;
  /** It lies in the past that a fork copied. */
  inherited: boolean;
}

/** What one request to a model used. */
export interface ReplyRecord extends Placed {
  /** The same in every log that holds a copy of this reply, so that a sum over forks can count it once. */
  key: string;
  /** It lies in the past that a fork copied. */
  inherited: boolean;
  /** It is a subagent's, of which this log only tells. It counts here only if the subagent's own log is missing. */
  relayed: boolean;
  provider: string | null;
  model: string | null;
  /** A mode that has prices of its own, such as `fast`. */
  tier: string | null;
  /** Input that no cache served. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** The part of `cacheWriteTokens` that was cached for an hour, which costs more. */
  cacheWrite1hTokens: number;
  /** Null unless the log states it. */
  costUsd: number | null;
}

/**
 * All of a text that is too long to hold as one string, whose record has only its two ends. It must be consumed at
 * once, since it reads from the batch's buffer.
 */
export type Pieces = Iterable<string>;

/** Why a log is read from its start again: it is no longer what was read, or another version of the reader read it. */
export type RestartCause = "log" | "reader";

/**
 * Where a reader puts what it reads: SQLite in the daemon, memory elsewhere. Every argument is plain data but for
 * `Pieces`, and a reader only ever asks for what it has written since the last `restart`.
 */
export interface MessageStore {
  /**
   * Adds an entry after the tip, and returns its `seq`. That is the entry's own, unless the store has kept an earlier
   * reading of the log in which this entry, or that number, already occurs.
   */
  append(entry: Entry, whole?: Pieces): number;
  /** Replaces the entry with this `seq`, on whichever branch it is. */
  revise(entry: Entry, whole?: Pieces): void;
  get(seq: number): Entry | undefined;
  /** Makes this entry and those before it on its branch the live branch. 0 empties it. */
  setTip(seq: number): void;
  putTurn(turn: TurnRecord): void;
  putCall(call: CallRecord, wholeInput?: Pieces): void;
  /** The whole input of a call that has been put. */
  getInput(call: Pick<CallRecord, "after" | "id">): unknown;
  /** Links a call to the entry that holds its result. */
  answerCall(call: Pick<CallRecord, "after" | "id">, result: number): void;
  putEdit(edit: EditRecord): void;
  putReply(reply: ReplyRecord): void;
  /** Notes a number under the id of one of the log's records. This is cheap. */
  remember(id: string, value: number): void;
  /** The latest number noted under `id`. The search starts from the newest, so a miss is slow. */
  recall(id: string): number | undefined;
  /** Says that the log will now be told from its start. */
  restart(cause: RestartCause): void;
}

/** The conversation that another was started from. */
export interface Parent {
  sessionId: string;
  relation: "fork" | "subagent";
}

/** The sums of a log's replies, with a cost and a context window only where the log states them. */
export type LoggedUsage = Omit<Usage, "costSource">;

/** What a log says that its conversation had cost by a time, with its subagents. */
export interface StatedCost {
  usd: number;
  at: number;
}

/** One of an account's rate limits. Those of one group are logged together. */
export interface RateLimit {
  group: string;
  name: string;
  usedPercent: number;
  /** Epoch milliseconds. */
  resetsAt: number | null;
}

/** What is known of a log, apart from its entries. Bounded in size, and unmasked. */
export interface LogSummary {
  sessionId: string | null;
  /** The release of the agent that wrote it. */
  version: string | null;
  /** The folder in which it began. */
  cwd: string | null;
  /** The git branch that it last named. */
  gitBranch: string | null;
  parent: Parent | null;
  title: string | null;
  model: string | null;
  usage: LoggedUsage | null;
  /** These two are absent from what an earlier format stored. */
  statedCost?: StatedCost | null;
  limits?: RateLimit[];
  /** Null before the first turn. `waiting` is an open question to the person. */
  turn: TurnState | null;
  /** The open tool call or question, on one line. */
  activity: string | null;
  /** How the latest turn ended; null while it is open. */
  ending: Ending | null;
  /** What was started and has not been seen to end, oldest first. */
  background: BackgroundTask[];
  // A summary that an earlier release stored lacks the next three.
  plan?: PlanStep[];
  delegations?: Delegation[];
  /** The ids of its latest subagents, running or not, for an agent whose logs are found by those. */
  subagentIds?: string[];
  /** Counts of skipped records by reason, such as `damaged` or `unknown:<type>`. */
  skipped: Record<string, number>;
}

/** A bounded piece of new input. */
export interface Batch {
  bytes: number;
  /** Set while more input is known to be waiting. */
  progress: { done: number; total: number } | null;
  /** Synchronous, so that it fits in one transaction. If that fails, drop the reader and reopen from the last checkpoint. */
  apply(store: MessageStore): void;
}

export interface LogReader {
  /** Files whose change may mean new input. They need not exist. */
  readonly files: string[];
  readonly summary: LogSummary;
  /**
   * About `maxBytes` of new input, or null when there is none, which includes a log that does not exist. Finding none
   * costs about one `stat`. Throws a `ShepherdError` when the log cannot be read. A reader may read into `spare`, which
   * the caller must then leave alone until it has applied the batch.
   */
  next(maxBytes: number, spare?: Buffer): Promise<Batch | null>;
  /** All that is needed to go on from the last batch applied. Bounded in size. */
  checkpoint(): string;
  close(): void;
}
