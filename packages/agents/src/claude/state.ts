import { basename } from "node:path";
import type { LogLocation } from "../model.ts";
import type { ConversationBuilder } from "../shared/reduce/builder.ts";

/** The latest records, among which a copy is found without searching the store. Times are epoch milliseconds. */
export interface RecentRecords {
  /** Their ids, oldest first, in two groups: one that is full, and the one that is filling. */
  digests: string[];
  /** The greatest time in the group last forgotten, and in each of the two above. */
  newest: { forgotten: number; kept: number; current: number };
  /** The time of the last record that was no copy. */
  latestAt: number;
  /** The record before this one was a copy. */
  isReplaying: boolean;
}

/** A result that was written ahead of its call, and is hidden until that comes. */
export interface EarlyResult {
  callId: string;
  seq: number;
  at: number;
  /** The reply that was being logged when it came. */
  replyId: string | undefined;
  /** Its edit has been stored already. */
  statesEdit: boolean;
}

/** What the latest input was, where that tells the meaning of what follows. An objection is a Stop hook's. */
export type LastInput = "caveat" | "goal" | "skill" | "objection" | null;

export interface ClaudeState {
  /** Whether the file is a subagent's own log, whose side chain is the conversation. Null if its name does not tell. */
  subagent: boolean | null;
  /** The session that the records name, which in a subagent's log is its parent's. */
  sessionId: string | null;
  /** The folder that the latest record names. */
  cwd: string | null;
  recent: RecentRecords;
  /** The parent of the injected context just read, if it was not the latest record. Null is the start of the log. */
  contextParent: { parent: string | null } | null;
  /** The reply that is being logged, a block at a time. */
  reply: { id: string; hasText: boolean; hasCalls: boolean } | null;
  early: EarlyResult[];
  lastInput: LastInput;
  /** The `seq` of a command's notice, which becomes a prompt if the model answers it. */
  command: number | null;
  /** Which kind of title is in use: its index in `TITLES`. */
  titleRank: number;
  /** Summaries of records that have not been read, which may be another conversation's. */
  summaries: { leaf: string; title: string }[];
  /** A turn's end has said how many subagents it waits for, so one that does not say waits for none. */
  countsSubagents: boolean;
  /** The model as it was asked for, which ends in `[1m]` for the long context window. */
  chosenModel: string | null;
}

export type Claude = ConversationBuilder<ClaudeState>;

export function startClaude({ path }: LogLocation): ClaudeState {
  const name = basename(path);
  return {
    subagent: /^[0-9a-f-]{36}\./.test(name) ? false : /^agent-[0-9a-f]{7,}\./.test(name) || null,
    sessionId: null,
    cwd: null,
    recent: { digests: [], newest: { forgotten: 0, kept: 0, current: 0 }, latestAt: 0, isReplaying: false },
    contextParent: null,
    reply: null,
    early: [],
    lastInput: null,
    command: null,
    titleRank: 0,
    summaries: [],
    countsSubagents: false,
    chosenModel: null,
  };
}
