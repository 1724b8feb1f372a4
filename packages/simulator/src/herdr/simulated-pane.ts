import type { ForegroundProcess, HerdrAgent, HerdrStatus } from "@shepherd/herdr";
import type { Environment } from "../child.ts";
import * as agents from "./agents.ts";
import { closePane, type Destination, exitPane, focusPane, movePane } from "./layout.ts";
import { type Pane, statusOf } from "./model.ts";
import { agentInfo } from "./records.ts";
import { ScriptedTerminal } from "./scripted-terminal.ts";
import type { Session } from "./session.ts";

export interface AgentOptions {
  kind: string;
  name?: string;
  /** `idle` by default. */
  status?: HerdrStatus;
  /** What the agent's integration reports; none by default, as for a user who installed none. */
  session?: agents.SessionRef;
  processes?: ForegroundProcess[];
}

/** Ids, or `new`. By default the active tab of the first workspace, which is made if there is none. */
export interface Placement {
  workspace?: string;
  workspaceLabel?: string;
  tab?: string;
}

export function destinationOf(session: Session, { workspace: workspaceId, tab }: Placement): Destination {
  if (tab && tab !== "new") return { tab: session.tab(tab) };
  if (workspaceId === "new") return {};
  const workspace = workspaceId ? session.workspace(workspaceId) : session.workspaces[0];
  return tab === "new" ? { workspace } : { tab: workspace?.activeTab };
}

/** A test's handle on one pane. It stays valid through moves, handoffs and restarts. */
export class SimulatedPane {
  /** Each text that was submitted with Enter. */
  readonly prompts: string[] = [];
  onPrompt: ((text: string) => unknown) | undefined;
  onKeys: ((keys: string[]) => unknown) | undefined;
  readonly #session: Session;
  readonly #pane: Pane;

  constructor(session: Session, pane: Pane) {
    this.#session = session;
    this.#pane = pane;
  }

  get id(): string {
    return this.#pane.id;
  }
  get terminalId(): string {
    return this.#pane.terminalId;
  }
  get tabId(): string {
    return this.#pane.tab.id;
  }
  get workspaceId(): string {
    return this.#pane.tab.workspace.id;
  }
  get cwd(): string {
    return this.#pane.terminal.facts().cwd;
  }
  /** What a process in the pane inherits. Its ids are stale after a move. */
  get env(): Environment {
    return this.#pane.env;
  }
  get name(): string | undefined {
    return this.#pane.name;
  }
  get status(): HerdrStatus {
    return statusOf(this.#pane);
  }
  get tokens(): Record<string, string> {
    return this.#pane.tokens.values ?? {};
  }
  get info(): HerdrAgent {
    return agentInfo(this.#session, this.#pane);
  }
  get screen(): string {
    return this.#pane.terminal.read(false);
  }

  startAgent({ kind, name, status = "idle", session, processes }: AgentOptions): this {
    if (processes) this.setProcesses(processes);
    agents.detectAgent(this.#session, this.#pane, kind);
    if (session) this.setSession(session);
    if (name) this.setName(name);
    this.setStatus(status);
    return this;
  }

  setStatus(status: HerdrStatus): void {
    agents.setStatus(this.#session, this.#pane, status);
  }

  /** Comes to rest as Herdr decides: `idle` in the tab that the user is in, `done` elsewhere. */
  finishTurn(): void {
    this.#pane.grace = undefined;
    agents.setState(this.#session, this.#pane, "idle");
  }

  setName(name: string | undefined): void {
    agents.setName(this.#session, this.#pane, name);
  }

  /** `agent` is for reporting a session of another kind than the pane's. */
  setSession(ref: agents.SessionRef | undefined, agent = this.#pane.agent ?? ""): void {
    agents.setAgentSession(this.#session, this.#pane, agent, ref);
  }

  setTitle(title: string | undefined): void {
    agents.setTerminalTitle(this.#session, this.#pane, title);
  }

  setProcesses(processes: ForegroundProcess[]): void {
    this.#scripted.processes = processes;
    this.#pane.dormant = false;
  }

  setScreen(text: string): void {
    this.#scripted.screen = text;
  }

  /** Types a line and Enter, as the user would. */
  run(line: string): void {
    this.#pane.terminal.write(line, "type");
    this.#pane.terminal.press(["enter"]);
  }

  focus(): void {
    focusPane(this.#session, this.#pane);
  }

  move(to: Placement): void {
    movePane(this.#session, this.#pane, destinationOf(this.#session, to), to.workspaceLabel);
  }

  /** The agent quits; the pane and its shell live on. */
  release(): void {
    this.setProcesses([]);
    agents.releaseAgent(this.#session, this.#pane);
  }

  close(): void {
    closePane(this.#session, this.#pane);
  }

  /** The pane's root process ends. */
  exit(): void {
    exitPane(this.#session, this.#pane);
  }

  get #scripted(): ScriptedTerminal {
    if (this.#pane.terminal instanceof ScriptedTerminal) return this.#pane.terminal;
    throw new Error(`Pane ${this.id} hosts a real shell, which cannot be scripted.`);
  }
}
