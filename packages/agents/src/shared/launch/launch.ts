// The part of a descriptor that lets the launcher start and steer a kind of agent.
import type { Environment } from "@shepherd/base/environment";
import type { Rights } from "./rights.ts";

export interface Launch {
  /** The arguments and variables that start it. Many flags replace a setting of the user's, and none here may. */
  command(child: ChildLaunch): { args: string[]; env?: Record<string, string> };
  /** Arguments that older releases refuse. Such a release is started again without them. */
  optionalArgs?(child: ChildLaunch): string[];
  /** Does what must precede the command, and returns what `command` is to get. If it throws, the attempt fails. */
  prepare?(child: ChildLaunch, signal: AbortSignal): Promise<ChildLaunch>;
  /** Keeps the agent's own background service from resuming this conversation. It is called often, so keep it cheap. */
  preventResume?(log: string, sessionId: string): void;
  /** Set if two of them can harm each other between their start and their first logged prompt. */
  startsOneAtATime?: true;
  /** Set if `command` loads the launcher's Pi extension, which runs the watchdog and wakes the agent with results. */
  loadsExtension?: true;

  /** The thinking levels that the installed agent accepts. Absent if it takes none. */
  thinkingLevels?(env: Environment, model: string | null): string[];
  /** What a running agent of this kind uses, for its children to inherit. Absent if its log does not tell. */
  modelInUse?(conversation: { sessionId: string; log: string }, env: Environment): ModelChoice | undefined;
  /** Absent if it cannot be limited to certain tools. */
  tools?: Tools;
  /** Set if it can start from a copy of a conversation. */
  forks?: true;
  /** The longest instructions that it can be started with, in bytes. Longer ones go in the first prompt. */
  maxInstructionBytes: number;
  /** Whether starting it with instructions would replace the user's own. */
  wouldReplaceInstructions?(child: ChildSettings): boolean;

  editor: Editor;
  interruptKeys: string[];
  /** Matches its first screen when it has no login, if that screen otherwise looks ready. */
  noLoginScreen?: RegExp;
  /** Matches an editor that it draws while it loads, and that a sign-in or trust question may still replace. */
  loadingScreen?: RegExp;

  login: Login;
  /** The folders that hold its `skills/`, relative to the user's home and to a project. */
  skillFolders?: { user: string; project?: string };
  /** Where a project defines subagents for it, which serve as roles. The user's own are in the account's `agents/`. */
  subagentFolder?: string;
  /** Its place among the kinds when one is chosen for a purpose, from 1. A kind with no rank comes last. */
  rank?: Partial<Record<Purpose, number>>;
}

/** A model and a thinking level, in the words that start an agent with them. */
export interface ModelChoice {
  model: string;
  thinking?: string | undefined;
}

/** The lists of tasks that `init` proposes, and `default`, for a run that names no kind. */
export type Purpose = "default" | "coding" | "review" | "planning" | "recon" | "research";

/** What the launcher must know of the box in which the agent takes its prompts. */
export interface Editor {
  /** What has been typed into it, given the screen with its styles. Shell mode counts, as a leading `!`. */
  draft(screen: string): string;
  /** Matches the line of the screen that ends it, if that can be something other than a plain rule. */
  edge?: RegExp;
  /** Matches text that it would change if that were pasted. */
  alters?: RegExp;
  keepsTabs: boolean;
  /** Set if `@"path"` attaches that file. */
  attachesFiles?: true;
}

export interface Tools {
  builtIn: string[];
  /** Those of them that change nothing. */
  reading: string[];
  /** Matches the name of any other tool that it may have, such as an extension's. */
  otherNames: RegExp;
  /** What its first screen says when it is told to deny a tool that it does not have. */
  unknownNotice(tool: string): string;
}

/** How `init` tells that an account is set up, without reading any file. */
export interface Login {
  /** The default account's folder, relative to the user's home. */
  folder: string;
  /** Files that an account's folder has once it is set up. */
  files: string[];
  /** The same for the default account alone, relative to the user's home. */
  homeFiles?: string[];
  /** Variables that hold a key. */
  variables: string[];
}

/** A child's settings, and where it finds the user's own. */
export interface ChildSettings {
  model: string | null;
  thinking: string | null;
  /** The profile's own variables and arguments. */
  env: Record<string, string>;
  args: string[];
  cwd: string;
  /** The folder that the kind's account variable names. */
  account: string;
}

/** One attempt to start a child. */
export interface ChildLaunch extends ChildSettings, Rights {
  fork: { sessionId: string; log: string } | null;
  resume: { sessionId: string; log: string } | null;
  /** A fresh id for the kinds that take one. It is the surest way for the daemon to tell siblings' logs apart. */
  sessionId: string;
  /** Null when the first prompt carries them instead. */
  instructions: { text: string; file: string } | null;
  /** A folder for this attempt's own files. */
  folder: string;
  launcher: {
    /** The shell word with which the child runs the launcher. */
    command: string;
    /** The launcher's Pi extension. */
    extension: string;
    /** The bundle of this kind's `launch-child.ts`, which is code to run inside the child. */
    childModule: string;
  };
}
