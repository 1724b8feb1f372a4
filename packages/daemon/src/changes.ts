import { EventEmitter } from "node:events";
import type { LiveAgent } from "./agents/live-agent.ts";

/** Cues to look again. What they stand for is already committed. */
export class Changes extends EventEmitter<{
  /** It appeared, changed, said something or left. */
  agent: [agent: LiveAgent];
  outcome: [];
  /** An agent no longer has an outcome on its way. */
  rest: [];
  /** An inbox was claimed, moved, acknowledged or given up. */
  inbox: [];
  /** Something happened in a Herdr session, which may have moved or renumbered panes. */
  session: [];
}> {
  constructor() {
    super();
    // Every open wait and stream listens.
    this.setMaxListeners(0);
  }
}
