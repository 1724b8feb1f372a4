import type { HerdrAgent, HerdrStatus } from "@shepherd/herdr";
import { type Pane, statusOf } from "../model.ts";
import { agentInfo } from "../records.ts";
import { Refusal } from "../refusal.ts";
import type { Call } from "./method.ts";

export interface Wait {
  accepts(status: HerdrStatus): boolean;
  /** Only a state whose change counter is above this number ends the wait. */
  afterSeq?: number;
  timeoutMs?: number | undefined;
  timeoutCode: string;
}

/** A close, an exit or a move ends a wait in error; an agent that quits ends it with its last status. */
export function waitForAgent({ session, signal }: Call, pane: Pane, wait: Wait): Promise<HerdrAgent> {
  const initial = agentInfo(session, pane);
  const { promise, resolve, reject } = Promise.withResolvers<HerdrAgent>();
  const gone = () => reject(new Refusal("agent_not_running", "the agent is no longer running"));
  const check = () => {
    if (wait.accepts(statusOf(pane)) && pane.stateChangeSeq > (wait.afterSeq ?? -1)) resolve(agentInfo(session, pane));
  };

  const stopListening = session.events.listen(({ name, data }) => {
    if (data.pane_id !== initial.pane_id && data.previous_pane_id !== initial.pane_id) return;
    const last = data.final_status as HerdrStatus | undefined;
    if (last && wait.accepts(last)) resolve({ ...initial, agent_status: last });
    else if (last || ["pane.closed", "pane.exited", "pane.moved"].includes(name)) gone();
    else check();
  });
  // Closing a tab or workspace sends no event for its panes, so their loss is noticed only at the deadline.
  const expire = () =>
    session.panes.includes(pane) ? reject(new Refusal(wait.timeoutCode, "timed out waiting for agent status")) : gone();
  const timer = wait.timeoutMs === undefined ? undefined : setTimeout(expire, wait.timeoutMs);
  signal.addEventListener("abort", gone);
  check();

  return promise.finally(() => {
    stopListening();
    clearTimeout(timer);
  });
}
