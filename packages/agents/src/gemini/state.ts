import type { Conversation } from "../shared/reduce/conversation.ts";

/** The entries that one message has become. */
export interface Written {
  id: string;
  /** The `seq` of its text, or 0. */
  text: number;
  /** For each of its calls: the `seq` of the result, or 0 while it is open. */
  results: number[];
}

export interface GeminiState {
  /** The latest messages, which may be written again. */
  recent: Written[];
  /** The time of the last message that was new. */
  newest: number;
  /** While a compression is copying recent turns: the ids of the prompts copied so far. */
  copies: string[] | null;
  /** Where the branch stood, if the last line was a rewind that may turn out to be the undoing of a failed prompt. */
  beforeRewind: number | null;
}

export type Gemini = Conversation<GeminiState>;

export function startGemini(): GeminiState {
  return { recent: [], newest: 0, copies: null, beforeRewind: null };
}
