import { type AgentView, DEFAULT_SESSION, sessionSocketPath } from "@shepherd/herdr";
import { HerdrController } from "@shepherd/herdr/controller";
import type { Environment } from "../child.ts";
import { advance } from "./agents.ts";
import { createPane } from "./layout.ts";
import type { Pane, Terminal } from "./model.ts";
import { handOver, startCold } from "./new-server.ts";
import { workspaceInfo } from "./records.ts";
import { ScriptedTerminal } from "./scripted-terminal.ts";
import { Session } from "./session.ts";
import { type AgentOptions, destinationOf, type Placement, SimulatedPane } from "./simulated-pane.ts";
import { type Fault, type Request, SocketServer } from "./socket-server.ts";
import { TmuxServer } from "./tmux/tmux-server.ts";
import { TmuxTerminal } from "./tmux/tmux-terminal.ts";
import { type HerdrVersion, QUICK_TIMING, REAL_TIMING, RELEASES, type Timing } from "./versions.ts";

export interface HerdrOptions {
  home: string;
  session?: string;
  /** The server's environment, which its panes inherit. `HOME` is always `home`. */
  env?: Record<string, string | undefined>;
}

export interface SimulatedHerdrOptions extends HerdrOptions {
  version?: HerdrVersion;
  /** `tmux` gives each pane a real shell (Linux only), and makes real timing the default. */
  terminals?: "scripted" | "tmux";
  timing?: Partial<Timing>;
  /** Sees every reply and event that is sent. */
  onLine?: (line: object) => void;
}

export interface PaneOptions extends Placement {
  cwd?: string;
  env?: Environment;
}

/** A Herdr server in this process: its socket for the code under test, and controls for the test. */
export class SimulatedHerdr {
  readonly sessionName: string;
  readonly socketPath: string;
  readonly client: HerdrController;
  /** Called when `agent.start` targets a scripted pane. A handler that starts no agent simulates a missing binary. */
  onLaunch: (pane: SimulatedPane, launch: { kind: string; args: string[] }) => unknown = (pane, { kind }) =>
    pane.startAgent({ kind });
  onPrompt: ((pane: SimulatedPane, text: string) => unknown) | undefined;
  onKeys: ((pane: SimulatedPane, keys: string[]) => unknown) | undefined;

  readonly #session: Session;
  readonly #server: SocketServer;
  readonly #handles = new WeakMap<Pane, SimulatedPane>();
  #tmux: TmuxServer | undefined;
  #clock: NodeJS.Timeout | undefined;

  static async start(options: SimulatedHerdrOptions): Promise<SimulatedHerdr> {
    const herdr = new SimulatedHerdr(options);
    await herdr.#listen();
    return herdr;
  }

