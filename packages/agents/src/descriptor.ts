import type { Environment } from "@shepherd/base/environment";
import type { AgentLogs } from "./agent-logs.ts";
import type { LogLocation } from "./model.ts";
import type { Discovery } from "./shared/discover/discovery.ts";
import type { JsonObject } from "./shared/json.ts";
import type { Launch } from "./shared/launch/launch.ts";
import type { Locator } from "./shared/locate/locator.ts";

/**
 * All that the rest of Shepherd knows of one kind of agent. Most commands load every descriptor, so a descriptor must
 * import no library, and reaches its heavy parts through loaders.
 */
export interface AgentDescriptor {
  /** As Herdr spells it. It is also the name of the kind's folder and of its command. */
  kind: string;
  /** The name that people know it by. */
  label: string;
  /** The kind that it began as a copy of, and whose code it may use. Their logs look alike, so a fork is asked first whether a log is its own. */
  forkOf?: string;
  /** Matches the path of its executable or script. */
  program: RegExp;
  homes: Homes;
  capabilities: Capabilities;
  /** A clause for `shepherd doctor` on who needs Herdr's integration for this kind. Absent when nobody does. */
  integration?: string;
  /** The layout of the file, if this record from near its start can only be this agent's. */
  recognise(record: JsonObject): "lines" | "document" | null;
  /** What names a conversation's log wherever the agent moves it, if that is not its path. Refs are made from it. */
  logIdentity?(location: LogLocation): string;
  /** How a person goes on with a conversation. Absent if the agent cannot be told which one to open. */
  resume?(log: { path: string; sessionId: string }): Resumption;

  /** Loads what turns its logs into messages, from `read.ts`. */
  read(): Promise<AgentLogs>;
  /** Loads what finds all its logs, from `discover.ts`. */
  discover(): Promise<Discovery>;
  /** Loads what finds the log of a running agent, from `locate.ts`. */
  identify(): Promise<Locator>;
  /** Loads how the launcher starts and steers it, from `launch.ts`. Without this, the launcher does not offer it. */
  launch?(): Promise<Launch>;
}

/** What reopens a conversation, when it is run in that conversation's folder. */
export interface Resumption {
  /** The program and its arguments. */
  command: string[];
  /** The value of `homes.variable` under which the agent finds the log, if the log's path tells. */
  account?: string;
  /** Any other variables that it needs to find the log. */
  env?: Record<string, string>;
  /** What the person must do before the command works. */
  warning?: string;
}

/** Where an agent keeps its logs. */
export interface Homes {
  /** The variable that points it at another account. */
  variable: string;
  /** What stands for that variable when it is not set, relative to the user's home. */
  defaultFolder: string;
  /** Any others that move its logs. Of an agent's environment, which holds its keys, Shepherd keeps only these. */
  otherVariables?: string[];
  /** Its folder under this environment. Null when that has neither the agent's variable nor `HOME`. */
  rootOf(env: Environment): string | null;
}

/** The ways in which agents differ outside their logs. Code elsewhere asks for one of these, never for a kind. */
export interface Capabilities {
  /** One SQLite database holds all its conversations, so a subagent has a session id there and no file of its own. */
  sharedDatabase?: true;
  /**
   * Its panes share a server, whose commands all get the variables of the pane that started it. `sessionVariable`
   * names the conversation that really runs a command.
   */
  sharedServer?: { sessionVariable: string };
  /** Its title spins while it opens a conversation, which Herdr takes for a turn. */
  spinsWhileOpening?: true;
  /** Its terminal's title in a turn and at rest, which shows a turn that Herdr's status misses. */
  titles?: { working: RegExp; resting: RegExp };
  /** Herdr's screen rules may not recognise it at work, so only Herdr's integration can be sure to report that. */
  worksUnseen?: true;
  /** A turn that is interrupted before any reply is erased from its log. */
  erasesTurns?: true;
  /** It can load Shepherd's extension, which registers its log and can own a workspace. */
  hasExtension?: true;
}
