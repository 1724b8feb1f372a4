import type { Environment } from "@shepherd/base/environment";
import type { Binding } from "@shepherd/protocol";
import type { ProcessFacts, ProcessTable } from "@shepherd/system/processes/table";
import type { LogLocation } from "../../model.ts";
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
  /** The time of its latest record that only its own process would write. */
  activeAt: number;
  /** The size of its log in bytes, where the pane's own process writes all of them; otherwise 0. */
  size: number;
  origin: "interactive" | "headless" | "subagent" | "unknown";
  /** The first session of the process that last wrote this one, where the agent records that. */
  firstSessionKey: string | null;
  /** Its turn is open, so its process cannot have gone on to another session. */
  midTurn: boolean;
  /** Nothing has been said in it yet. */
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
  /** It writes logs for other processes, and has no conversation of its own. */
  isServer: boolean;
  /** It only views sessions that other processes run, beginning with the one that it names, if any. */
  viewer: { target: string | null } | null;
  /** The folder to work in, where that is not the process's own. */
  folder: string | null;
  /** Variables that its options stand in for. */
  env: Environment;
}

/** The agent of one pane, from its start to its exit. */
export interface AgentProcess {
  /** The agent's process, and those that it has relaunched itself as. */
  pids: number[];
  /** Null when the system hides it. */
  process: ProcessFacts | null;
  env: Environment;
  /**
   * Set when its process can be seen but its variables cannot, as on macOS once it has set its title. These are its
   * parent's, which it may have changed, so any of `roots` may be its own.
   */
  parentEnv?: Environment;
  commandLine: CommandLine;
  /** Its own root first. Only a session that is named is looked for under the others. */
  roots: [string, ...string[]];
  /** With symbolic links resolved. */
  folder: string | null;
  /** When it started or, if that is hidden, was first seen. Earlier activity in a log is not its own. */
  since: number;
}

/** What a process itself says of its session. */
export interface SelfReport {
  /** Null when it is known to be in none, or in none that can be told. */
  session: Session | null;
  code: Binding["code"];
  /** A clause, which for a session completes "Bound because…". */
  reason: string;
  /** The approval or question that it says it is waiting on. */
  waitingFor?: string | null;
  /** Whether it says that it, or one of its subagents, is running. */
  isBusy?: boolean;
}

/** Reads the pane's screen, and gives the one of these sessions whose conversation it shows. */
export type PickShown = (sessions: Session[]) => Promise<Session | undefined>;

/** Looks for the logs of one agent process. It is asked every second, so with nothing new it costs a few `stat` calls. */
export interface SessionFinder {
  /** Null when the process says nothing, so that weaker evidence decides. */
  selfReport?(terminalTitle: string | null, pickShown: PickShown): Promise<SelfReport | null>;
  /** The session with this key, whether or not its log exists. */
  find(key: string): Session;
  /** Sessions of the process's folder that were active since it began. Without `includeOld`, old logs may go unlisted. */
  candidates(includeOld: boolean): Session[];
  /** True where hooks run in a process that panes share, so that Herdr files their reports under the wrong pane. */
  sharesHooks?(): boolean;
  /** True where the pane's title shows that it is not in this session. */
  titleRulesOut?(terminalTitle: string | null, session: Session): boolean;
  /**
   * True once the title that showed this session has given way to that of an empty screen. `wasTitled` says that the
   * session was bound by the title, perhaps by an earlier daemon.
   */
  hasLeft?(terminalTitle: string | null, session: Session, wasTitled: boolean): boolean;
  /** The path of a log or database that may be this agent's, but is in a format that cannot be read. */
  unreadableLog?(terminalTitle: string | null): string | null;
}

/** How binding finds the logs of one kind of agent. */
export interface Locator {
  /** The one folder that this environment sends its logs to, where that is apart from its root. */
  logFolderOf?(env: Environment): string | null;
  parseArguments(args: string[]): CommandLine;
  /** Each new process creates a log as it starts, before any prompt. */
  createsLogAtStart?: boolean;
  /** What it prints on changing to another session, where it may leave no other trace of that until the next prompt. */
  sessionChangeNotice?: RegExp;
  /** It does not clear the screen then, so what stands above that notice is another session's. */
  keepsEarlierScreen?: boolean;
  /** How often a script starts itself again as its own child, if more than once. The last of them writes the log. */
  relaunches?: number;
  /** For an agent that can relaunch itself in a container. */
  sandbox?: {
    /** Matches the container engine's client, which stays in the pane as the agent's child. */
    program: RegExp;
    /** The host's folder that this client's command line mounts as the agent's root. */
    rootOf(argv: string[]): string | null;
  };
  /** What the person can do when nothing tells two of these apart. */
  advice: string;
  /** What the person can do when the agent says that it keeps no log. */
  loggingAdvice?: string;
  createFinder(agentProcess: AgentProcess, cache: FileCache, processes: ProcessTable): SessionFinder;
}
