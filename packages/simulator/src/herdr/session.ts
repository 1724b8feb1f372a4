import type { AgentView } from "@shepherd/herdr";
import type { Environment } from "../child.ts";
import { EventRing } from "./event-ring.ts";
import { isAgentPane, type Pane, type SpawnTerminal, type Tab, type Workspace } from "./model.ts";
import { refuse } from "./refusal.ts";
import type { Release, Timing } from "./versions.ts";

export interface SessionSettings {
  release: Release;
  timing: Timing;
  home: string;
  /** The server's environment, which every pane inherits. */
  env: Environment;
  spawn: SpawnTerminal;
}

/** The state of one Herdr server, with lookups by the ids that its API accepts. */
export class Session {
  readonly settings: SessionSettings;
  workspaces: Workspace[] = [];
  activeWorkspace: Workspace | undefined;
  workspacesMade = 0;
  stateChanges = 0;
  view: AgentView | undefined;
  /** `answer` is the reason that a notification gets. Herdr's toasts are off by default. */
  readonly toasts = { answer: "disabled", shown: [] as { title: string; body?: string | null | undefined }[] };
  events = new EventRing();

  constructor(settings: SessionSettings) {
    this.settings = settings;
  }

  get tabs(): Tab[] {
    return this.workspaces.flatMap((workspace) => workspace.tabs);
  }

  get panes(): Pane[] {
    return this.tabs.flatMap((tab) => tab.panes);
  }

  get focusedPane(): Pane | undefined {
    return this.activeWorkspace?.activeTab?.activePane;
  }

  /** A bare number is a position; no id means the one that the user is in. */
  workspace(id: string | undefined): Workspace {
    const found =
      id === undefined
        ? this.activeWorkspace
        : (this.workspaces.find((workspace) => workspace.id === id) ?? this.workspaces[Number(id) - 1]);
    return found ?? refuse("workspace_not_found", `workspace ${id} not found`);
  }

  tab(id: string): Tab {
    return this.tabs.find((tab) => tab.id === id) ?? refuse("tab_not_found", `tab ${id} not found`);
  }

  findPane(id: string): Pane | undefined {
    return this.panes.find((pane) => pane.id === id || pane.aliases.includes(id));
  }

  pane(id: string | undefined): Pane {
    const found = id === undefined ? this.focusedPane : this.findPane(id);
    return found ?? refuse("pane_not_found", `pane ${id} not found`);
  }

  findAgent(target: string): Pane | undefined {
    const older = (pane: Pane) => (this.settings.release.modern ? [] : [pane.terminalId, pane.agent, ...pane.aliases]);
    return this.panes.find((pane) => isAgentPane(pane) && [pane.id, pane.name, ...older(pane)].includes(target));
  }

  agent(target: string): Pane {
    return this.findAgent(target) ?? refuse("agent_not_found", `agent target ${target} not found`);
  }
}
