import type { AgentSummary, OutcomeNote } from "@shepherd/protocol";
import type { PaneBinding } from "../binding/binder.ts";
import type { Tracker } from "./outcomes/evaluation.ts";

/** All that is stored of one run of an agent in a terminal. */
export interface AgentRecord {
  summary: AgentSummary;
  socketPath: string;
  firstSeenAt: number;
  /** Its environment keeps the pane id that it started with, which Herdr forgets at a handoff. */
  formerPaneIds: string[];
  /** Herdr's `state_change_seq` at the last look, which tells of a turn that passed while nobody could look. */
  stateChange?: number;
  /** Null until the first attempt to bind it. */
  binding: PaneBinding | null;
  tracker: Tracker;
  /** The end of a turn that gave no outcome, because it was no news, as a wait last returned it. */
  pastOutcome?: OutcomeNote;
}
