import type { ConversationBuilder } from "../shared/reduce/builder.ts";
import type { Tokens } from "../shared/reduce/usage.ts";

export interface CodexState {
  /** This release logs the start and end of each turn. */
  logsTurns: boolean;
  /** When a fork that copies its parent's records was made, or 0. */
  forkedAt: number;
  provider: string | null;
  /** The thread's mode, where that has prices of its own. */
  tier: string | null;
  /** The id of the latest turn, in releases that log one. */
  turnId: string | null;
  /** Open calls in which a command failed. */
  failed: string[];
  /** Open calls whose patch an event has already told of. */
  patched: string[];
  /** The folder of the latest turn. */
  cwd: string | null;
  /** Open calls that only sent the person a message, so that their result is a mere receipt. */
  silent: string[];
  /** The start of the latest goal's objective. */
  objective: string;
  /** A `/review` is running. */
  reviewing: boolean;
  /** The latest running total of tokens, and the sum of its input and output. */
  total: { sum: number; tokens: Tokens } | null;
}

export type Codex = ConversationBuilder<CodexState>;
