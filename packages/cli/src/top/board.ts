import { matchesKey } from "@earendil-works/pi-tui";
import { counted } from "@shepherd/protocol/quantities";
import type { Agent } from "@shepherd/protocol/records";
import { agentRows, noAgents } from "../view/agent-list.ts";
import { block, line, type Span } from "../view/layout.ts";
import type { Screen } from "../view/screen.ts";
import { statusOf } from "../view/words.ts";
import { type Host, lines, MARGIN, moved, type Page, Window } from "./page.ts";

const TALLIED = ["blocked", "working", "done", "idle"] as const;

const isBlocked = (agent: Agent) => agent.agentStatus === "blocked";

/** Blocked agents come first. The rest keep their places, so that rows do not jump about as statuses change. */
export function boardOrder(agents: Iterable<Agent>): Agent[] {
  return [...agents].sort((one, other) => Number(isBlocked(other)) - Number(isBlocked(one)));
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
    const groups = Map.groupBy(agents, (agent) => agent.agentStatus);
    const tallies = TALLIED.flatMap((status): Span[] => {
      const group = groups.get(status);
      return group?.[0] ? [[`${group.length} ${status}`, statusOf(group[0])[1]]] : [];
    });
    return line([["Shepherd", "bold"], [counted(agents.length, "agent")], ...tallies], screen);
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
    const { header, rows } = agentRows(agents, screen);
    return [`  ${header}`, ...this.#window.show(rows, index, this.#host.height() - 1, screen)];
  }
}
