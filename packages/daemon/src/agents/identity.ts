import type { HerdrAgent } from "@shepherd/herdr";
import type { AgentSummary } from "@shepherd/protocol";
import type { Sighting } from "../panes/session-mirror.ts";
import type { AgentRecord } from "./agent-record.ts";

interface Known {
  record: AgentRecord;
  sighting: Sighting | undefined;
  /** Undefined when its process is not known. */
  isProcessAlive: boolean | undefined;
}

/** A restart can give an old pane id to a stranger, so what both sides know must agree. */
function survivedHandoff(known: AgentSummary, seen: HerdrAgent): boolean {
  const agree = (a: string | null | undefined, b: string | undefined) => !a || !b || a === b;
  return (
    known.paneId === seen.pane_id &&
    agree(known.agentSession?.value, seen.agent_session?.value) &&
    agree(known.cwd, seen.cwd)
  );
}

/** For an agent whose process cannot be examined: Herdr drops a session only at an exit, and lists the process's id. */
function wasRestarted({ record, sighting }: Known, seen: Sighting): boolean {
  const { binding, summary } = record;
  if (binding?.process || summary.terminalId !== seen.agent.terminal_id) return false;
  if (summary.agentSession && !seen.agent.agent_session) return true;
  const [before, after] = [sighting, seen].map((each) => each?.processes.find(({ name }) => name === summary.agent));
  return Boolean(before && after) && !seen.processes.some(({ pid }) => pid === before?.pid);
}

/** For each agent that a session shows, the known one that it continues. A move keeps the terminal id; a handoff the pane id. */
export function matchAgents<Agent extends Known>(known: Agent[], seen: Sighting[]): (Agent | undefined)[] {
  const byTerminal = new Map(known.map((agent) => [agent.record.summary.terminalId, agent]));
  const terminals = new Set(seen.map(({ agent }) => agent.terminal_id));
  // A restart keeps pane ids too, but ends every process.
  const orphans = known.filter(
    (agent) => !terminals.has(agent.record.summary.terminalId) && agent.isProcessAlive !== false,
  );
  return seen.map((sighting) => {
    const { agent } = sighting;
    const match =
      byTerminal.get(agent.terminal_id) ?? orphans.find(({ record }) => survivedHandoff(record.summary, agent));
    return match?.record.summary.agent === agent.agent && !wasRestarted(match, sighting) ? match : undefined;
  });
}

const AWAY_MS = { unknownProcess: 3000, liveProcess: 30_000 };
/** How long a new server may take to detect the agents that it was handed. */
export const HANDOVER_MS = 5000;

export interface Absence {
  now: number;
  lastSeenAt: number;
  session: { upSince: number | null; downSince: number };
  /** Undefined when its process is not known. */
  isProcessAlive: boolean | undefined;
}

/** Whether an agent that Herdr does not show has ended, or may yet come back from a handoff. */
export function hasEnded({ now, lastSeenAt, session, isProcessAlive }: Absence): boolean {
  if (isProcessAlive === false) return true;
  if (session.upSince !== null) return lastSeenAt >= session.upSince || now - session.upSince >= HANDOVER_MS;
  return now - session.downSince >= (isProcessAlive ? AWAY_MS.liveProcess : AWAY_MS.unknownProcess);
}
