// The last rung: sharing out the logs of one folder among its panes, by what each could have written.
import { type Candidate, type Claim, type Claimant, type Place, succeeds } from "./evidence.ts";
import { didWrite, isBornWith, type Standing, standingOf, wasAtWork } from "./standing.ts";

/** Activity this close together cannot be told apart by who was working. */
const ONE_MOMENT_MS = 3000;

const BECAUSE = {
  bornWith: "this log was made as the agent started, when no other was starting there",
  wentOn: "the agent has gone on to this log, which no other pane can have written",
  onlyFit: "this log fits its folder, was active since it started, and can be no other pane's",
};

export type Claims = Map<Claimant, Claim>;

/** Why a pane may have a log that cannot be shown. */
export type Doubt = "rivals" | "outsider" | "unseen";

function take(claims: Claims, claimant: Claimant, { session }: Candidate, because: string): void {
  claims.set(claimant, { session, by: "folder", because });
}

function unclaimed({ candidates }: Place, claims: Claims, elsewhere: ReadonlySet<string>): Candidate[] {
  const taken = new Set(claims.values().map(({ session }) => session.key));
  return candidates.filter(({ session }) => !taken.has(session.key) && !elsewhere.has(session.key));
}

function standings({ claimants }: Place, claims: Claims, candidate: Candidate): Record<Standing, Claimant[]> {
  const groups = Object.groupBy(claimants, (claimant) => standingOf(claimant, claims.get(claimant), candidate));
  return { current: [], past: [], none: [], ...groups };
}

const isUnaccounted = (claimant: Claimant, { session }: Candidate) => session.activeAt > claimant.memory.ignoreUntil;

/** A pane gives up a log that it is seen not to write while another pane does: that one has resumed it. */
function releaseTakenOver({ claimants, candidates }: Place, claims: Claims): void {
  for (const candidate of candidates) {
    if (!candidate.stirring) continue;
    for (const [claimant, { session }] of claims) {
      if (
        claimant.exact ||
        session.key !== candidate.session.key ||
        candidate.stirring.wrote.get(claimant.id) !== false
      )
        continue;
      if (claimants.some((other) => didWrite(other, candidate) && wasAtWork(other, candidate))) claims.delete(claimant);
    }
  }
}

/** The one process that was starting when this session was made. */
function starterOf(place: Place, claims: Claims, candidate: Candidate, earlier: Candidate[]): Claimant | undefined {
  const { createdAt, firstSessionKey, key } = candidate.session;
  const { current, past } = standings(place, claims, candidate);
  if ((firstSessionKey ?? key) !== key || candidate.outsiders.some((start) => isBornWith(createdAt, start)))
    return undefined;
  if (past.some(({ memory }) => memory.left.includes(candidate.session.key))) return undefined;
  // One that has gone on to a later session may have begun with this one.
  const isStarting = (claimant: Claimant) =>
    (!claims.has(claimant) || past.includes(claimant)) &&
    !claimant.commandLine.resumes &&
    (!claimant.hasStart || isBornWith(createdAt, claimant.memory.since));
  const [claimant, another] = [...current, ...past].filter(isStarting);
  if (!claimant?.hasStart || another || !current.includes(claimant) || !isUnaccounted(claimant, candidate))
    return undefined;
  if (claimant.memory.left.length > 0 || !isBornWith(createdAt, claimant.memory.since, claimant.startupMs))
    return undefined;
  const mayBeFirst = (other: Candidate) =>
    isBornWith(other.session.createdAt, claimant.memory.since) && standingOf(claimant, undefined, other) === "current";
  if (earlier.some(mayBeFirst)) return undefined;
  const others = current.filter((other) => other !== claimant);
  if (others.length > 0 && candidate.stirring?.isSettled === false) return undefined;
  const isOutworked = !wasAtWork(claimant, candidate) && others.some((other) => wasAtWork(other, candidate));
  return isOutworked ? undefined : claimant;
}

/** The one pane that can be in this session now. */
function writerOf(place: Place, claims: Claims, candidate: Candidate, open: Candidate[]): Claimant | undefined {
  const { current, past } = standings(place, claims, candidate);

  const linked = current.filter((claimant) => succeeds(candidate.session, claims.get(claimant)?.session));
  if (linked.length === 1) return linked[0];
  const possible = [...current, ...past];
  const isCrowded = possible.length > 1 || candidate.outsiders.length > 0;
  if (isCrowded && !candidate.stirring?.isSettled) return undefined;
  const [claimant, another] = isCrowded ? possible.filter((claimant) => wasAtWork(claimant, candidate)) : possible;
  if (!claimant || another || !current.includes(claimant)) return undefined;
  if (past.some(({ memory }) => memory.left.includes(candidate.session.key))) return undefined;
  // Its work may have gone into another log that is not placed yet.
  const isAlsoLive = (other: Candidate) =>
    other !== candidate &&
    wasAtWork(claimant, other) &&
    standingOf(claimant, claims.get(claimant), other) === "current" &&
    Math.abs(other.session.activeAt - candidate.session.activeAt) < ONE_MOMENT_MS;
  if (isCrowded && open.some(isAlsoLive)) return undefined;
  // With nothing to count its writes, a working pane is no proof against a process whose status nobody shows.
  return candidate.outsiders.length > 0 && !didWrite(claimant, candidate) ? undefined : claimant;
}

