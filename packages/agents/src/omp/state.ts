import type { PiState } from "../pi/reduce.ts";
import type { ConversationBuilder } from "../shared/reduce/builder.ts";

export interface OmpState extends PiState {
  /** The log's file name without its ending, which is also the folder of its subagents' logs. */
  name: string;
  isSubagent: boolean;
}

export type Omp = ConversationBuilder<OmpState>;
