// What one pane has to do with one log that nothing names.
import { type Candidate, type Claim, type Claimant, mayShareStore, succeeds, suitsCommandLine } from "./evidence.ts";

/** The longest that an agent is taken to need, on a busy machine, to make its first session. */
const SLOWEST_START_MS = 60_000;
/** An agent may still write to a log as it leaves it. */
const PARTING_MS = 1000;

/** `current`: the pane may be in this session now. `past`: it is not, but it may have been. */
export type Standing = "current" | "past" | "none";

export function isBornWith(createdAt: number | null, start: number, withinMs = SLOWEST_START_MS): boolean {
  return createdAt !== null && createdAt >= start && createdAt - start <= withinMs;
}

function isRuledOut(claimant: Claimant, candidate: Candidate): boolean {
  const { session, stirring } = candidate;
  return (
    session.activeAt < claimant.memory.since ||
    !suitsCommandLine(session, claimant.commandLine) ||
    !mayShareStore(claimant, candidate) ||
    stirring?.wrote.get(claimant.id) === false
  );
}

export function standingOf(claimant: Claimant, claim: Claim | undefined, candidate: Candidate): Standing {
  const { session, stirring } = candidate;
  const { memory } = claimant;
  if (memory.left.includes(session.key) && session.activeAt <= memory.ignoreUntil + PARTING_MS) return "past";
  if (isRuledOut(claimant, candidate)) return "none";
  const isDenied = candidate.deniedBy.has(claimant.id);
  if (!claim) return isDenied ? "past" : "current";
  const own = claim.session;
  if (succeeds(session, own) && !claimant.exact) return "current";
  // A log that changes while the pane's own turn is open is that of a run which the turn started.
  const isBusy = own.midTurn && own.activeAt >= memory.since;
  const isLater = session.activeAt > Math.max(own.activeAt, own.createdAt ?? 0);
  if (isLater && !claimant.exact && !isBusy && !isDenied) return "current";
  if (isLater && own.exists) return "none";
  if (claim.by === "arguments" || (stirring && memory.session?.key === own.key && !own.exists)) return "none";
  const isOwnOlder = own.createdAt !== null && own.createdAt >= memory.since && own.createdAt < session.activeAt;
  return isOwnOlder ? "none" : "past";
}

/** Whether the pane was seen at work when the log changed. */
export function wasAtWork(claimant: Claimant, { stirring, session }: Candidate): boolean {
  return !session.isEmpty && stirring !== null && stirring.working.has(claimant.id);
}

export function didWrite(claimant: Claimant, { stirring }: Candidate): boolean {
  return stirring?.wrote.get(claimant.id) === true;
}
