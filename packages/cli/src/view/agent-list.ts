import { displayName, tabOrBranch } from "@shepherd/base/agent-names";
import { replyOf } from "@shepherd/base/agent-state";
import { block, type Column, line, type Span, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Agent } from "@shepherd/protocol/records";
import type { ScopeFlags } from "../scope.ts";
import { noteLines, notesOf } from "./notes.ts";
import { activityOf, age, contextUse, folderOf, gist, historyNote, statusOf, troubleOf } from "./words.ts";

/** Below this, one line cannot hold an agent's facts, as in a pane of an 80-column Herdr. */
const NARROW = 72;
/** Below this, excerpts get lines of their own under each row. */
const WIDE = 140;

const nameSpan = (agent: Agent): Span => [displayName(agent), agent.name ? "bold" : undefined];

const ageOf = ({ waitingSince, history, updatedAt }: Agent, screen: Screen): Span => [
  age(waitingSince ?? history.updatedAt ?? updatedAt, screen),
];

/** A session's name is worth showing only beside another's. */
function sessionOf({ herdrSessionName }: Agent, agents: Agent[]): Span {
  return [agents.some((other) => other.herdrSessionName !== herdrSessionName) ? herdrSessionName : ""];
}

/** The columns that tell agents apart. */
export function agentColumns(agents: Agent[], screen: Screen) {
  return {
    name: { title: "name", most: 36, least: 14, share: 2, cell: nameSpan },
    kind: { title: "agent", most: 12, cell: ({ agent }) => [agent] },
    status: { title: "status", cell: statusOf },
    pane: { title: "pane", cell: ({ paneId }) => [paneId] },
    session: { title: "session", most: 16, optional: true, cell: (agent) => sessionOf(agent, agents) },
    tab: { title: "tab/branch", most: 20, least: 10, share: 1, optional: true, cell: (agent) => [tabOrBranch(agent)] },
    age: { title: "age", optional: true, cell: (agent) => ageOf(agent, screen) },
    context: { title: "context", optional: true, cell: ({ history }) => contextUse(history.usage) },
    folder: { title: "folder", most: 32, least: 10, share: 1, cell: folderOf },
  } satisfies Record<string, Column<Agent>>;
}

/** What the agent is doing or asking, or why it has stopped or has no history. */
export const situationOf = (agent: Agent) => historyNote(agent.history) ?? activityOf(agent) ?? troubleOf(agent);

/** An answer to an earlier prompt is left out, or it would look like the reply to the prompt beside it. */
export function latestOf(agent: Agent): Span {
  const reply = gist(replyOf(agent.history)?.text);
  const situation = situationOf(agent);
  if (!situation) return [reply];
  const [text, tone, shorten] = situation;
  // A call or a question gets the whole cell, so that its end is seen.
  return shorten || !reply ? situation : [`${text} ‹ ${reply}`, tone];
}

export function indented(spans: Span[], screen: Screen): string[] {
  return spans.some(([text]) => text) ? [`  ${line(spans, screen, " · ", screen.width - 2)}`] : [];
}

function excerptLines(agent: Agent, screen: Screen): string[] {
  const { lastUserMessage: asked, lastAssistantMessage: answered } = agent.history;
  const said: Span[] = [[asked && `› ${gist(asked.text)}`, "dim"], [answered && `‹ ${gist(answered.text)}`]];
  // An answer to an earlier prompt goes above the prompt that followed it.
  if (!replyOf(agent.history)) said.reverse();
  return [...said, situationOf(agent) ?? [""]].flatMap((span) => indented([span], screen));
}

function tableRows(agents: Agent[], screen: Screen): string[] {
  const isWide = screen.width >= WIDE;
  const excerpts: Column<Agent>[] = [
    { title: "last user", share: 2, cell: ({ history }) => [gist(history.lastUserMessage?.text), "dim"] },
    { title: "last assistant", least: 32, share: 4, cell: latestOf },
  ];
  const columns = [...Object.values(agentColumns(agents, screen)), ...(isWide ? excerpts : [])];
  const [header = "", ...lines] = table(agents, columns, screen);
  const rows = agents.flatMap((agent, row) => [
    lines[row] ?? "",
    ...(isWide ? [] : excerptLines(agent, screen)),
    ...noteLines(notesOf(agent, screen), screen),
  ]);
  return [header, ...rows];
}

/** The same facts as in the table, on two lines. */
function stackedRows(agents: Agent[], screen: Screen): string[] {
  const { name, kind, status, pane, session, tab, age, context, folder } = agentColumns(agents, screen);
  const [, ...first] = table(agents, [name, status, pane, age], screen);
  const [, ...second] = table(agents, [kind, session, tab, context, folder], { ...screen, width: screen.width - 2 });
  return agents.flatMap((agent, row) => [
    first[row] ?? "",
    `  ${second[row]}`,
    ...excerptLines(agent, screen),
    ...noteLines(notesOf(agent, screen), screen),
  ]);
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
  const rows = screen.width < NARROW ? stackedRows(agents, screen) : tableRows(agents, screen);
  return [...rows, ...unresponsiveNote(unresponsive, screen)];
}
