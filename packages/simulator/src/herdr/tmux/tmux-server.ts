import { execFile, execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { shellQuote } from "@shepherd/base/shell";
import type { Environment } from "../../child.ts";
import { scratchDirectory } from "../../files.ts";
import { sessionMembers } from "./processes.ts";

const CONFIG = "set -g status off\nset -s escape-time 0\nset -s exit-empty off\n";
const HANG_UP_GRACE_MS = 2000;

/** A tmux server on a socket of its own, with one session for each pane. */
export class TmuxServer {
  readonly #folder = scratchDirectory();
  readonly #flags = ["-u", "-S", join(this.#folder, "socket"), "-f", join(this.#folder, "config")];
  readonly #options = { encoding: "utf8", env: { PATH: process.env.PATH, LANG: "C.UTF-8" } } as const;
  readonly #shells: number[] = [];

  constructor() {
    writeFileSync(join(this.#folder, "config"), CONFIG);
  }

  /** The shell gets `env` and nothing else, so no program in it learns of tmux. */
  open(cwd: string, env: Environment): { target: string; pid: number } {
    const script = join(this.#folder, `pane-${this.#shells.length}.sh`);
    const variables = Object.entries({ ...env, TERM: "xterm-256color", COLORTERM: "truecolor" });
    const command = ["env", "-i", ...variables.map(([key, value]) => `${key}=${value}`), env.SHELL ?? "/bin/sh"];
    writeFileSync(script, `cd ${shellQuote(cwd)}\nexec ${command.map(shellQuote).join(" ")}\n`);
    const args = ["new-session", "-dP", "-F", "#{pane_id} #{pane_pid}", "-x", "120", "-y", "40", "/bin/sh", script];
    const [target = "", pid] = execFileSync("tmux", [...this.#flags, ...args], this.#options).split(" ");
    this.#shells.push(Number(pid));
    return { target, pid: Number(pid) };
  }

  /** A pane can exit at any moment, so a command that fails gives no output instead of an error. */
  run(args: string[], input = ""): string {
    try {
      return execFileSync("tmux", [...this.#flags, ...args], { ...this.#options, input, stdio: "pipe" });
    } catch {
      return "";
    }
  }

  async query(args: string[]): Promise<string | undefined> {
    const finished = await promisify(execFile)("tmux", [...this.#flags, ...args], this.#options).catch(() => {});
    return finished?.stdout;
  }

  /** Resolves once no process of any pane is left to write to a scratch folder. */
  async stop(): Promise<void> {
    this.run(["kill-server"]);
    const patience = Date.now() + HANG_UP_GRACE_MS;
    for (let left = this.#survivors(); left.length > 0; left = this.#survivors()) {
      if (Date.now() > patience) for (const pid of left) killIfAlive(pid);
      await sleep(25);
    }
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #survivors(): number[] {
    return this.#shells.flatMap(sessionMembers).map(({ pid }) => pid);
  }
}

function killIfAlive(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // The process has already exited.
  }
}
