import type { ConversationBuilder } from "../shared/reduce/builder.ts";

export type ModelTotal = { model: string } & Record<
  "requests" | "input" | "output" | "cacheRead" | "cacheWrite",
  number
>;

export interface CopilotState {
  /** When the session began. Events from before then were copied by a fork. */
  startedAt: number;
  /** The model's latest reply called no tool, so the end of its request ends the turn. */
  isAnswered: boolean;
  /** The `!` command that is running. */
  command: string | null;
  /** What it stated at its last exit. Null once the log has shown the tokens of a single request. */
  totals: ModelTotal[] | null;
  /** How many replies there have been since it was last started. */
  replies: number;
}

export type Copilot = ConversationBuilder<CopilotState>;
