// Assigns to panes those logs of one folder that nothing names, and withdraws claims that those logs put in doubt.
import { couldBeIn } from "./eligibility.ts";
import type { CandidateLog, Claim, PaneEvidence } from "./evidence.ts";
import { FOLDER_RULES, type FolderState, isNewTo, SAME_MOMENT_MS, screenMatch, wasWorking } from "./folder-rules.ts";
import { showsMessage } from "./screen-match.ts";

/** Why a pane that may have a log is shown none. */
export type Doubt = "ambiguous" | "outside_agent" | "unproven" | "session_changed";

function isEligible(pane: PaneEvidence, candidate: CandidateLog, { claims }: FolderState): boolean {
  const match = screenMatch(pane, candidate.session);
  return match !== undefined && match !== "absent" && couldBeIn(pane, candidate, claims.get(pane)?.session);
}

/** Makes the one claim that has the strongest evidence, and says whether there was one to make. */
function claimNext(state: FolderState): boolean {
  for (const { proves, code, because } of FOLDER_RULES) {
    for (const candidate of state.unclaimed) {
      const [pane, another] = state.panes.filter(
        (each) => isEligible(each, candidate, state) && proves(each, candidate, state),
      );
      if (!pane || another) continue;
      // A pane that still had this log was seen not to write it: the new owner has resumed it.
      for (const [loser, { session }] of state.claims) {
        if (session.key === candidate.session.key) state.claims.delete(loser);
      }
      state.claims.set(pane, { session: candidate.session, by: "folder", code, because });
      state.unclaimed = state.unclaimed.filter((log) => log !== candidate);
      return true;
    }
  }
  return false;
}

/** Whether a log that the pane could be in is reason enough to stop showing the one that it has. */
function castsDoubt(candidate: CandidateLog, pane: PaneEvidence, claim: Claim): boolean {
  const match = screenMatch(pane, claim.session);
  if (match === "absent") return true;
  if (showsMessage(match) || claim.by !== "folder" || !isNewTo(pane, candidate)) return false;
  // When nobody was watching, a `/clear` looks just like a neighbour that came and went.
  if (!candidate.write) return true;
  const hasStoodStill = candidate.session.activeAt - claim.session.activeAt > SAME_MOMENT_MS;
  return candidate.write.hasFinalStatus && wasWorking(pane.id, candidate) && hasStoodStill && !claim.session.midTurn;
}

function doubtAbout(pane: PaneEvidence, state: FolderState): Doubt | null {
  const claim = state.claims.get(pane);
  const isReplaced = claim && !claim.session.midTurn && screenMatch(pane, claim.session) === "absent";
  if (isReplaced && pane.screen.showsSessionChange) return "session_changed";
  const candidate = state.unclaimed.find((log) => {
    if (claim) return isEligible(pane, log, state) && castsDoubt(log, pane, claim);
    // A screen can hide the conversation, so a pane that was working is not told that it has no log.
    const mayBeOwn = isEligible(pane, log, state) || (wasWorking(pane.id, log) && couldBeIn(pane, log, undefined));
    return mayBeOwn && isNewTo(pane, log);
  });
  if (!candidate) return null;
  if (candidate.outsiders.length > 0) return "outside_agent";
  return state.panes.some((other) => other !== pane && isEligible(other, candidate, state)) ? "ambiguous" : "unproven";
}

/**
 * Changes `state.claims` where the evidence calls for it, and returns the panes that are left in doubt. Each claim
 * narrows what the other panes can own, so the rules run again until none holds.
 */
export function resolveFolder(state: FolderState): Map<PaneEvidence, Doubt> {
  while (claimNext(state));
  const doubts = new Map<PaneEvidence, Doubt>();
  for (const pane of state.panes) {
    const doubt = doubtAbout(pane, state);
    if (doubt) doubts.set(pane, doubt);
  }
  for (const pane of doubts.keys()) state.claims.delete(pane);
  return doubts;
}
