import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  BUILT_LAUNCHER,
  Child,
  type Environment,
  type Finished,
  until,
  type World,
  writeText,
} from "@shepherd/simulator";
import { holderOf } from "@shepherd/system/lock";
import { isAlive } from "@shepherd/system/processes";
import { signalIfSame } from "@shepherd/system/processes/signals";
import { stringify } from "yaml";
import { everyRun, supervisorLock } from "../../../launcher-core/src/store/runs.ts";
import { runCommandLine } from "../../src/cli/command-line.ts";
import { Shell } from "../../src/cli/shell.ts";

export const GIT_IDENTITY = {
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
};

export function git(cwd: string, ...args: string[]): string {
  const env = { PATH: process.env.PATH, ...GIT_IDENTITY };
  return execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

export function makeRepository(cwd: string): void {
  writeText(join(cwd, "README.md"), "An app.\n");
  writeText(join(cwd, ".gitignore"), "*.log\n");
  git(cwd, "init", "-b", "main");
  git(cwd, "add", ".");
  git(cwd, "commit", "-m", "Begin");
}

export function eventsOf(run: { folder: string }) {
  const lines = readFileSync(join(run.folder, "events.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** Runs a command line in the test's own process, which costs far less than starting the built command. */
async function runInProcess(args: string[], env: Environment, cwd: string): Promise<Finished> {
  const printed = { stdout: "", stderr: "" };
  const streamTo = (name: keyof typeof printed) => ({
    write(text: string, done?: () => void) {
      printed[name] += text;
      done?.();
    },
  });
  const shell = new Shell({ env, cwd: () => cwd, stdout: streamTo("stdout"), stderr: streamTo("stderr") });
  const code = await runCommandLine(shell, args);
  return { code, ...printed };
}

/** The built `shepherd-launch`, as someone with this environment would run it. `spawn` always starts a process. */
export function launcherFor(world: World, env: Environment, cwd: string, { inProcess = false } = {}) {
  const spawn = (args: string[], input = "") =>
    world.own(new Child(process.execPath, [BUILT_LAUNCHER, ...args], { env, cwd, input }));
  const text = (...args: string[]) => (inProcess ? runInProcess(args, env, cwd) : spawn(args).finished);
  /** With `--json`: what it printed, and its exit code as `exit`. */
  const json = async (...args: string[]) => {
    const at = args.includes("--") ? args.indexOf("--") : args.length;
    const { code, stdout, stderr } = await text(...args.toSpliced(at, 0, "--json"));
    if (!stdout) throw new Error(`shepherd-launch ${args.join(" ")} exited with ${code}: ${stderr}`);
    return { ...JSON.parse(stdout), exit: code };
  };
  return { spawn, json, text };
}

export function helpersFor(world: World) {
  const stored = (name: string) => everyRun(world.shepherdHome).findLast((run) => run.name === name);
  const supervisorOf = (run: { folder: string }) => holderOf(supervisorLock(run));
  world.defer(async () => {
    const supervisors = everyRun(world.shepherdHome).map(supervisorOf).filter(isAlive);
    for (const supervisor of supervisors) signalIfSame(supervisor, "SIGKILL");
    await until(() => !supervisors.some(isAlive));
  });
  return {
    stored,
    supervisorOf,
    /** Resolves with the latest run of that name once it is in that state, or passes that test. */
    async reached(name: string, wanted: string | ((run) => unknown), timeoutMs?: number) {
      const matches = (run) => run && (typeof wanted === "string" ? run.state === wanted : wanted(run)) && run;
      return until(() => matches(stored(name)), { timeoutMs }).catch(() => {
        throw new Error(`${name} did not reach ${wanted}: ${JSON.stringify(stored(name), null, 1)}`);
      });
    },
    configure: (config: object) => writeText(join(world.shepherdHome, "launcher.yaml"), stringify(config)),
    addRole: (name: string, text: string, folder = world.shepherdHome) =>
      writeText(join(folder, "roles", `${name}.md`), text),
  };
}
