import type { ConversationBuilder } from "../shared/reduce/builder.ts";

export interface GrokState {
  /** The session's own folder, which holds the log. */
  folder: string;
  /** When this log was forked from another, or 0. Updates from before then are copies. */
  forkedAt: number;
  /** The context in use, as last stated, and its limit. */
  context: number;
  contextWindow: number | null;
  /** The message that further pieces of the same `stream` would continue. */
  text: { stream: string; seq: number } | null;
  /** When the latest piece of a prompt was logged. */
  promptAt: number;
  /** When a prompt was last taken back, until that has been weighed. */
  takenBackAt: number;
  /** The `!` command that is running, which is logged like a turn. */
  command: string | null;
  /** Subagents that have ended between turns, and are about to bring the agent back. */
  finished: string[];
}

export type Grok = ConversationBuilder<GrokState>;
