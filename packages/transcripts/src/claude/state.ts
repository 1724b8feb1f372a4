import type { Conversation } from "../reduce/conversation.ts";

export interface ClaudeState {
  /** The file is a subagent's own log, so its side chain is the conversation. */
  subagent: boolean;
  /** The reply that is being logged, a block at a time. */
  reply: { id: string; hasText: boolean } | null;
  /** Where the branch stood at the latest tool call, until a prompt or another reply. */
  round: number | null;
  /** Which kind of title is in use: its index in `TITLES`. */
  titleRank: number;
  /** A turn's end has said how many subagents it waits for, so one that does not say waits for none. */
  countsSubagents: boolean;
}

export type Claude = Conversation<ClaudeState>;
