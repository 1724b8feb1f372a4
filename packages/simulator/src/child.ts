import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { dirname } from "node:path";
import { until } from "./until.ts";

export type Environment = Record<string, string>;

export interface Finished {
  /** Null when a signal ended the process. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A minimal environment, so that no child process inherits the developer's own accounts or Herdr pane. */
export function bareEnvironment(home: string, ...binDirectories: string[]): Environment {
  const path = [...binDirectories, dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"];
  // Only the test suites set this: the benchmark and the demo must run as a user's programs do.
  const cache = process.env.TEST_COMPILE_CACHE;
  return {
    HOME: home,
    PATH: path.join(":"),
    LANG: "C.UTF-8",
    TERM: "xterm-256color",
    SHELL: "/bin/bash",
    ...(cache && { NODE_COMPILE_CACHE: cache, SHEPHERD_CACHE_HOME: cache }),
  };
}

/** A child process whose output is kept. Standard input stays open unless `input` is given. */
export class Child {
  readonly process: ChildProcessWithoutNullStreams;
  readonly finished: Promise<Finished>;
  stdout = "";
  stderr = "";
  running = true;

  constructor(command: string, args: string[], options: { env: Environment; cwd: string; input?: string | undefined }) {
    this.process = spawn(command, args, { env: options.env, cwd: options.cwd });
    this.process.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.stdout += text;
    });
    this.process.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderr += text;
    });
    // A child may exit without reading its input.
    this.process.stdin.on("error", () => {});
    if (options.input !== undefined) this.process.stdin.end(options.input);
    this.finished = new Promise((resolve, reject) => {
      this.process.on("error", reject).on("close", (code) => {
        this.running = false;
        resolve({ code, stdout: this.stdout, stderr: this.stderr });
      });
    });
  }

  get pid(): number {
    if (this.process.pid === undefined) throw new Error(`Could not start ${this.process.spawnfile}`);
    return this.process.pid;
  }

  /** The complete lines printed so far. */
  get lines(): string[] {
    return this.stdout.split("\n").slice(0, -1);
  }

  /** The complete lines printed so far, each parsed as JSON. */
  // biome-ignore lint/suspicious/noExplicitAny: tests assert on the shape
  records<T = any>(): T[] {
    return this.lines.map((line) => JSON.parse(line));
  }

  /** Waits for the first JSON line that matches, among those printed and to come. */
  // biome-ignore lint/suspicious/noExplicitAny: tests assert on the shape
  record<T = any>(matches: (record: T) => unknown): Promise<T> {
    return until(() => this.records<T>().find(matches), {
      what: () =>
        `a line matching ${matches}\nstdout: ${this.stdout.slice(-2000)}\nstderr: ${this.stderr.slice(-2000)}`,
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<Finished> {
    this.process.kill(signal);
    const insist = setTimeout(() => {
      this.process.kill("SIGKILL");
      // Its own children may hold the pipes open.
      this.process.stdout.destroy();
      this.process.stderr.destroy();
    }, 5000);
    return this.finished.finally(() => clearTimeout(insist));
  }
}
