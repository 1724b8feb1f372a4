// How what a pane remembers changes from one round to the next.
import { type Candidate, type Claim, type Claimant, mayShareStore } from "./evidence.ts";
import type { Memory } from "./pane.ts";

const MAX_LEFT = 20;

export function freshMemory(stamp: string | null, since: number, inheritedReport: string | null): Memory {
  const rivals = { count: 0, newest: 0 };
  return { stamp, since, session: null, report: null, inheritedReport, left: [], ignoreUntil: 0, rivals };
}

/** When a neighbour goes, what it may have written must not pass to those who stay.  */
export function withRivals(claimant: Claimant, neighbours: Claimant[], now: number): Claimant {
  if (claimant.exact) return claimant;
  const { memory } = claimant;
  const others = neighbours
    .filter((other) => other !== claimant && mayShareStore(claimant, other))
    .map((other) => other.memory.since);
  const { count, newest } = memory.rivals;
  const hasLost = others.filter((start) => start <= newest).length < count;
  const rivals = { count: others.length, newest: Math.max(0, ...others) };
  if (!hasLost && rivals.count === count) return claimant;
  return { ...claimant, memory: { ...memory, rivals, ignoreUntil: hasLost ? now : memory.ignoreUntil } };
}

/** Puts behind it the session that it held, or else began in. A mere doubt drops a session without leaving it. */
function leaving({ memory, held, argued }: Claimant): Memory {
  const session = held?.session ?? argued;
  if (!session) return memory;
  const left = [...memory.left.filter((key) => key !== session.key), session.key].slice(-MAX_LEFT);
  return { ...memory, left, ignoreUntil: Math.max(memory.ignoreUntil, session.activeAt) };
}

export function withClosedSession(claimant: Claimant): Claimant {
  return claimant.hasLeft && !claimant.exact ? { ...claimant, held: null, memory: leaving(claimant) } : claimant;
}

/** What the pane did not write, or an outsider may have: a later daemon could not know. */
function foreignUntil(claimant: Claimant, unclaimed: Candidate[]): number {
  const isForeign = ({ stirring, outsiders }: Candidate) =>
    stirring?.isSettled !== false && (outsiders.length > 0 || stirring?.wrote.get(claimant.id) === false);
  const foreign = claimant.exact
    ? []
    : unclaimed.filter((candidate) => mayShareStore(claimant, candidate) && isForeign(candidate));
  return Math.max(0, ...foreign.map(({ session }) => session.activeAt));
}

export function remember(claimant: Claimant, claim: Claim | null, unclaimed: Candidate[]): Memory {
  const key = claim?.session.key;
  const isNew = claim !== null && key !== claimant.held?.session.key;
  const memory = isNew ? leaving(claimant) : claimant.memory;
  const isNewlyNamed = isNew && claim.by !== "folder";
  const namedAfter = isNewlyNamed ? unclaimed.map(({ session }) => session.activeAt) : [];
  const hasSeenReport = isNew || claim?.by === "herdr" || claimant.exact !== null;
  return {
    ...memory,
    session: claim && { key: claim.session.key, because: claim.because },
    report: hasSeenReport ? (claimant.report?.value ?? null) : memory.report,
    left: memory.left.filter((old) => old !== key),
    ignoreUntil: Math.max(memory.ignoreUntil, foreignUntil(claimant, unclaimed), ...namedAfter),
  };
}
