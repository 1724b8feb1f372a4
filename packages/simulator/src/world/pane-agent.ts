import { type Activity, ScriptedAgent, type ScriptedAgentOptions } from "../agents/scripted-agent.ts";
import type { SimulatedPane } from "../herdr/index.ts";

export interface PaneAgentOptions extends ScriptedAgentOptions {
  name?: string;
  /** Whether Herdr's integration reports the session. Without it, only the arguments name the log. */
  integration?: boolean;
  /** A real process to stand for the agent. By default its pid is one that no process has. */
  pid?: number;
  /** Writes what the log holds before Herdr first shows the agent. */
  history?: (agent: ScriptedAgent) => unknown;
}

// Above the largest pid that Linux or macOS gives, so that no real process's facts are taken for this agent's.
let nextPid = 5_000_000;

/** A scripted agent in a simulated pane. Herdr's status follows each step, once that step is in the log. */
export class PaneAgent extends ScriptedAgent {
  readonly pane: SimulatedPane;
  /** Turn off to set `pane`'s status by hand: early, late or wrong. */
  autoStatus = false;
  readonly #integration: boolean;
  readonly #pid: number;

  constructor(
    pane: SimulatedPane,
    { name, integration = true, pid = nextPid++, history, ...options }: PaneAgentOptions,
  ) {
    super(options);
    this.pane = pane;
    this.#integration = integration;
    this.#pid = pid;
    history?.(this);
    pane.startAgent({ kind: this.kind, name });
    this.autoStatus = true;
    this.#announceSession();
  }

  /** Opens a shell call and shows the approval dialog. `toolResult` approves it and `interrupt` refuses it. */
  requestApproval(command: string, options: { say?: string } = {}): this {
    this.toolCall(command, options);
    this.pane.setStatus("blocked");
    return this;
  }

  override fork(): this {
    return super.fork().#announceSession();
  }

  override newSession(): this {
    return super.newSession().#announceSession();
  }

  protected override onActivity(activity: Activity): void {
    if (!this.autoStatus) return;
    if (activity === "resting") this.pane.finishTurn();
    else this.pane.setStatus(activity);
  }

  #announceSession(): this {
    const { name } = this.pane;
    this.pane.setProcesses([{ pid: this.#pid, name: this.kind, argv: this.argv, cwd: this.cwd }]);
    if (this.#integration) this.pane.setSession(this.agentSession);
    // Herdr keeps a name through a change of session when `agent.start` gave it.
    if (this.pane.name !== name) this.pane.setName(name);
    return this;
  }
}
