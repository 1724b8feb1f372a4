// Which known agent each of Herdr's panes continues, and when an agent that Herdr no longer shows has ended.
import type { PaneFields, PaneSnapshot, SessionSnapshot } from "../../panes/snapshot.ts";
import type { StoredSummary } from "../../store/records.ts";
import type { TrackedAgent } from "../state.ts";

/** How long a new server may take to detect the agents that it was handed. */
export const HANDOFF_MS = 5000;
/** How long an agent is waited for while its session has no server. */
const SERVER_GAP_MS = 3000;
/** Takes the place of both while the agent's process is known to be alive, since a busy machine can be much slower. */
const LIVE_PROCESS_MS = 30_000;

/** Undefined when its process is not known. */
export function isProcessAlive({ record }: TrackedAgent, deadPids: Set<number>): boolean | undefined {
  const pid = record.binding?.process?.pid;
  return pid === undefined ? undefined : !deadPids.has(pid);
}

/** A restart of Herdr can give an old pane id to another agent, so whatever both sides know must agree. */
function survivedHandoff(known: StoredSummary, seen: PaneFields): boolean {
  const agree = (a: string | null | undefined, b: string | null | undefined) => !a || !b || a === b;
  return (
    known.paneId === seen.paneId &&
    agree(known.agentSession?.value, seen.agentSession?.value) &&
    agree(known.cwd, seen.cwd)
  );
}

/** For an agent whose process cannot be examined. Herdr drops a reported session only at an exit, and lists pids. */
function wasRestarted({ record, pane }: TrackedAgent, seen: PaneSnapshot): boolean {
  const { binding, summary } = record;
  if (binding?.process || summary.terminalId !== seen.fields.terminalId) return false;
  if (summary.agentSession && !seen.fields.agentSession) return true;
  const [before, after] = [pane, seen].map((each) => each?.processes.find(({ name }) => name === summary.agent));
  return Boolean(before && after) && !seen.processes.some(({ pid }) => pid === before?.pid);
}

/** For each pane, the known agent that it continues. A move keeps the terminal id, and a handoff keeps the pane id. */
export function matchAgents(
  known: TrackedAgent[],
  panes: PaneSnapshot[],
  deadPids: Set<number>,
): (TrackedAgent | undefined)[] {
  const byTerminal = new Map(known.map((agent) => [agent.record.summary.terminalId, agent]));
  const terminals = new Set(panes.map(({ fields }) => fields.terminalId));
  // A restart keeps pane ids too, but ends every process.
  const withoutTerminal = known.filter(
    (agent) => !terminals.has(agent.record.summary.terminalId) && isProcessAlive(agent, deadPids) !== false,
  );
  return panes.map((pane) => {
    const { fields } = pane;
    const match =
      byTerminal.get(fields.terminalId) ??
      withoutTerminal.find(({ record }) => survivedHandoff(record.summary, fields));
    return match?.record.summary.agent === fields.agent && !wasRestarted(match, pane) ? match : undefined;
  });
}

/** Whether an agent that Herdr does not show has ended. If not, it may yet come back from a handoff. */
export function hasEnded(agent: TrackedAgent, session: SessionSnapshot, deadPids: Set<number>, now: number): boolean {
  const isAlive = isProcessAlive(agent, deadPids);
  if (isAlive === false) return true;
  const { upSince, downSince } = session;
  if (upSince === null) return now - downSince >= (isAlive ? LIVE_PROCESS_MS : SERVER_GAP_MS);
  return agent.lastSeenAt >= upSince || now - upSince >= (isAlive ? LIVE_PROCESS_MS : HANDOFF_MS);
}
