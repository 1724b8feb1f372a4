import type { ConversationBuilder } from "../shared/reduce/builder.ts";

export interface CopilotState {
  /** When the session began. Events from before then were copied by a fork. */
  startedAt: number;
  /** The model's latest reply called no tool, so the end of its request ends the turn. */
  isAnswered: boolean;
  /** The `!` command that is running. */
  command: string | null;
}

export type Copilot = ConversationBuilder<CopilotState>;
