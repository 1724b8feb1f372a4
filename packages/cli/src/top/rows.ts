// The board's list: a heading for each workspace, and under it each agent's facts and latest words.
import { countStates, needsAttention } from "@shepherd/base/agent-state";
import { type Column, line, type Span, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Agent } from "@shepherd/protocol/records";
import { agentColumns, indented, latestOf } from "../view/agent-list.ts";
import { isWarning, noteLines, notesOf } from "../view/notes.ts";
import { STATE_LOOKS } from "../view/words.ts";
import type { Group } from "./groups.ts";
import { type Item, rowsOf } from "./page.ts";

/** Below this, a state is only its mark, and the kind is left to the panel. */
const NARROW = 64;

export function tallies(agents: Agent[]): Span[] {
  return countStates(agents).map(({ state, count }) => [`${count} ${state}`, STATE_LOOKS[state][1]]);
}

function columnsFor(agents: Agent[], screen: Screen): Column<Agent>[] {
  const { status, name, kind, pane, tab, age, context, folder } = agentColumns(agents, screen);
  const mark = ({ state }: Agent): Span => [STATE_LOOKS[state][0]?.charAt(0), STATE_LOOKS[state][1]];
  const columns: Column<Agent>[] =
    screen.width < NARROW
      ? [{ title: "", cell: mark }, name, { ...tab, least: 8 }, age, folder]
      : [status, name, kind, tab, age, context, { ...pane, optional: true }, folder];
  // The board has no header, so a title must not widen its column.
  return columns.map((column) => ({ ...column, title: "" }));
}

/** Which agents have a line for their latest words, from the longest layout to the shortest. */
const LAYOUTS: ((agent: Agent) => boolean)[] = [
  () => true,
  ({ state }) => needsAttention(state),
  ({ state }) => state === "blocked",
  () => false,
];

/** One item for each agent, in the groups' order, in the longest layout that fits in `height`. */
export function boardItems(groups: Group[], screen: Screen, height: number): Item[] {
  const agents = groups.flatMap((group) => group.agents);
  const [, ...facts] = table(agents, columnsFor(agents, screen), screen);
  let items: Item[] = [];
  for (const hasWords of LAYOUTS) {
    // The shorter layouts keep only the notes that are warnings.
    const isKept = (note: Span) => hasWords === LAYOUTS[0] || isWarning(note);
    items = groups.flatMap((group) =>
      group.agents.map((agent, index) => ({
        heading: index === 0 ? line([[group.label, "cyan"], ...tallies(group.agents)], screen) : undefined,
        lines: [
          facts[agents.indexOf(agent)] ?? "",
          ...(hasWords(agent) ? indented([latestOf(agent)], screen) : []),
          ...noteLines(notesOf(agent, screen).filter(isKept), screen),
        ],
      })),
    );
    if (rowsOf(items) <= height) break;
  }
  return items;
}
