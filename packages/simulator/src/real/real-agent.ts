import { mkdirSync } from "node:fs";
import { bareEnvironment, Child, type Environment } from "../child.ts";
import { type InstalledAgent, installAgent } from "./install.ts";
import { assertLoopbackOnly } from "./isolation.ts";

export interface RealAgentOptions {
  /** A scratch HOME. Several agents, of one kind or many, can share it. */
  home: string;
  cwd: string;
  model: { url: string };
  /** Laid over the agent's environment. A PATH here comes after the agent's own folder. */
  env?: Environment;
  /** Ask before running a shell command. */
  approvals?: boolean;
}

export interface RealAgent extends InstalledAgent {
  cwd: string;
  /** The whole environment: pass nothing else. */
  env: Environment;
  /** What every run needs on its command line. With these alone, `command` opens the TUI. */
  args: string[];
  /** Starts the agent with standard input open. */
  spawn(args: string[]): Child;
  /** Runs one turn without a terminal. */
  run(prompt: string, args?: string[]): Child;
}

/** Sets up a real agent CLI to talk to the scripted model, with its first-run dialogs answered. */
export async function realAgent(name: string, options: RealAgentOptions): Promise<RealAgent> {
  assertLoopbackOnly();
  const installed = await installAgent(name);
  const { home, cwd } = options;
  mkdirSync(cwd, { recursive: true });
  const { profile } = installed;
  const settings = { home, cwd, url: options.model.url, approvals: options.approvals ?? false };
  const env = { ...bareEnvironment(home), ...profile.configure(settings), ...options.env };
  env.PATH = [...installed.path, env.PATH].join(":");
  const args = profile.args(settings);
  return {
    ...installed,
    cwd,
    env,
    args,
    spawn: (more) => new Child(installed.command, [...args, ...more], { env, cwd }),
    run(prompt, more = []) {
      const turn = profile.headless(prompt);
      return new Child(installed.command, [...args, ...turn.args, ...more], { env, cwd, input: turn.input ?? "" });
    },
  };
}
