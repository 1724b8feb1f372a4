import type { Doubt } from "./folder.ts";
import type { Verdict } from "./ladder.ts";

const DOUBTS: Record<Doubt, string> = {
  rivals: "Another agent in this folder could own the same log.",
  outsider: "An agent outside Herdr's panes works in this folder and could own the same log.",
  unseen: "A log of this folder changed while Shepherd was not watching, and nothing shows whose it is.",
};

export const UNREAD_KIND = "Shepherd does not read the logs of this kind of agent, so only its status is shown.";
export const LOG_GONE = "The session's log is no longer there. This is what had been read of it.";
export const NO_SESSION_FILE = "This Pi keeps no log. Start it without `--no-session`.";

const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** The evidence for a binding or, with none, what would settle it. */
export function reasonFor({ claim, doubt, objection }: Verdict, advice: string, hasProcess: boolean): string {
  if (claim?.session.exists) return sentence(claim.because);
  if (claim) return `No history yet: ${claim.because}, but its log is not there.`;
  const dropped = objection ? `The session that Herdr reports ${objection}. ` : "";
  if (doubt) return `${dropped}${DOUBTS[doubt]} A prompt to this agent alone may settle it. ${advice} to be sure.`;
  if (!hasProcess)
    return `${dropped}No history yet: nothing names a session, and the agent's process cannot be seen. ${advice}.`;
  return `${dropped}No history yet: no log of this folder was active since the agent started. Its first prompt will make one.`;
}
