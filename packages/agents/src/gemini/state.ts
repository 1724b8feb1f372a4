import type { LogLocation } from "../model.ts";
import type { ConversationBuilder } from "../shared/reduce/builder.ts";

/** The entries that one message has become. */
export interface WrittenMessage {
  id: string;
  /** The `seq` of its text, or 0. */
  text: number;
  /** For each of its calls: the `seq` of the result, or 0 while it is open. */
  results: number[];
}

export interface GeminiState {
  /** The log, whose place on disk tells its folder and its parent. */
  path: string;
  /** The latest messages, which may be written again. */
  recent: WrittenMessage[];
  /** The time of the last message that was new. */
  newest: number;
  /** While a compression is copying recent turns: the ids of the prompts copied so far. */
  copies: string[] | null;
  /** Where the branch stood, if the last line was a rewind that may turn out to be the undoing of a failed prompt. */
  beforeRewind: number | null;
}

export type Gemini = ConversationBuilder<GeminiState>;

export function startGemini({ path }: Pick<LogLocation, "path">): GeminiState {
  return { path, recent: [], newest: 0, copies: null, beforeRewind: null };
}
