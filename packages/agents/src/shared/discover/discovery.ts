import type { LogLocation } from "../../model.ts";

/** Finds every conversation of one kind of agent, whether or not a pane has had it. */
export interface Discovery {
  /**
   * The logs in one of the agent's folders, subagents' included. A file that is only a stale copy of another
   * is left out. A location must name the log as the kind's locator would, or it is indexed twice.
   */
  logsIn(root: string, survey: Survey): Promise<FoundLog[]>;
  /** The file in that folder to which the agent appends each prompt with its session's id, if it keeps one. */
  promptList?: string;
}

export interface FoundLog {
  location: LogLocation;
  /** The conversation has gone on in another file, so this one counts only for its usage. */
  isSuperseded?: boolean;
  /** Only where the title is kept outside the log. It differs whenever the title does. */
  titleStamp?: string;
  /** Only for a conversation that can change while the file at its path does not, as one in a database can. */
  version?: {
    /** Differs whenever the conversation does. */
    stamp: string;
    /** Epoch milliseconds. */
    updatedAt: number;
  };
}

/**
 * How a discovery looks at the disk. It runs again only when something that it looked at here has changed. No method
 * throws: what is missing is empty, and what cannot be read is counted.
 */
export interface Survey {
  /** The paths of the files whose names match, in this folder and in those up to `depth` levels below it. */
  files(folder: string, name: RegExp, depth?: number): Promise<string[]>;
  /** The paths of the folders in this one. */
  folders(folder: string): Promise<string[]>;
  /** What `read` makes of a file, such as a database's list of sessions. It is kept until one of `paths` changes. */
  read<T>(paths: [file: string, ...companions: string[]], read: () => T | Promise<T>): Promise<T | undefined>;
}
