// The ladder, as pure rules: evidence in, a verdict for each pane out.

import type { Claim, Place } from "./evidence.ts";
import { type Claims, type Doubt, settlePlace } from "./folder.ts";
import { remember, withClosedSession, withRivals } from "./memory.ts";
import { censusOf, namedClaim, objectionTo } from "./named.ts";
import type { Memory } from "./pane.ts";

export interface Verdict {
  claim: Claim | null;
  doubt: Doubt | null;
  /** Why Herdr's report was dropped. */
  objection: string | null;
  memory: Memory;
}

export function climb(given: Place[], now: number): Map<string, Verdict> {
  const places = given.map(({ claimants, candidates }) => ({
    candidates,
    claimants: claimants.map((claimant) => withClosedSession(withRivals(claimant, claimants, now))),
  }));
  const claimants = places.flatMap((place) => place.claimants);
  const census = censusOf(claimants);
  const objections = new Map(
    claimants.map((claimant) => [
      claimant,
      claimant.report && !claimant.exact ? objectionTo(claimant, claimant.report, census, now) : null,
    ]),
  );
  const named = new Map(
    claimants.map((claimant) => [claimant, namedClaim(claimant, census, objections.get(claimant) ?? null)]),
  );
  const holders = Map.groupBy(claimants, (claimant) => named.get(claimant)?.session.key);
  const verdicts = new Map<string, Verdict>();

  for (const place of places) {
    const claims: Claims = new Map();
    for (const claimant of place.claimants) {
      const claim = named.get(claimant);
      // A guess yields to a pane for which the session is named.
      const yields =
        claim?.by === "folder" && holders.get(claim.session.key)?.some((other) => named.get(other)?.by !== "folder");
      if (claim && !yields) claims.set(claimant, claim);
    }
    const isElsewhere = (key: string) => holders.get(key)?.some((claimant) => !place.claimants.includes(claimant));
    const elsewhere = new Set(place.candidates.map(({ session }) => session.key).filter(isElsewhere));
    const doubts = place.candidates.length > 0 ? settlePlace(place, claims, elsewhere) : null;
    const taken = new Set(claims.values().map(({ session }) => session.key));
    const others = place.candidates.filter(({ session }) => !taken.has(session.key));
    for (const claimant of place.claimants) {
      const [claim, doubt] = [claims.get(claimant) ?? null, doubts?.get(claimant) ?? null];
      const memory = remember(claimant, claim, others);
      verdicts.set(claimant.id, { claim, doubt, objection: objections.get(claimant) ?? null, memory });
    }
  }
  return verdicts;
}
