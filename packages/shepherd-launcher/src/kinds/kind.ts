import type { Candidate, Spec } from "../store/spec.ts";

export interface Launch extends Candidate, Pick<Spec, "tools" | "denyTools" | "readOnly" | "fork" | "resume"> {
  cwd: string;
  /** Fresh, for the kinds that take one: it is the surest way for the daemon to tell siblings' logs apart. */
  sessionId: string;
  /** A folder of this attempt's own. */
  folder: string;
  /** Null when the first prompt carries them instead. */
  instructions: { text: string; file: string } | null;
  /** How the child runs the launcher. */
  launcher: string;
}

/** How one kind of agent is started and steered. */
export interface Kind {
  /** The variable that points it at another account, and what that is by default, below the user's home. */
  account: { variable: string; usual: string };
  thinking: readonly string[];
  limitsTools: boolean;
  forks: boolean;
  /** The longest standing instructions that it can be started with, in bytes. */
  instructionBytes: number;
  /** Whether its editor leaves pasted tabs alone. */
  keepsTabs: boolean;
  interruptKeys: string[];
  /** Nothing names its log beforehand, so the daemon must see which pane is at work as that log begins. */
  beginsAlone?: true;
  /** Older releases refuse these, and are then started without them. */
  newerArgs?(launch: Launch): string[];
  command(launch: Launch): { args: string[]; env?: Record<string, string> };
}

export const flag = (name: string, value: string | null | undefined) => (value ? [name, value] : []);
