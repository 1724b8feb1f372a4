import { spawn } from "node:child_process";
import { existsSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { call } from "@shepherd/client/client";
import type { Agent } from "@shepherd/protocol/records";
import { type FillOptions, fill } from "../agents/fill.ts";
import { type Format, kindOf, ScriptedAgent } from "../agents/scripted-agent.ts";
import { Child, type Environment } from "../child.ts";
import { REAL_TIMING } from "../herdr/index.ts";
import type { Kind } from "../kinds.ts";
import { Random } from "../random.ts";
import type { PaneAgent } from "../world/pane-agent.ts";
import { type AddAgentOptions, World } from "../world/world.ts";
import { duration, median, times } from "./report.ts";

export interface Settings {
  seed: number;
  runs: number;
  peer?: string;
  ccusage?: string;
  deja?: string;
  agentsview?: string;
  /** A home with real logs. */
  logs?: string;
}

const GIVE_UP_MS = 10 * 60_000;
const DAY_MS = 86_400_000;
const SMALL_LOG: FillOptions = { bytes: 200_000 };

/** One `shepherd`, ours or a peer, in a world of its own. A peer is driven through its command line alone. */
export class Trial {
  readonly world: World;
  readonly isPeer: boolean;
  readonly random: Random;
  readonly #runs: number;
  #marks = 0;
  pid = 0;

  private constructor(world: World, { seed, runs }: Settings, isPeer: boolean) {
    this.world = world;
    this.isPeer = isPeer;
    this.random = new Random(seed);
    this.#runs = runs;
  }

  static async run(settings: Settings, peer: string | undefined, work: (trial: Trial) => Promise<void>): Promise<void> {
    const world = await World.start({ cli: peer, timing: REAL_TIMING });
    const interrupt = () => void world.close().finally(() => process.exit(130));
    process.once("SIGINT", interrupt);
    try {
      await work(new Trial(world, settings, peer !== undefined));
    } finally {
      process.off("SIGINT", interrupt);
      await world.close();
    }
  }

  /** A text that occurs nowhere else. */
  mark(): string {
    return `mark-${++this.#marks}-end`;
  }

  addAgent(kind: Format, name: string, log = SMALL_LOG, options: Partial<AddAgentOptions> = {}): PaneAgent {
    const seed = this.#newSeed();
    // The history lies in the last days, its records a moment apart.
    let past: number | undefined = Date.now() - 5 * DAY_MS;
    const now = () => {
      if (past !== undefined) past += 50;
      return past ?? Date.now();
    };
    const history = (agent: ScriptedAgent) => {
      fill(agent, { seed, ...log });
      past = undefined;
      agent.turn("Sum up.", this.mark());
    };
    const cwd = this.world.folder(`code/${name}`);
    // Only Gemini's arguments name its log, and the stand-in process does not have them.
    const pid = kind === "gemini" ? undefined : this.#standIn(kindOf(kind), cwd);
    return this.world.addAgent({ kind, name, cwd, pid, seed, now, history, ...options });
  }

  addAgents(count: number, kinds: readonly Kind[], options: Partial<AddAgentOptions> = {}): PaneAgent[] {
    return Array.from({ length: count }, (_, index) =>
      this.addAgent(kinds[index % kinds.length] as Kind, `agent${this.world.agents.length + 1}`, SMALL_LOG, options),
    );
  }

  /** Sessions of last week, in the folders of the live agents. */
  addOldLogs(count: number): void {
    const lastWeek = Date.now() - 7 * DAY_MS;
    for (let index = 0; index < count; index++) {
      const { kind, cwd } = this.random.pick(this.world.agents);
      const then = lastWeek + index * 60_000;
      const old = new ScriptedAgent({ kind, cwd, home: this.world.home, seed: this.#newSeed(), now: () => then });
      fill(old, { seed: this.#newSeed(), ...SMALL_LOG });
      old.close();
      if (kind !== "opencode") utimesSync(old.logPath, then / 1000, then / 1000);
    }
  }

  async startDaemon(): Promise<void> {
    if (this.isPeer) this.#provideHerdrCommand();
    const { code, stdout, stderr } = await this.world.shepherd(["daemon", "start", ...(this.isPeer ? [] : ["--json"])]);
    if (code !== 0) throw new Error(`The daemon did not start: ${stderr}`);
    this.pid = JSON.parse(stdout).pid;
  }

  async stopDaemon(): Promise<void> {
    await this.world.shepherd(["daemon", "stop"]);
    // A peer's daemon may outlive its `daemon stop`.
    if (this.isPeer && this.pid && existsSync(`/proc/${this.pid}`)) process.kill(this.pid, "SIGKILL");
  }

  /** Polls the list until these agents' rows show what they last said; returns false on a timeout. */
  async listShows(agents: PaneAgent[], { pauseMs = 2, patienceMs = Number.POSITIVE_INFINITY } = {}): Promise<boolean> {
    const deadline = performance.now() + patienceMs;
    let shown = false;
    await this.poll(pauseMs, async () => {
      const rows = new Map((await this.#list()).map((row) => [row.terminalId, row.history]));
      shown = agents.every(({ pane, written }) => {
        const last = written.findLast(({ role }) => role === "assistant");
        return rows.get(pane.terminalId)?.lastAssistantMessage?.text === last?.text;
      });
      return shown || performance.now() > deadline;
    });
    return shown;
  }

  /** Waits until every log has been read to its end. */
  async indexed(): Promise<void> {
    await this.listShows(this.world.agents, { pauseMs: 50 });
    if (!this.isPeer) await this.poll(20, async () => (await call("daemon/status", {}, this.world)).indexing === 0);
  }

  /** Returns the time at which the search index was complete, which a search of everything waits for. */
  async settled(): Promise<number> {
    await this.indexed();
    if (!this.isPeer) await call("search", { query: "zzzqqq", scope: { all: true } }, this.world);
    return performance.now();
  }

  async poll(pauseMs: number, done: () => Promise<boolean>): Promise<void> {
    const deadline = performance.now() + GIVE_UP_MS;
    while (!(await done())) {
      if (performance.now() > deadline) throw new Error(`Gave up waiting for ${done}`);
      await sleep(pauseMs);
    }
  }

  /** The median wall time of a `shepherd` command, over that of `node -e 0`. */
  time(...args: string[]): Promise<string> {
    return this.timeProgram([process.execPath, this.world.cli, ...args]);
  }

  async timeProgram(command: string[], env: Environment = this.world.env): Promise<string> {
    const args = [join(import.meta.dirname, "stopwatch.ts"), String(this.#runs), ...command];
    const { code, stdout, stderr } = await new Child(process.execPath, args, { env, cwd: this.world.home }).finished;
    if (code !== 0) throw new Error(stderr);
    const pairs: { ms: number; floorMs: number }[] = JSON.parse(stdout);
    return `${times(median(pairs.map(({ ms, floorMs }) => ms / floorMs)))} (${duration(median(pairs.map(({ ms }) => ms)))})`;
  }

  async #list(): Promise<Agent[]> {
    if (!this.isPeer) return (await call("agent/list", { scope: { all: true } }, this.world)).agents;
    // A peer's `daemon start` may return before it serves.
    return (await this.world.json(["agent", "list", "--all"]).catch(() => ({ agents: [] }))).agents;
  }

  /** A peer may find sessions by asking `herdr session list --json`. */
  #provideHerdrCommand(): void {
    const sessions = this.world.sessions.map(({ sessionName: name, socketPath }) => ({
      name,
      default: name === "default",
      running: true,
      session_dir: dirname(socketPath),
      socket_path: socketPath,
    }));
    writeFileSync(join(this.world.bin, "herdr"), `#!/bin/sh\necho '${JSON.stringify({ sessions })}'\n`, {
      mode: 0o755,
    });
  }

  /** An idle process under the agent's name, since a daemon spends time on the facts of real ones. */
  #standIn(kind: Kind, cwd: string): number | undefined {
    const child = spawn("cat", { argv0: kind, cwd, env: this.world.env, stdio: ["pipe", "ignore", "ignore"] });
    this.world.defer(() => child.kill());
    return child.pid;
  }

  #newSeed(): number {
    return this.random.between(1, 2 ** 31);
  }
}
