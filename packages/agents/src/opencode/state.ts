import type { ConversationBuilder } from "../shared/reduce/builder.ts";
import { freshState, type State } from "../shared/reduce/state.ts";
import type { MessageKey } from "./source.ts";

/** The latest message taken in. Rows change in place, so it is read again until another follows it. */
export interface Current extends MessageKey {
  /** The entries that its parts have become, in order; 0 for a part that showed nothing. */
  entries: number[];
  /** It can add no more entries. */
  ended: boolean;
}

export interface OpenCodeState {
  current: Current | null;
  /** Messages from before this time were copied by a fork. */
  createdAt: number;
  /** The message that stands for a `!` command of version 1, whose output is in the reply that follows. */
  shellPrompt: string | null;
  /** The `!` commands of version 2 that are still running, and their notices. The conversation goes on beside them. */
  shells: (MessageKey & { seq: number })[];
  /** In version 2, the latest reply was a final answer, though the turn's end has not been logged. */
  isAnswered: boolean;
  /** While an undo hides messages: its marker, and where the branch stood before it. */
  undo: { marker: string; tip: number } | null;
  /** See `Product.closingTool`. */
  closingTool?: string;
}

export type OpenCode = ConversationBuilder<OpenCodeState>;

export function freshOpenCodeState(closingTool?: string): State<OpenCodeState> {
  return freshState({
    current: null,
    createdAt: 0,
    shellPrompt: null,
    shells: [],
    isAnswered: false,
    undo: null,
    closingTool,
  });
}
