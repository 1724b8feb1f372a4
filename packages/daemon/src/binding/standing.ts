// What one pane has to do with one log that nothing names.
import { type Candidate, type Claim, mayShareStore, type Seat, succeeds, suitsLaunch } from "./evidence.ts";

/** The longest that an agent is taken to need, on a busy machine, to make its first session. */
const SLOWEST_START_MS = 60_000;
/** An agent may still write to a log as it leaves it. */
const PARTING_MS = 1000;

/** `current`: the pane may be in this session now. `past`: it is not, but it may have been. */
export type Standing = "current" | "past" | "none";

export function isBornWith(createdAt: number | null, start: number, withinMs = SLOWEST_START_MS): boolean {
  return createdAt !== null && createdAt >= start && createdAt - start <= withinMs;
}

function isRuledOut(seat: Seat, candidate: Candidate): boolean {
  const { session, stirring } = candidate;
  return (
    session.activeAt < seat.memory.since ||
    !suitsLaunch(session, seat.launch) ||
    !mayShareStore(seat, candidate) ||
    stirring?.wrote.get(seat.id) === false
  );
}

export function standingOf(seat: Seat, claim: Claim | undefined, candidate: Candidate): Standing {
  const { session, stirring } = candidate;
  const { memory } = seat;
  if (memory.left.includes(session.key) && session.activeAt <= memory.ignoreUntil + PARTING_MS) return "past";
  if (isRuledOut(seat, candidate)) return "none";
  const isDenied = candidate.deniedBy.has(seat.id);
  if (!claim) return isDenied ? "past" : "current";
  const own = claim.session;
  if (succeeds(session, own) && !seat.exact) return "current";
  // A log that changes while the pane's own turn is open is that of a run which the turn started.
  const isBusy = own.midTurn && own.activeAt >= memory.since;
  const isLater = session.activeAt > Math.max(own.activeAt, own.createdAt ?? 0);
  if (isLater && !seat.exact && !isBusy && !isDenied) return "current";
  if (isLater && own.exists) return "none";
  if (claim.by === "arguments" || (stirring && memory.session?.key === own.key && !own.exists)) return "none";
  const isOwnOlder = own.createdAt !== null && own.createdAt >= memory.since && own.createdAt < session.activeAt;
  return isOwnOlder ? "none" : "past";
}

/** Whether the pane was seen at work when the log changed. */
export function wasAtWork(seat: Seat, { stirring, session }: Candidate): boolean {
  return !session.isEmpty && stirring !== null && stirring.working.has(seat.id);
}

export function didWrite(seat: Seat, { stirring }: Candidate): boolean {
  return stirring?.wrote.get(seat.id) === true;
}
