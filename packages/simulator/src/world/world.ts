import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { call } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import { stopDaemon } from "@shepherd/client/lifecycle/stop";
import type { CallName, RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import { bareEnvironment, Child, type Environment, type Finished } from "../child.ts";
import { scratchDirectory } from "../files.ts";
import { type PaneOptions, SimulatedHerdr, type SimulatedHerdrOptions, type SimulatedPane } from "../herdr/index.ts";
import { Macos } from "../macos/index.ts";
import { PaneAgent, type PaneAgentOptions } from "./pane-agent.ts";

export const BUILT_CLI = join(import.meta.dirname, "../../../../dist/cli.cjs");
export const BUILT_LAUNCHER = join(import.meta.dirname, "../../../shepherd-launcher/dist/cli.mjs");

type SessionOptions = Omit<SimulatedHerdrOptions, "home" | "env"> & { env?: Environment };

export interface WorldOptions extends SessionOptions {
  /** The `shepherd` script to run. */
  cli?: string;
  /** A world whose running daemon serves this one too, which saves starting one. Agents then log in that world's home. */
  daemonOf?: World | undefined;
  /** Makes every Node program in it run as on macOS. `TEST_MACOS=1` does that for all worlds. */
  macos?: boolean;
}

export interface AddAgentOptions extends Omit<PaneAgentOptions, "home" | "cwd">, PaneOptions {
  /** Absolute, or relative to the home. By default a new folder for each agent. */
  cwd?: string;
  herdr?: SimulatedHerdr;
}

export interface RunOptions {
  /** Runs with this pane's environment; without one, outside Herdr. */
  from?: SimulatedPane | PaneAgent;
  env?: Environment;
  input?: string;
}

/** A scratch home with simulated Herdr sessions, in which the built `shepherd` and its daemon run. */
export class World {
  readonly home = scratchDirectory();
  readonly shepherdHome = join(this.home, ".shepherd");
  readonly socketPath = socketPathOf(this.shepherdHome);
  /** On the PATH, with `shepherd` and `shepherd-launch` in it. */
  readonly bin = join(this.home, "bin");
  /** The environment of a shell outside Herdr. */
  readonly env: Environment;
  readonly cli: string;
  readonly macos: Macos | undefined;
  readonly sessions: SimulatedHerdr[] = [];
  readonly agents: PaneAgent[] = [];
  readonly #cleanups: (() => unknown)[] = [];
  readonly #daemonOf: World | undefined;

  private constructor({ cli = BUILT_CLI, env, daemonOf, macos = Boolean(process.env.TEST_MACOS) }: WorldOptions) {
    this.#daemonOf = daemonOf;
    this.cli = cli;
    this.macos = macos ? new Macos(this.folder("macos")) : undefined;
    this.env = {
      ...bareEnvironment(this.home, this.bin),
      ...this.macos?.env,
      SHEPHERD_HOME: this.shepherdHome,
      ...env,
    };
    mkdirSync(this.bin);
    symlinkSync(cli, join(this.bin, "shepherd"));
    symlinkSync(BUILT_LAUNCHER, join(this.bin, "shepherd-launch"));
    if (!daemonOf) return;
    mkdirSync(this.shepherdHome, { mode: 0o700 });
    symlinkSync(daemonOf.socketPath, this.socketPath);
  }

  /** Starts the first Herdr session. The daemon starts with the first command that needs it. */
  static async start(options: WorldOptions = {}): Promise<World> {
    const world = new World(options);
    await world.addSession(options);
    return world;
  }

  get herdr(): SimulatedHerdr {
    return this.sessions[0] as SimulatedHerdr;
  }

  async addSession(options: SessionOptions): Promise<SimulatedHerdr> {
    const herdr = await SimulatedHerdr.start({ ...options, home: this.home, env: { ...this.env, ...options.env } });
    this.sessions.push(herdr);
    return herdr;
  }

  /** Makes a folder under the home, and returns its path. */
  folder(path: string): string {
    const absolute = resolve(this.home, path);
    if (absolute.startsWith(`${this.home}/`)) mkdirSync(absolute, { recursive: true });
    return absolute;
  }

  addAgent({ herdr = this.herdr, ...options }: AddAgentOptions): PaneAgent {
    const cwd = this.folder(options.cwd ?? `code/app${this.agents.length + 1}`);
    return this.attachAgent(herdr.addPane({ ...options, cwd }), options);
  }

  /** Starts a scripted agent in a pane that exists. */
  attachAgent(pane: SimulatedPane, options: Omit<PaneAgentOptions, "home" | "cwd">): PaneAgent {
    const agent = new PaneAgent(pane, { ...options, home: (this.#daemonOf ?? this).home, cwd: pane.cwd });
    this.agents.push(agent);
    return agent;
  }

  envOf(from: SimulatedPane | PaneAgent): Environment {
    return { ...(from instanceof PaneAgent ? from.pane : from).env };
  }

  /** Starts `shepherd` and leaves it running, with its standard input open. */
  spawn(args: string[], { from, env, input }: RunOptions = {}): Child {
    const environment = { ...(from ? this.envOf(from) : this.env), ...env };
    return this.own(new Child(process.execPath, [this.cli, ...args], { env: environment, cwd: this.home, input }));
  }

  shepherd(args: string[], options: RunOptions = {}): Promise<Finished> {
    return this.spawn(args, { input: "", ...options }).finished;
  }

  /** Runs `shepherd` with `--json`, and throws unless it succeeds. */
  // biome-ignore lint/suspicious/noExplicitAny: tests assert on the shape
  async json<T = any>(args: string[], options?: RunOptions): Promise<T> {
    const { code, stdout, stderr } = await this.shepherd([...args, "--json"], options);
    if (code !== 0) throw new Error(`shepherd ${args.join(" ")} exited with ${code}: ${stderr || stdout}`);
    return JSON.parse(stdout);
  }

  /** Calls the running daemon on its socket. Use this to poll: each run of the CLI costs a hundred times as much. */
  ask<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<ResponseOf<Name>> {
    return call(name, request, { socketPath: this.socketPath });
  }

  async daemonPid(): Promise<number> {
    return (await this.ask("daemon/status", {})).pid;
  }

  /** Stops this child, if it still runs, when the world closes. */
  own(child: Child): Child {
    const stop = () => child.stop();
    this.defer(stop);
    child.process.once("close", () => {
      const index = this.#cleanups.indexOf(stop);
      if (index >= 0) this.#cleanups.splice(index, 1);
    });
    return child;
  }

  /** Runs when the world closes, latest first, while the daemon is still there. */
  defer(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  async close(): Promise<void> {
    const failures: unknown[] = [];
    const steps = [
      ...this.#cleanups.splice(0).reverse(),
      // Before the daemon, which a process in a pane could start again.
      ...this.sessions.map((herdr) => () => herdr.stop()),
      () => this.#daemonOf ?? stopDaemon(this.shepherdHome),
      ...this.agents.map((agent) => () => agent.close()),
      () => rmSync(this.home, { recursive: true, force: true, maxRetries: 10 }),
    ];
    for (const step of steps) {
      try {
        await step();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }
}
