// How to install, configure and drive each real agent CLI. To add a kind, add `profiles/<kind>.ts`, named as Herdr
// names the agent, which exports a `profile`.
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import type { ToolCall } from "../model/script.ts";

export const DUMMY_KEY = "dummy-key-for-the-scripted-model";

/** A pinned package whose executable has the kind's name. */
export interface Release {
  package: string;
  version: string;
  /** Where it is published, if not on npm. */
  registry?: "pypi";
  /** An npm package whose `bin` folder has the program that runs it, if that is not Node. */
  runtime?: { package: string; version: string };
  /** npm's `overrides` for the install. */
  overrides?: Record<string, string>;
  ignoreScripts?: boolean;
}

export interface ProfileOptions {
  home: string;
  cwd: string;
  /** The scripted model's address. */
  url: string;
  /** Whether the agent should ask before it runs a shell command. */
  approvals: boolean;
}

export interface Profile {
  /** By the name that tests use. The main release has the kind's name. */
  releases: Record<string, Release>;
  /** It is installed and run only when `TEST_AGENTS` names it. Otherwise its recordings stand in for it. */
  isOptional?: true;
  /** Writes the agent's settings under `home` and returns its variables. It may be called again for another `cwd`. */
  configure(options: ProfileOptions): Record<string, string>;
  /** The arguments of every run. */
  args(options: ProfileOptions): string[];
  /** The arguments and standard input for one turn without a terminal. */
  headless(prompt: string): { args: string[]; input?: string };
  /** More arguments, which make a turn without a terminal continue the folder's only conversation. */
  resume(sessionId: string): string[];
  /** What the agent's terminal shows in each state. */
  screen: {
    /** Its input box is drawn. Anything typed before then can be lost. */
    ready: RegExp;
    working: RegExp;
    /** A dialog waits for the person. An agent that never asks for approval has none. */
    blocked?: RegExp;
    /** It wants Esc to be pressed a second time. */
    confirmInterrupt?: RegExp;
  };
  /** It logs a command's result only once the model has replied to it. */
  logsResultsLate?: true;
  /** The keys that stop a turn, if one Esc does not. They are pressed in quick succession. */
  interruptKeys?: string[];
  /** The key that allows a call once in this dialog, if Enter does not. */
  approvalKey?(screen: string): string;
  /** With this, the scripted session also has parallel calls, edits, a plan and an answer that is cut off. */
  work?: {
    write(path: string, content: string): ToolCall;
    /** `written` is what the agent told the model of its write. */
    edit(path: string, from: string, to: string, written: string): ToolCall;
    /** A plan whose first step is in progress. Absent if the agent's log cannot hold one. */
    plan?(steps: string[]): ToolCall;
    /** Whether an answer that was cut off is a message of the conversation. */
    keepsCutOffText: boolean;
  };
  /** For an agent that does not ask about an ordinary call of its shell tool. */
  callNeedingApproval?(command: string): ToolCall;
  compaction: {
    /** The slash command that compacts the conversation. */
    command: string;
    /** What the screen shows once it has. */
    done: RegExp;
    /** Puts a summary into the form that the agent asks the model for. */
    format?(summary: string): string;
  };
  /** The slash command that ends the agent. */
  quit: string;
  /** What a recording keeps. Paths are glob patterns, relative to the home. */
  logs: {
    files: string;
    /** Its first match in the log captures the agent's own id for the conversation. */
    sessionId: RegExp;
    /** Other files that a reader needs. */
    beside?: string;
    /** The tables to keep, where the log is a SQLite database. */
    tables?: RegExp;
  };
}

/** A to-do list in the shape that most agents' tools take. */
export function todosOf(steps: string[]) {
  return steps.map((content, at) => ({
    id: `${at + 1}`,
    content,
    status: at ? "pending" : "in_progress",
    priority: "high",
  }));
}

let loaded: Map<string, Profile> | undefined;

/** Every profile, by kind. They load on first use, because the demo bundles this module without the folder. */
export function profiles(): Map<string, Profile> {
  const folder = join(import.meta.dirname, "profiles");
  const load = createRequire(import.meta.url);
  loaded ??= new Map(readdirSync(folder).map((file) => [basename(file, ".ts"), load(join(folder, file)).profile]));
  return loaded;
}
