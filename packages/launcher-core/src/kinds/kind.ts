import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Environment } from "@shepherd/base/environment";
import type { Candidate, Spec } from "../records/spec.ts";
import type { Editor } from "../rules/paste.ts";
import type { Rights, ToolNames } from "../rules/rights.ts";
import { ifPresent } from "../store/files.ts";

/** A child's settings, and where it finds the user's own. */
export interface Setup extends Candidate {
  cwd: string;
  /** The folder that the kind's account variable names. */
  account: string;
}

export interface Launch extends Setup, Rights, Pick<Spec, "fork" | "resume"> {
  /** Fresh, for the kinds that take one: it is the surest way for the daemon to tell siblings' logs apart. */
  sessionId: string;
  /** A folder of this attempt's own. */
  folder: string;
  /** Null when the first prompt carries them instead. */
  instructions: { text: string; file: string } | null;
  /** How the child runs the launcher. */
  launcher: string;
}

/** How one kind of agent is started and steered. Many flags replace a setting of the user's, and none here may. */
export interface Kind {
  /** The variable that points it at another account, and what that is by default, below the user's home. */
  account: { variable: string; usual: string };
  /** The levels that the installed agent accepts. */
  thinkingLevels(env: Environment, model: string | null): string[];
  /** Absent when it cannot be limited to certain tools. */
  tools?: ToolNames;
  forks: boolean;
  /** The longest standing instructions that it can be started with, in bytes. */
  instructionBytes: number;
  /** True when starting it with instructions would replace the user's own. */
  wouldReplaceInstructions?(setup: Setup): boolean;
  editor: Editor;
  interruptKeys: string[];
  /** Two of them must not be between their start and their first logged prompt at the same time. */
  startsInTurn?: true;
  /** What its first screen shows when it has no login but looks ready. */
  noLogin?: RegExp;
  /** Older releases refuse these, and are then started without them. */
  newerArgs?(launch: Launch): string[];
  /** Does what must precede the command, and returns the launch that `command` is to get. Its error fails the attempt. */
  prepare?(launch: Launch, signal: AbortSignal): Promise<Launch>;
  /** Keeps the agent's own background service from taking up this conversation. Cheap, and called often. */
  preventResume?(log: string, sessionId: string): void;
  /** `args` includes the profile's own. */
  command(launch: Launch): { args: string[]; env?: Record<string, string> };
}

export const flag = (name: string, value: string | null | undefined) => (value ? [name, value] : []);

export const hasFlag = (args: string[], ...names: string[]) =>
  args.some((arg) => names.includes(arg.split("=")[0] ?? ""));

/** The text of those of the files that exist. */
export const textOf = (files: string[]) => files.map((file) => ifPresent(() => readFileSync(file, "utf8"))).join("\n");

const outputs = new Map<string, string>();

/** What an installed agent prints about itself, or nothing if it cannot be run from here. No project is in its sight. */
export function askInstalled(program: string, args: string[], env: Environment): string {
  const key = JSON.stringify([program, args, env.PATH]);
  const options = { cwd: "/", env, encoding: "utf8", timeout: 20_000, maxBuffer: 64 << 20 } as const;
  if (!outputs.has(key)) {
    const { status, stdout, stderr } = spawnSync(program, args, options);
    outputs.set(key, status === 0 ? stdout || stderr : "");
  }
  return outputs.get(key) ?? "";
}