/** Whether the evidence is enough to move a pane on from the session that it holds. */
function outweighs(candidate: Candidate, claimant: Claimant, { session: own, by }: Claim): boolean {
  const { session, stirring } = candidate;
  if (succeeds(session, own)) return true;
  // A name that has only now been given is newer than anything that was seen before it.
  if (by !== "folder" && own.key !== claimant.held?.session.key) return false;
  const [worked, wrote] = [wasAtWork(claimant, candidate), didWrite(claimant, candidate)];
  if (by !== "folder" && !own.exists) return worked && wrote;
  if (by === "herdr") return worked || (wrote && session.size > 0);
  // Unseen, a `/clear` looks just like a neighbour that came and went.
  return stirring !== null;
}

/** Whether an unseen log can be the first of a pane that has none, which begins by making or resuming one. */
function canBeFirst({ session, stirring }: Candidate, { startupMs, memory }: Claimant): boolean {
  const { createdAt } = session;
  const isDatedByStart = startupMs > 0 && createdAt !== null;
  return stirring !== null || !isDatedByStart || createdAt < memory.since || isBornWith(createdAt, memory.since);
}

/** The latest of the logs that only this pane can have written, if they can all be one process's. */
function latestOf(own: Candidate[]): Candidate | undefined {
  const [latest, before] = own.toSorted((a, b) => b.session.activeAt - a.session.activeAt);
  if (!latest || !before) return latest;
  const overlaps = (latest.session.createdAt ?? 0) < before.session.activeAt;
  return latest.stirring && !(overlaps && before.stirring?.isSettled === false) ? latest : undefined;
}

function moveOn(place: Place, claims: Claims, open: Candidate[], doubts: Map<Claimant, Doubt>): boolean {
  const written = Map.groupBy(open, (candidate) => writerOf(place, claims, candidate, open));
  let moved = false;
  for (const [claimant, candidates] of written) {
    if (!claimant) continue;
    const claim = claims.get(claimant);
    const own = candidates.filter(
      (candidate) => isUnaccounted(claimant, candidate) || succeeds(candidate.session, claim?.session),
    );
    const next = own.find(({ session }) => succeeds(session, claim?.session)) ?? latestOf(own);
    if (next && (claim ? outweighs(next, claimant, claim) : canBeFirst(next, claimant))) {
      take(claims, claimant, next, claim ? BECAUSE.wentOn : BECAUSE.onlyFit);
      moved = true;
    } else if (own.length > 0 && (!claim || claim.by === "folder")) doubts.set(claimant, "unseen");
  }
  return moved;
}

/**
 * Changes `claims` where the folder's logs call for it, and says which panes are left in doubt. Every pane that is
 * placed narrows what the others can own, so it goes round until nothing changes.
 */
export function settlePlace(place: Place, claims: Claims, elsewhere: ReadonlySet<string>): Map<Claimant, Doubt> {
  const doubts = new Map<Claimant, Doubt>();
  releaseTakenOver(place, claims);
  const byBirth = (a: Candidate, b: Candidate) => (a.session.createdAt ?? 0) - (b.session.createdAt ?? 0);
  const used = new Set(elsewhere);
  const open = () => unclaimed(place, claims, used).sort(byBirth);
  for (let moved = true; moved; ) {
    doubts.clear();
    const unplaced: Candidate[] = [];
    for (const candidate of open()) {
      const claimant = starterOf(place, claims, candidate, unplaced);
      if (claimant) take(claims, claimant, candidate, BECAUSE.bornWith);
      else unplaced.push(candidate);
    }

    for (const { session } of claims.values()) used.add(session.key);
    moved = moveOn(place, claims, unplaced, doubts);
  }
  for (const claimant of doubts.keys()) claims.delete(claimant);
  for (const candidate of open()) {
    for (const claimant of standings(place, claims, candidate).current) {
      if (!doubts.has(claimant) && isContested(claimant, claims.get(claimant), candidate)) {
        doubts.set(claimant, candidate.outsiders.length > 0 ? "outsider" : "rivals");
      }
    }
  }
  for (const claimant of doubts.keys()) claims.delete(claimant);
  return doubts;
}

/** A pane keeps the log that it has, unless it was seen at work while that log stood still and another grew. */
function isContested(claimant: Claimant, claim: Claim | undefined, candidate: Candidate): boolean {
  if (!claim) return true;
  if (claim.by !== "folder" || !candidate.stirring?.isSettled || !isUnaccounted(claimant, candidate)) return false;
  return wasAtWork(claimant, candidate) && candidate.session.activeAt - claim.session.activeAt > ONE_MOMENT_MS;
}
