import type { Agent } from "@shepherd/protocol";
import { clip, oneLine } from "../../protocol/src/text.ts";
import { evidenceBlock, evidenceLine } from "./evidence.ts";
import { agentLabel } from "./label.ts";

const BUDGET = 6000;
// Past this many agents, brief lines let more of them fit.
const DETAILED_AGENTS = 6;
const STATUS_ORDER = ["blocked", "done", "working", "idle", "unknown"];

function short(text: string | null | undefined, max: number): string | undefined {
  return text ? clip(oneLine(text.slice(0, 4 * max)), max) : undefined;
}

/** Holds no time or count, so that it changes only when there is news. */
function lineOf({ name, agent, paneId, agentStatus, cwd, history }: Agent, detailed: boolean): string {
  return evidenceLine({
    agent: short(agentLabel(name, agent), 80),
    pane: paneId,
    status: agentStatus,
    turn: history.turn,
    cwd: detailed ? short(cwd, 120) : undefined,
    activity: short(history.activity, detailed ? 120 : 60),
    asked: short(history.lastUserMessage?.text, detailed ? 160 : 60),
    said: short(history.lastAssistantMessage?.text, detailed ? 320 : 120),
  });
}

/** The hidden context: those who need attention first, and as many as fit the budget. */
export function describeAgents(agents: Agent[]): string {
  const heading = "Shepherd's snapshot of the other agents in this Herdr workspace. It replaces any earlier snapshot.";
  if (agents.length === 0) return `${heading} There are none at present.`;
  const rank = ({ agentStatus }: Agent) => STATUS_ORDER.indexOf(agentStatus);
  const lines: string[] = [];
  let left = BUDGET;
  for (const agent of agents.toSorted((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1))) {
    const line = lineOf(agent, agents.length <= DETAILED_AGENTS);
    left -= line.length + 1;
    if (left < 0) break;
    lines.push(line);
  }
  const omitted = agents.length - lines.length;
  return [
    `${heading} It is background, and is not from the user.`,
    evidenceBlock(lines),
    ...(omitted > 0 ? [`${omitted} more are left out; \`shepherd agent list\` shows all.`] : []),
    "Texts are excerpts. `shepherd agent read PANE` shows an agent's conversation.",
  ].join("\n");
}
