// The ladder, as pure rules: evidence in, a verdict for each pane out.
import type { Claim, Place, Seat } from "./evidence.ts";
import { type Claims, type Doubt, settlePlace } from "./folder.ts";
import { fleetOf, namedClaim, objectionTo } from "./named.ts";
import type { Memory } from "./pane.ts";

const MAX_LEFT = 20;

export interface Verdict {
  claim: Claim | null;
  doubt: Doubt | null;
  /** Why Herdr's report was dropped. */
  objection: string | null;
  memory: Memory;
}

export function freshMemory(stamp: string | null, since: number, inheritedReport: string | null): Memory {
  const rivals = { count: 0, newest: 0 };
  return { stamp, since, session: null, report: null, inheritedReport, left: [], ignoreUntil: 0, rivals };
}

/** When a neighbour goes, what it may have written must not pass to those who stay. */
function withRivals(seat: Seat, starts: number[], now: number): Seat {
  if (seat.exact) return seat;
  const { memory } = seat;
  const others = starts.toSpliced(starts.indexOf(memory.since), 1);
  const { count, newest } = memory.rivals;
  const hasLost = others.filter((start) => start <= newest).length < count;
  const rivals = { count: others.length, newest: others.at(-1) ?? 0 };
  if (!hasLost && rivals.count === count) return seat;
  return { ...seat, memory: { ...memory, rivals, ignoreUntil: hasLost ? now : memory.ignoreUntil } };
}

/** Notes what the pane was seen not to have written, which a later daemon could not know. */
function accountedUntil(seat: Seat, others: Place["candidates"], doubt: Doubt | null): number {
  const foreign = doubt || seat.exact ? [] : others.filter(({ stirring }) => stirring?.isSettled);
  const isAllForeign = foreign.every(
    ({ stirring, outsiders }) => stirring?.wrote.get(seat.id) === false || outsiders.length > 0,
  );
  return Math.max(seat.memory.ignoreUntil, ...(isAllForeign ? foreign.map(({ session }) => session.activeAt) : []));
}

function remember(seat: Seat, claim: Claim | null, ignoreUntil: number): Memory {
  const { memory, held, argued } = seat;
  const key = claim?.session.key;
  const isReported = seat.report !== null && !seat.report.isShared && seat.report.value === memory.report;
  const isNew = key !== held?.session.key;
  // Only what it is known to have been in: a doubt drops a session without leaving it.
  const hasMoved = isNew && (claim !== null || seat.hasLeft);
  const passed = hasMoved ? [held?.session.key ?? argued?.key, isReported ? seat.report?.session.key : undefined] : [];
  const gone = passed.filter((old) => old !== undefined);
  return {
    ...memory,
    session: claim && { key: claim.session.key, because: claim.because },
    report: claim && (isNew || claim.by === "herdr" || seat.exact) ? (seat.report?.value ?? null) : memory.report,
    left: [...new Set([...memory.left, ...gone])].filter((old) => old !== key).slice(-MAX_LEFT),
    ignoreUntil: held && hasMoved ? Math.max(ignoreUntil, held.session.activeAt) : ignoreUntil,
  };
}

export function climb(given: Place[], now: number): Map<string, Verdict> {
  const places = given.map(({ seats, candidates }) => {
    const starts = seats.map(({ memory }) => memory.since).sort((a, b) => a - b);
    return { candidates, seats: seats.map((seat) => withRivals(seat, starts, now)) };
  });
  const seats = places.flatMap((place) => place.seats);
  const fleet = fleetOf(seats);
  const objections = new Map(
    seats.map((seat) => [seat, seat.report && !seat.exact ? objectionTo(seat, seat.report, fleet, now) : null]),
  );
  const named = new Map(seats.map((seat) => [seat, namedClaim(seat, fleet, objections.get(seat) ?? null)]));
  const holders = Map.groupBy(seats, (seat) => named.get(seat)?.session.key);
  const verdicts = new Map<string, Verdict>();

  for (const place of places) {
    const claims: Claims = new Map();
    for (const seat of place.seats) {
      const claim = named.get(seat);
      // A guess yields to a pane for which the session is named.
      const yields =
        claim?.by === "folder" && holders.get(claim.session.key)?.some((other) => named.get(other)?.by !== "folder");
      if (claim && !yields) claims.set(seat, claim);
    }
    const isElsewhere = (key: string) => holders.get(key)?.some((seat) => !place.seats.includes(seat));
    const elsewhere = new Set(place.candidates.map(({ session }) => session.key).filter(isElsewhere));
    const doubts = place.candidates.length > 0 ? settlePlace(place, claims, elsewhere) : null;
    const taken = new Set(claims.values().map(({ session }) => session.key));
    const others = place.candidates.filter(({ session }) => !taken.has(session.key));
    for (const seat of place.seats) {
      const [claim, doubt] = [claims.get(seat) ?? null, doubts?.get(seat) ?? null];
      const memory = remember(seat, claim, accountedUntil(seat, others, doubt));
      verdicts.set(seat.id, { claim, doubt, objection: objections.get(seat) ?? null, memory });
    }
  }
  return verdicts;
}
