import type { LogLocation, LogReader, LogSummary } from "./model.ts";
import type { Preview } from "./shared/tail/preview.ts";

/** How one agent's logs are read. */
export interface AgentLogs {
  open(location: LogLocation, checkpoint: string | null): LogReader;
  /** Left out, or null, where the end of a log cannot be read alone. `messages` is how many are wanted. */
  preview?(location: LogLocation, messages?: number): Promise<Preview | null>;
  /** For an agent with `sharedDatabase`: its sessions, latest first. Undefined when the database is not this agent's. */
  listSessions?(path: string): Promise<ListedSession[] | undefined>;
  /** The logs of a conversation's own subagents, running or not. It is called every second while the agent works. */
  subagentLogs?(location: LogLocation, summary: LogSummary): Promise<SubagentLogFile[]>;
}

export interface SubagentLogFile {
  location: LogLocation;
  /** Changes whenever the log does. */
  stamp: string;
}

export interface ListedSession {
  id: string;
  title: string;
  directory: string;
  updatedAt: number;
}
