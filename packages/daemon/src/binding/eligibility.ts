// The conditions that a log must meet to be a pane's. Meeting them proves nothing: folder-rules.ts has the proofs.
import type { CommandLine, Session } from "@shepherd/agents/shared/locate/index";
import type { CandidateLog, PaneEvidence } from "./evidence.ts";

/** An agent may still write to a log this long after it has left it. */
const FINAL_WRITE_MS = 1000;

/** Whether a session of this origin could be the main conversation of a process with this command line. */
export function suitsCommandLine({ origin }: Session, { headless }: CommandLine): boolean {
  return origin !== "subagent" && (origin !== "headless" || headless);
}

/** Whether the agent's own records show that the process which wrote `current` went on to write `next`. */
export function follows(next: Session, current: Session | undefined): boolean {
  if (!current) return false;
  return next.firstSessionKey === (current.firstSessionKey ?? current.key) && next.activeAt >= current.activeAt;
}

/**
 * Whether the session has been active since the pane's process began. Where that start is known only to the second, what
 * an older session did within that second may be the last act of the pane's previous agent.
 */
export function wasActiveSinceStart(
  { activeAt, createdAt }: Session,
  { memory, startSlackMs = 0 }: PaneEvidence,
): boolean {
  const isNew = createdAt !== null && createdAt >= memory.since;
  return activeAt >= memory.since + (isNew ? 0 : startSlackMs);
}

/** Whether the pane's process could have made the log's last change. */
export function couldHaveWritten(pane: PaneEvidence, { session, store, write, owners }: CandidateLog): boolean {
  return (
    wasActiveSinceStart(session, pane) &&
    suitsCommandLine(session, pane.commandLine) &&
    (pane.store === null || store === null || pane.store === store) &&
    write?.wrote.get(pane.id) !== false &&
    owners.every((id) => id === pane.id)
  );
}

/** Whether the pane could be in this log now, given the session that it is otherwise taken to be in. */
export function couldBeIn(pane: PaneEvidence, candidate: CandidateLog, current: Session | undefined): boolean {
  const { session } = candidate;
  const { left, ignoreUntil } = pane.memory;
  if (pane.isSelfReported || !couldHaveWritten(pane, candidate) || candidate.ruledOutByTitle.has(pane.id)) return false;
  if (left.includes(session.key) && session.activeAt <= ignoreUntil + FINAL_WRITE_MS) return false;
  return !current || follows(session, current) || session.activeAt > Math.max(current.activeAt, current.createdAt ?? 0);
}
