import { AGENTS } from "@shepherd/agents/kinds";
import type { ProcessTable } from "@shepherd/agents/shared/locate/index";
import type { PaneFacts } from "./pane.ts";
import { agentProcesses, runsProgram, withFacts } from "./pane-process.ts";

const MAX_DEPTH = 64;

/** The process and its ancestors, nearest first. Empty when the system hides the process. */
async function ancestryOf(pid: number, table: ProcessTable): Promise<number[]> {
  const ancestry: number[] = [];
  for (let next = pid; next > 1 && ancestry.length < MAX_DEPTH; ) {
    const [facts] = await table.inspect([next], "brief");
    if (!facts) break;
    ancestry.push(next);
    next = facts.parentPid;
  }
  return ancestry;
}

/**
 * A process that an agent starts inherits the pane's variables, and so may one that runs elsewhere. False for those,
 * and true when nothing contradicts that the process is the pane's own agent.
 */
export async function isPaneAgent(
  pid: number,
  program: RegExp,
  pane: PaneFacts,
  table: ProcessTable,
): Promise<boolean> {
  const listed = await withFacts(pane.processes, table);
  const ancestry = await ancestryOf(pid, table);
  const above = listed.filter((process) => ancestry.indexOf(process.pid) > 0);
  const isListed = listed.some((process) => process.pid === pid);
  // The agent may have a launcher of its own program above it.
  const isAgent = agentProcesses(program, listed).some((process) => process.pid === pid);
  const programs = AGENTS.map((agent) => agent.program);
  const parentPrograms = programs.filter((other) => !isAgent || other !== program);
  if (above.some((process) => parentPrograms.some((other) => runsProgram(other, process)))) return false;
  return isListed || above.length > 0 || ancestry.length === 0 || listed.every(({ facts }) => !facts);
}
