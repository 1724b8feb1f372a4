import type { Environment } from "@shepherd/protocol";
import type { LogLocation } from "../model.ts";
import type { ProcessFacts, ProcessTable } from "../processes/table.ts";
import type { FileCache } from "./file-cache.ts";

/** One conversation, as far as its name and the two ends of its log tell. Times are epoch milliseconds. */
export interface Session {
  /** What `SessionFinder.find` takes: the agent's own id, or for Pi the path. */
  key: string;
  /** Null while even the path is unknown. */
  log: LogLocation | null;
  exists: boolean;
  /** Where it was started, with symbolic links resolved. */
  folder: string | null;
  /** When its id was made, which may be long before its log was. */
  createdAt: number | null;
  /** Its latest record that only its own process would write. */
  activeAt: number;
  /** Bytes of log, where the pane's own process writes every one of them; else 0. */
  size: number;
  origin: "interactive" | "headless" | "subagent" | "unknown";
  /** The session that the process which last wrote it began with, where the agent records that. */
  firstSessionKey: string | null;
  /** Its turn is open, so its process cannot have gone on to another session. */
  midTurn: boolean;
  /** Nothing has been said in it, so no work went into its log. */
  isEmpty: boolean;
}

export function sessionOf(key: string, known: Partial<Session> = {}): Session {
  return {
    key,
    log: null,
    exists: false,
    folder: null,
    createdAt: null,
    activeAt: 0,
    size: 0,
    origin: "unknown",
    firstSessionKey: null,
    midTurn: false,
    isEmpty: false,
    ...known,
  };
}

/** What a command line says. */
export interface CommandLine {
  /** The session that it starts in. */
  session: string | null;
  /** Whether it goes on with an earlier session; null when the arguments cannot be seen. */
  resumes: boolean | null;
  headless: boolean;
  /** The folder to work in, where that is not the process's own. */
  folder: string | null;
  /** Variables that its options stand in for. */
  env: Environment;
}

/** One run of an agent. */
export interface AgentProcess {
  pids: number[];
  /** Null when the system hides it. */
  process: ProcessFacts | null;
  env: Environment;
  commandLine: CommandLine;
  /** Its own root first. Only a session that is named is looked for under the others. */
  roots: [string, ...string[]];
  /** With symbolic links resolved. */
  folder: string | null;
  /** Earlier activity is not its own. */
  since: number;
}

/** What a process itself says of its session. */
export interface SelfReport {
  session: Session;
  /** Completes "Bound because…". */
  reason: string;
  waitingFor: string | null;
}

/** Looks for the logs of one run. It is asked every second, so with nothing new it costs a few `stat` calls. */
export interface SessionFinder {
  selfReport?(terminalTitle: string | null): Promise<SelfReport | null>;
  find(key: string): Session;
  /** Sessions of the run's folder that were active since it began. Without `includeOld`, old logs may go unlisted. */
  candidates(includeOld: boolean): Session[];
  /** True where hooks run in a process that panes share, so that Herdr files their reports under the wrong pane. */
  sharesHooks?(): boolean;
  /** True where the pane's title shows that it is not in this session. */
  titleRulesOut?(terminalTitle: string | null, session: Session): boolean;
  /** True once the title that showed this session has given way to that of an empty screen. */
  hasLeft?(terminalTitle: string | null, session: Session): boolean;
}

/** All that binding knows of one kind of agent. */
export interface Locator {
  /** Matches the path of its executable or script. */
  program: RegExp;
  /** Its folder under this environment; null when that has neither the agent's variable nor a home. */
  rootOf(env: Environment): string | null;
  /** The one folder that this environment sends its logs to, where that is apart from its root. */
  logFolderOf?(env: Environment): string | null;
  parseArguments(args: string[]): CommandLine;
  /** How soon after a start its first session must be made to count as that process's, when another could own it. */
  startupMs: number;
  /** What the person can do when nothing tells two of these apart. */
  advice: string;
  createFinder(agentProcess: AgentProcess, cache: FileCache, processes: ProcessTable): SessionFinder;
}
