import type { ForegroundProcess, HerdrAgentSession, HerdrStatus, HerdrWorkspace } from "@shepherd/herdr";
import type { Environment } from "../child.ts";
import type { Tokens } from "./tokens.ts";

export interface Workspace {
  id: string;
  serial: number;
  label: string;
  tabs: Tab[];
  activeTab?: Tab;
  tabsMade: number;
  panesMade: number;
  tokens: Tokens;
  worktree?: HerdrWorkspace["worktree"];
}

export interface Tab {
  id: string;
  number: number;
  label: string;
  workspace: Workspace;
  panes: Pane[];
  activePane?: Pane;
}

/** What Herdr stores. `done` is derived: idle, and not yet seen. */
export type AgentState = Exclude<HerdrStatus, "done">;

/** An agent that `agent.start` asked for. */
export interface Launch {
  kind: string;
  phase: "pending" | "blocked" | "ready";
  readyAt: number;
  deadline: number;
}

export interface Pane {
  id: string;
  /** Ids from before a move, which only `pane.*` methods accept. */
  aliases: string[];
  terminalId: string;
  tab: Tab;
  /** The environment is set when the pane is made, so the ids in it are stale after a move. */
  env: Environment;
  terminal: Terminal;
  label?: string;
  terminalTitle?: string;
  presentation: { title?: string; display_agent?: string; state_labels?: Record<string, string> };
  tokens: Tokens;
  revision: number;

  agent?: string;
  name?: string;
  session?: HerdrAgentSession;
  launch?: Launch;
  state: AgentState;
  seen: boolean;
  stateChangeSeq: number;
  completionSeq?: number;
  /** The state comes from the agent's own reports, and the screen is ignored. */
  hooked: boolean;
  /** Restored by a restart, and not yet resumed: listed as an agent, with no process at all. */
  dormant?: boolean;
  /** A detected agent shows as `unknown` between these times, and then as `state`. */
  grace?: { from: number; until: number; state: AgentState };
}

export interface TerminalFacts {
  cwd: string;
  foregroundCwd: string;
  shellPid?: number;
  groupId?: number;
  processes: ForegroundProcess[];
}

/** What runs in a pane: a script's stand-in, or a real shell. */
export interface Terminal {
  facts(): TerminalFacts;
  /** The shell is alone in the foreground. */
  isAtPrompt(): boolean;
  launch(kind: string, args: string[]): void;
  /** `paste` is bracketed when the program has asked for that; `type` never is. */
  write(text: string, as: "paste" | "type"): void;
  press(keys: string[]): void;
  read(scrollback: boolean, styled?: boolean): string;
  close(): void;
}

export type SpawnTerminal = (pane: () => Pane, cwd: string, env: Environment) => Terminal;

export function statusOf(pane: Pane): HerdrStatus {
  return pane.state === "idle" && !pane.seen ? "done" : pane.state;
}

export function isAgentPane(pane: Pane): boolean {
  return pane.agent !== undefined || pane.name !== undefined;
}
