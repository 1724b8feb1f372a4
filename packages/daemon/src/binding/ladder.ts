// The ladder, as pure rules: evidence in, a verdict for each pane out.

import type { Claim, Place } from "./evidence.ts";
import { type Claims, type Doubt, settlePlace } from "./folder.ts";
import { remember, withClosedSession, withRivals } from "./memory.ts";
import { fleetOf, namedClaim, objectionTo } from "./named.ts";
import type { Memory } from "./pane.ts";

export interface Verdict {
  claim: Claim | null;
  doubt: Doubt | null;
  /** Why Herdr's report was dropped. */
  objection: string | null;
  memory: Memory;
}

export function climb(given: Place[], now: number): Map<string, Verdict> {
  const places = given.map(({ seats, candidates }) => ({
    candidates,
    seats: seats.map((seat) => withClosedSession(withRivals(seat, seats, now))),
  }));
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
      const memory = remember(seat, claim, others);
      verdicts.set(seat.id, { claim, doubt, objection: objections.get(seat) ?? null, memory });
    }
  }
  return verdicts;
}
