import { AGENTS } from "@shepherd/transcripts";
import type { ProcessTable } from "@shepherd/transcripts/locate";
import type { PaneFacts } from "./pane.ts";
import { agentProcesses, runs } from "./pane-process.ts";
import { withFacts } from "./runs.ts";

const MAX_DEPTH = 64;

async function lineageOf(pid: number, table: ProcessTable): Promise<number[]> {
  const lineage: number[] = [];
  for (let next = pid; next > 1 && lineage.length < MAX_DEPTH; ) {
    const [facts] = await table.inspect([next]);
    if (!facts) break;
    lineage.push(next);
    next = facts.parentPid;
  }
  return lineage;
}

/** False when a Pi was started by the pane's agent or runs elsewhere; true when nothing contradicts it. */
export async function isPaneAgent(pid: number, pane: PaneFacts, table: ProcessTable): Promise<boolean> {
  const listed = await withFacts(pane.processes, table);
  const { program } = AGENTS.pi.locator;
  const lineage = await lineageOf(pid, table);
  const above = listed.filter((process) => lineage.indexOf(process.pid) > 0);
  const isListed = listed.some((process) => process.pid === pid);
  if (!["pi", "", "unknown"].includes(pane.kind)) {
    // Herdr may not have noticed yet that the pane's last agent has gone.
    return isListed && above.length === 0 && !listed.some((other) => other.pid !== pid && other.facts);
  }
  const isOwn = agentProcesses(program, listed).some((process) => process.pid === pid);
  const others = Object.values(AGENTS).filter(({ locator }) => !isOwn || locator.program !== program);
  if (above.some((process) => others.some(({ locator }) => runs(locator.program, process)))) return false;
  return isListed || above.length > 0 || lineage.length === 0 || listed.every(({ facts }) => !facts);
}
