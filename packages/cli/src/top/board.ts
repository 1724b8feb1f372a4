import { matchesKey } from "@earendil-works/pi-tui";
import { byNeed, countStates } from "@shepherd/base/agent-state";
import { pluralize } from "@shepherd/base/quantities";
import { block, line, type Span, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Agent } from "@shepherd/protocol/records";
import { agentColumns, latestOf, noAgents } from "../view/agent-list.ts";
import { STATE_LOOKS } from "../view/words.ts";
import { type Host, lines, MARGIN, moved, type Page, Window } from "./page.ts";

/** Those that need the person most come first. Agents in the same state keep Herdr's order. */
export function boardOrder(agents: Iterable<Agent>): Agent[] {
  return [...agents].sort(byNeed);
}

export class Board implements Page {
  readonly agents = new Map<string, Agent>();
  readonly keys = "↑↓ select · enter open · / search · q quit";
  readonly body = lines((width) => this.#render(width));
  readonly #host: Host;
  readonly #window = new Window();
  #selectedId: string | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  heading(screen: Screen): string {
    const agents = boardOrder(this.agents.values());
    const tallies = countStates(agents).map(({ state, count }): Span => [`${count} ${state}`, STATE_LOOKS[state][1]]);
    return line([["Shepherd", "bold"], [pluralize(agents.length, "agent")], ...tallies], screen);
  }

  press(key: string): void {
    const { agents, index } = this.#selection();
    const selected = agents[moved(key, index, agents.length) ?? index];
    this.#selectedId = selected?.id;
    if (selected && matchesKey(key, "enter")) this.#host.open(selected.id);
  }

  #selection(): { agents: Agent[]; index: number } {
    const agents = boardOrder(this.agents.values());
    const index = agents.findIndex((agent) => agent.id === this.#selectedId);
    return { agents, index: Math.max(0, index) };
  }

  #render(width: number): string[] {
    const screen = this.#host.screen(width - MARGIN);
    const { agents, index } = this.#selection();
    if (agents.length === 0) return block([noAgents(this.#host.scope), "dim"], screen, "  ");
    const [header, ...facts] = table(agents, Object.values(agentColumns(agents, screen)), screen);
    const rows = agents.map((agent, row) => [
      facts[row] ?? "",
      `  ${line([latestOf(agent)], screen, "", screen.width - 2)}`,
    ]);
    return [`  ${header}`, ...this.#window.show(rows, index, this.#host.height() - 1, screen)];
  }
}
