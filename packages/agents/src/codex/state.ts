import type { Conversation } from "../shared/reduce/conversation.ts";
import type { Tokens } from "../shared/reduce/usage.ts";

export interface CodexState {
  /** This release logs the start and end of each turn. */
  marksTurns: boolean;
  /** When a fork that copies its parent's records was made, or 0. */
  forkedAt: number;
  /** Open calls in which a command failed. */
  failed: string[];
  /** Open calls that only sent the person a message, so that their result is a mere receipt. */
  silent: string[];
  /** The start of the latest goal's objective. */
  objective: string;
  /** A `/review` is running. */
  reviewing: boolean;
  /** The latest running total of tokens, and the sum of its input and output. */
  total: { sum: number; tokens: Tokens } | null;
}

export type Codex = Conversation<CodexState>;
