// How what a pane remembers changes from one round to the next.
import { type Candidate, type Claim, mayShareStore, type Seat } from "./evidence.ts";
import type { Memory } from "./pane.ts";

const MAX_LEFT = 20;

export function freshMemory(stamp: string | null, since: number, inheritedReport: string | null): Memory {
  const rivals = { count: 0, newest: 0 };
  return { stamp, since, session: null, report: null, inheritedReport, left: [], ignoreUntil: 0, rivals };
}

/** When a neighbour goes, what it may have written must not pass to those who stay.  */
export function withRivals(seat: Seat, neighbours: Seat[], now: number): Seat {
  if (seat.exact) return seat;
  const { memory } = seat;
  const others = neighbours
    .filter((other) => other !== seat && mayShareStore(seat, other))
    .map((other) => other.memory.since);
  const { count, newest } = memory.rivals;
  const hasLost = others.filter((start) => start <= newest).length < count;
  const rivals = { count: others.length, newest: Math.max(0, ...others) };
  if (!hasLost && rivals.count === count) return seat;
  return { ...seat, memory: { ...memory, rivals, ignoreUntil: hasLost ? now : memory.ignoreUntil } };
}

/** Puts behind it the session that it held, or else began in. A mere doubt drops a session without leaving it. */
function leaving({ memory, held, argued }: Seat): Memory {
  const session = held?.session ?? argued;
  if (!session) return memory;
  const left = [...memory.left.filter((key) => key !== session.key), session.key].slice(-MAX_LEFT);
  return { ...memory, left, ignoreUntil: Math.max(memory.ignoreUntil, session.activeAt) };
}

export function withClosedSession(seat: Seat): Seat {
  return seat.hasLeft && !seat.exact ? { ...seat, held: null, memory: leaving(seat) } : seat;
}

/** What the pane did not write, or an outsider may have: a later daemon could not know. */
function foreignUntil(seat: Seat, unclaimed: Candidate[]): number {
  const isForeign = ({ stirring, outsiders }: Candidate) =>
    stirring?.isSettled !== false && (outsiders.length > 0 || stirring?.wrote.get(seat.id) === false);
  const foreign = seat.exact
    ? []
    : unclaimed.filter((candidate) => mayShareStore(seat, candidate) && isForeign(candidate));
  return Math.max(0, ...foreign.map(({ session }) => session.activeAt));
}

export function remember(seat: Seat, claim: Claim | null, unclaimed: Candidate[]): Memory {
  const key = claim?.session.key;
  const isNew = claim !== null && key !== seat.held?.session.key;
  const memory = isNew ? leaving(seat) : seat.memory;
  const hasSeenReport = isNew || claim?.by === "herdr" || seat.exact !== null;
  return {
    ...memory,
    session: claim && { key: claim.session.key, because: claim.because },
    report: hasSeenReport ? (seat.report?.value ?? null) : memory.report,
    left: memory.left.filter((old) => old !== key),
    ignoreUntil: Math.max(memory.ignoreUntil, foreignUntil(seat, unclaimed)),
  };
}
