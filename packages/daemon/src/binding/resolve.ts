// The binding rules as one pure function: evidence in, a resolution for each pane out.
import type { CandidateLog, Claim, FolderEvidence, PaneEvidence } from "./evidence.ts";
import { type Doubt, resolveFolder } from "./folder.ts";
import { nextMemory, withoutClosedSession } from "./memory.ts";
import { indexPanes, namedClaim, rejectionOf } from "./named.ts";
import type { BindingMemory } from "./pane.ts";

export interface Resolution {
  claim: Claim | null;
  doubt: Doubt | null;
  /** Why Herdr's report was not believed. Completes "The session that Herdr reports…". */
  rejection: string | null;
  memory: BindingMemory;
}

/** First takes the sessions that something names, across all folders; then looks at each folder's other logs. */
export function resolveBindings(evidence: FolderEvidence[], now: number): Map<string, Resolution> {
  const folders = evidence.map(({ panes, candidates }) => ({ candidates, panes: panes.map(withoutClosedSession) }));
  const allPanes = folders.flatMap(({ panes }) => panes);
  const index = indexPanes(allPanes);
  const rejections = new Map(allPanes.map((pane) => [pane, rejectionOf(pane, index, now)]));
  const named = new Map(allPanes.map((pane) => [pane, namedClaim(pane, index, rejections.get(pane) ?? null)]));
  const holders = Map.groupBy(allPanes, (pane) => named.get(pane)?.session.key);

  /** A claim from the folder yields to a pane for which the same session is named. */
  const yields = ({ by, session }: Claim) =>
    by === "folder" && holders.get(session.key)?.some((other) => named.get(other)?.by !== "folder");
  /** A log can be claimed if no pane holds it, or if its holder was seen not to make its last change. */
  const isUnclaimed = ({ session, write }: CandidateLog) =>
    (holders.get(session.key) ?? []).every(({ id }) => write?.wrote.get(id) === false);

  const resolutions = new Map<string, Resolution>();
  for (const { panes, candidates } of folders) {
    const claims = new Map<PaneEvidence, Claim>();
    for (const pane of panes) {
      const claim = named.get(pane);
      if (claim && !yields(claim)) claims.set(pane, claim);
    }
    const unclaimed = candidates.filter(isUnclaimed).sort((a, b) => b.session.activeAt - a.session.activeAt);
    const state = { panes, claims, unclaimed };
    const doubts = resolveFolder(state);
    for (const pane of panes) {
      const [claim, doubt] = [claims.get(pane) ?? null, doubts.get(pane) ?? null];
      resolutions.set(pane.id, {
        claim,
        doubt,
        rejection: rejections.get(pane) ?? null,
        memory: nextMemory(pane, { named: named.get(pane) ?? null, claim, doubt }, state.unclaimed),
      });
    }
  }
  return resolutions;
}
