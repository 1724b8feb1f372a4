import type { HerdrAgent } from "@shepherd/herdr";
import type { AgentSummary } from "@shepherd/protocol";

/** A restart can give an old pane id to a stranger, so what both sides know must agree. */
function survivedHandoff(known: AgentSummary, seen: HerdrAgent): boolean {
  const agree = (a: string | null | undefined, b: string | undefined) => !a || !b || a === b;
  return (
    known.paneId === seen.pane_id &&
    agree(known.agentSession?.value, seen.agent_session?.value) &&
    agree(known.cwd, seen.cwd)
  );
}

/** For each agent that a session shows, the known one that it continues. A move keeps the terminal id; a handoff the pane id. */
export function matchAgents<Known>(
  known: Known[],
  summaryOf: (known: Known) => AgentSummary,
  seen: HerdrAgent[],
): (Known | undefined)[] {
  const byTerminal = new Map(known.map((agent) => [summaryOf(agent).terminalId, agent]));
  const terminals = new Set(seen.map((agent) => agent.terminal_id));
  const orphans = known.filter((agent) => !terminals.has(summaryOf(agent).terminalId));
  return seen.map((agent) => {
    const match =
      byTerminal.get(agent.terminal_id) ?? orphans.find((orphan) => survivedHandoff(summaryOf(orphan), agent));
    return match && summaryOf(match).agent === agent.agent ? match : undefined;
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
