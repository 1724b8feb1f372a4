import type { State } from "../state.ts";
import type { AgentEvent } from "../step/events.ts";

/** The runner as its inputs see it: they read the state, and can change it only by sending an event. */
export interface Machine {
  readonly state: State;
  dispatch(event: AgentEvent): void;
  /** Reports a failure of work that nobody waits for. */
  onFault(error: unknown): void;
}
