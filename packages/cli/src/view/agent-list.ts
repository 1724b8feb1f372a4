import { replyOf } from "@shepherd/base/agent-state";
import { block, type Column, line, type Span, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Agent } from "@shepherd/protocol/records";
import type { ScopeFlags } from "../scope.ts";
import { activityOf, age, contextUse, historyNote, homeRelative, statusOf, troubleOf } from "./words.ts";

// Below this, excerpts get lines of their own under each row.
const WIDE = 140;

function factColumns(agents: Agent[], screen: Screen): Column<Agent>[] {
  const manySessions = agents.some((agent) => agent.herdrSessionName !== agents[0]?.herdrSessionName);
  return [
    { title: "name", most: 24, cell: ({ name }) => (name ? [name, "bold"] : ["-", "dim"]) },
    { title: "agent", most: 12, cell: ({ agent }) => [agent] },
    { title: "status", cell: statusOf },
    { title: "pane", cell: ({ paneId }) => [paneId] },
    { title: "session", most: 16, optional: true, cell: (agent) => [manySessions ? agent.herdrSessionName : ""] },
    { title: "age", optional: true, cell: (agent) => [age(agent.history.updatedAt ?? agent.updatedAt, screen)] },
    { title: "context", optional: true, cell: ({ history }) => contextUse(history.usage) },
  ];
}

const noteOf = (agent: Agent) => historyNote(agent.history) ?? activityOf(agent) ?? troubleOf(agent);

function excerptLines(agent: Agent, screen: Screen): string[] {
  const { lastUserMessage: asked, lastAssistantMessage: answered } = agent.history;
  const said: Span[] = [[asked && `› ${asked.text}`, "dim"], [answered && `‹ ${answered.text}`]];
  // An answer to an earlier prompt goes above the prompt that followed it.
  if (!replyOf(agent.history)) said.reverse();
  const spans = [...said, noteOf(agent) ?? [""]].filter(([text]) => text);
  return spans.map((span) => `  ${line([span], screen, "", screen.width - 2)}`);
}

/** The header, and each agent's lines. */
export function agentRows(agents: Agent[], screen: Screen): { header: string; rows: string[][] } {
  const wide = screen.width >= WIDE;
  const rest: Column<Agent>[] = wide
    ? [
        { title: "last user", share: 2, cell: ({ history }) => [history.lastUserMessage?.text, "dim"] },
        { title: "last assistant", share: 3, cell: latestOf },
      ]
    : [{ title: "folder", share: 1, optional: true, cell: ({ cwd }) => [homeRelative(cwd), "dim"] }];
  const [header = "", ...lines] = table(agents, [...factColumns(agents, screen), ...rest], screen);
  return { header, rows: agents.map((agent, row) => [lines[row] ?? "", ...(wide ? [] : excerptLines(agent, screen))]) };
}

/** An answer to an earlier prompt is marked, or it would look like the reply to the prompt beside it. */
function latestOf(agent: Agent): Span {
  const reply = replyOf(agent.history)?.text;
  const [note, tone] = noteOf(agent) ?? [];
  return note ? [reply ? `${note} ‹ ${reply}` : note, tone] : [reply];
}

export function noAgents({ all, session, workspace }: ScopeFlags): string {
  if (all) return "No agents are running in Herdr. If some are, `shepherd doctor` says why they are not seen.";
  const place = session && !workspace ? "session" : "workspace";
  return `No agents in this ${place}. Add --all to look in every one.`;
}

function unresponsiveNote(sessions: string[] | undefined, screen: Screen): string[] {
  if (!sessions) return [];
  const note = `Herdr does not answer (session ${sessions.join(", ")}). Its agents are as last known, and newer ones are missing.`;
  return ["", ...block([note, "yellow"], screen)];
}

export function agentList(agents: Agent[], scope: ScopeFlags, screen: Screen, unresponsive?: string[]): string[] {
  if (agents.length === 0) return [noAgents(scope)];
  const { header, rows } = agentRows(agents, screen);
  return [header, ...rows.flat(), ...unresponsiveNote(unresponsive, screen)];
}
