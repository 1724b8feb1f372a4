import type { ConversationBuilder } from "../shared/reduce/builder.ts";

export interface HermesState {
  /** The time of the latest summary, in seconds. */
  summaryAt: number;
  /** A prompt has come that no parent has, so what follows is the session's own. */
  isPastCopies: boolean;
  /** How many requests the tokens counted so far were for. */
  requests: number;
  /** Hermes has asked for a last answer, because the turn has used up its steps. */
  isOutOfSteps: boolean;
}

export type Hermes = ConversationBuilder<HermesState>;
