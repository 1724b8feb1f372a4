import type { ConversationBuilder } from "../shared/reduce/builder.ts";

export interface KimiState {
  /** Null for a log that has been copied out of its session's folder. */
  session: string | null;
  /** `main`, or the name of a subagent. */
  agent: string;
  /** When the session was forked from another, or 0. Records from before then are copies. */
  forkedAt: number;
  /** The `!` command whose output comes next. */
  command: string | null;
}

export type Kimi = ConversationBuilder<KimiState>;

/** A subagent's name, such as `agent-0`, is unique only within its session. */
export const idOf = (session: string | null, agent: string) => (agent === "main" ? session : `${agent}@${session}`);
