import { matchesKey, visibleWidth } from "@earendil-works/pi-tui";
import { pluralize } from "@shepherd/base/quantities";
import { block, line } from "@shepherd/base/terminal/layout";
import { paint, type Screen } from "@shepherd/base/terminal/screen";
import type { Agent } from "@shepherd/protocol/records";
import { noAgents } from "../view/agent-list.ts";
import { ChangedFiles } from "./changed-files.ts";
import { type Group, groupOf, groupsOf, inNeed } from "./groups.ts";
import { type Host, lines, MARGIN, moved, type Page, rowsOf, Window } from "./page.ts";
import { LEAST_PANEL_ROWS, panelLines } from "./panel.ts";
import { boardItems, tallies } from "./rows.ts";

/** From this width up the panel stands beside the list, and below it under the list. */
const BESIDE = 110;
const PANEL_SHARE = 0.38;
const DIVIDER = " │ ";
/** A shorter screen has no room for the panel under the list. */
const LEAST_HEIGHT = 12;
const LEAST_SCROLLED = 4;
const RULE = "── ";

export class Board implements Page {
  readonly agents = new Map<string, Agent>();
  readonly body = lines((width) => this.#render(width));
  readonly #host: Host;
  readonly #window = new Window();
  readonly #files: ChangedFiles;
  /** Undefined until a key is pressed. Until then the selection follows whoever has waited longest. */
  #selected: { id: string; index: number } | undefined;
  /** The one workspace that is shown. */
  #only: string | undefined;
  #isPanelAlone = false;

  constructor(host: Host) {
    this.#host = host;
    this.#files = new ChangedFiles(host);
  }

  get keys(): string[] {
    const tab = this.#isPanelAlone ? "tab list" : "tab more";
    return ["f go", "n next", this.#only ? "w widen" : "w narrow", "↵ read", tab, "/ search", "↑↓ select", "q quit"];
  }

  /** It counts every agent even while the list is narrowed, so that none in need goes unseen. */
  heading(screen: Screen): string {
    const agents = [...this.agents.values()];
    return line([["Shepherd", "bold"], [pluralize(agents.length, "agent")], ...tallies(agents)], screen);
  }

  press(key: string): void {
    const { agents, index } = this.#selection();
    const agent = agents[moved(key, index, agents.length) ?? index];
    if (!agent) return;
    this.#selected = { id: agent.id, index: agents.indexOf(agent) };
    if (matchesKey(key, "enter")) this.#host.open({ target: agent.id });
    else if (matchesKey(key, "f")) this.#host.jump(agent.id);
    else if (matchesKey(key, "n")) this.#selectAfter(agent);
    else if (matchesKey(key, "w")) this.#only = this.#only ? undefined : groupOf(agent);
    else if (matchesKey(key, "tab")) this.#isPanelAlone = !this.#isPanelAlone;
  }

  /** Undoes the latest narrowing of the view, and says whether there was one. */
  back(): boolean {
    if (this.#isPanelAlone) this.#isPanelAlone = false;
    else if (this.#only) this.#only = undefined;
    else return false;
    return true;
  }

  #selectAfter(agent: Agent): void {
    const waiting = inNeed(this.#selection().agents);
    const next = waiting[(waiting.indexOf(agent) + 1) % waiting.length];
    if (next) this.#selected = { id: next.id, index: 0 };
    else this.#host.say("No agent here needs you.");
  }

  #selection(): { groups: Group[]; agents: Agent[]; index: number } {
    const all = groupsOf([...this.agents.values()]);
    if (!all.some(({ key }) => key === this.#only)) this.#only = undefined;
    const groups = all.filter(({ key }) => key === (this.#only ?? key));
    const agents = groups.flatMap((group) => group.agents);
    const id = this.#selected?.id ?? inNeed(agents)[0]?.id;
    const found = agents.findIndex((agent) => agent.id === id);
    // When the selected agent has gone, its neighbour takes its place.
    return { groups, agents, index: found >= 0 ? found : Math.min(this.#selected?.index ?? 0, agents.length - 1) };
  }

  #render(width: number): string[] {
    const host = this.#host;
    const height = host.height();
    const { groups, agents, index } = this.#selection();
    const agent = agents[index];
    if (!agent) return block([noAgents(host.scope), "dim"], host.screen(width), "  ");
    const details = { agent, files: this.#files.of(agent) };
    const panel = (cells: number, rows: number) => panelLines(details, host.screen(cells), rows);
    const list = (cells: number, rows: number) => {
      const screen = host.screen(cells - MARGIN);
      const items = boardItems(groups, screen, rows);
      if (rowsOf(items) <= rows || rows < LEAST_SCROLLED) return this.#window.show(items, index, rows, screen);
      const position = line([[`${index + 1} of ${agents.length}; ↑↓ for the rest`, "dim"]], screen);
      return [...this.#window.show(items, index, rows - 1, screen), position];
    };
    const dim = (text: string) => paint(text, "dim", host.screen(width));

    if (this.#isPanelAlone) return panel(width, height);
    if (width >= BESIDE) {
      const panelCells = Math.floor(width * PANEL_SHARE);
      const listCells = width - panelCells - DIVIDER.length;
      const [left, right] = [list(listCells, height), panel(panelCells, height)];
      return Array.from({ length: height }, (_, row) => {
        const text = left[row] ?? "";
        return text + " ".repeat(Math.max(0, listCells - visibleWidth(text))) + dim(DIVIDER) + (right[row] ?? "");
      });
    }
    if (height < LEAST_HEIGHT) return list(width, height);
    const above = list(width, height - LEAST_PANEL_ROWS);
    const [title = "", ...rest] = panel(width - RULE.length, height - above.length);
    const rule = ` ${"─".repeat(width)}`.slice(0, Math.max(0, width - RULE.length - visibleWidth(title)));
    return [...above, dim(RULE) + title + dim(rule), ...rest];
  }
}