  private constructor(options: SimulatedHerdrOptions) {
    const { home, session = DEFAULT_SESSION, version = "0.8", terminals = "scripted" } = options;
    const given = Object.entries({ ...options.env, HOME: home }).filter(([, value]) => value !== undefined);
    const env: Environment = Object.fromEntries(given);
    this.sessionName = session;
    this.socketPath = sessionSocketPath(env, session);
    this.client = new HerdrController(this.socketPath);
    this.#session = new Session({
      release: RELEASES[version],
      timing: { ...(terminals === "tmux" ? REAL_TIMING : QUICK_TIMING), ...options.timing },
      home,
      env: {
        ...env,
        HERDR_SOCKET_PATH: this.socketPath,
        ...(session !== DEFAULT_SESSION && { HERDR_SESSION: session }),
      },
      spawn: (pane, cwd, paneEnv) => {
        if (terminals === "scripted") return this.#scriptedTerminal(pane, cwd);
        this.#tmux ??= new TmuxServer();
        return new TmuxTerminal(this.#tmux, this.#session, pane, cwd, paneEnv);
      },
    });
    this.#server = new SocketServer(this.#session, this.socketPath, options.onLine);
  }

  get panes(): SimulatedPane[] {
    return this.#session.panes.map((pane) => this.#handle(pane));
  }

  /** By pane id, old or new, or by agent name. */
  pane(target: string): SimulatedPane {
    return this.#handle(this.#session.findAgent(target) ?? this.#session.pane(target));
  }

  get view(): AgentView | undefined {
    return this.#session.view;
  }

  get toasts(): Session["toasts"] {
    return this.#session.toasts;
  }

  workspaceTokens(workspaceId: string): Record<string, string> {
    return this.#session.workspace(workspaceId).tokens.values ?? {};
  }

  /** Every request so far, oldest first. */
  get requests(): readonly Request[] {
    return this.#server.requests;
  }

  calls(method?: string): number {
    return this.requests.filter((request) => method === undefined || request.method === method).length;
  }

  get openConnections(): number {
    return this.#server.connections;
  }

  get fault(): Fault | undefined {
    return this.#server.fault;
  }

  set fault(fault: Fault | undefined) {
    this.#server.fault = fault;
  }

  addPane({ cwd, env, ...placement }: PaneOptions = {}): SimulatedPane {
    const destination = destinationOf(this.#session, placement);
    return this.#handle(createPane(this.#session, destination, { cwd, env, label: placement.workspaceLabel }));
  }

  /** Returns the new workspace's root pane. */
  addWorkspace({ label, ...options }: { label?: string; cwd?: string; env?: Environment } = {}): SimulatedPane {
    return this.addPane({ ...options, workspace: "new", workspaceLabel: label });
  }

  addAgent(options: PaneOptions & AgentOptions): SimulatedPane {
    return this.addPane(options).startAgent(options);
  }

  dropConnections(): void {
    this.#server.dropConnections();
  }

  /** A new server takes over the living panes. */
  async handoff(): Promise<void> {
    await this.#server.close();
    handOver(this.#session);
    await this.#listen();
  }

  /** Stops if need be, then restores the layout with new shells. */
  async restart(): Promise<void> {
    await this.stop();
    startCold(this.#session);
    await this.#listen();
  }

  /** A crash: the socket file stays behind, and refuses connections. */
  async kill(): Promise<void> {
    await this.#server.close({ leaveSocketFile: true });
    await this.stop();
  }

  async stop(): Promise<void> {
    clearInterval(this.#clock);
    await this.#server.close();
    for (const pane of this.#session.panes) pane.terminal.close();
    await this.#tmux?.stop();
    this.#tmux = undefined;
  }

  async #listen(): Promise<void> {
    const session = this.#session;
    clearInterval(this.#clock);
    this.#clock = setInterval(() => {
      const now = Date.now();
      for (const pane of session.panes) advance(session, pane, now);
      for (const workspace of session.workspaces.filter(({ tokens }) => tokens.expire(now))) {
        session.events.emit("workspace.metadata_updated", { workspace: workspaceInfo(session, workspace) });
      }
    }, session.settings.timing.pollMs).unref();
    await this.#server.listen();
  }

  #handle(pane: Pane): SimulatedPane {
    const handle = this.#handles.get(pane) ?? new SimulatedPane(this.#session, pane);
    this.#handles.set(pane, handle);
    return handle;
  }

  #scriptedTerminal(pane: () => Pane, cwd: string): Terminal {
    return new ScriptedTerminal(cwd, this.#session.settings.timing.shellStartMs, {
      launch: (kind, args) => this.onLaunch(this.#handle(pane()), { kind, args }),
      prompt: (text) => {
        const handle = this.#handle(pane());
        handle.prompts.push(text);
        handle.onPrompt?.(text);
        this.onPrompt?.(handle, text);
      },
      keys: (keys) => {
        const handle = this.#handle(pane());
        handle.onKeys?.(keys);
        this.onKeys?.(handle, keys);
      },
    });
  }
}
