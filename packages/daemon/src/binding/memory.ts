// How what is remembered of a pane changes from one round of binding to the next.
import type { Session } from "@shepherd/agents/shared/locate/index";
import type { CandidateLog, Claim, PaneEvidence } from "./evidence.ts";
import type { Doubt } from "./folder.ts";
import type { BindingMemory } from "./pane.ts";

const MAX_LEFT = 20;

export function freshMemory(stamp: string | null, since: number, inheritedReport: string | null): BindingMemory {
  return { stamp, since, session: null, report: null, inheritedReport, left: [], ignoreUntil: 0 };
}

function afterLeaving(memory: BindingMemory, session: Session | null | undefined): BindingMemory {
  if (!session) return memory;
  const left = [...memory.left.filter((key) => key !== session.key), session.key].slice(-MAX_LEFT);
  return { ...memory, left, ignoreUntil: Math.max(memory.ignoreUntil, session.activeAt) };
}

/** Drops the previous claim of a pane whose title shows that it has closed that session. */
export function withoutClosedSession(pane: PaneEvidence): PaneEvidence {
  if (!pane.hasLeftPrevious || pane.isSelfReported) return pane;
  return { ...pane, previous: null, memory: afterLeaving(pane.memory, pane.previous?.session) };
}

/**
 * `named` is the pane's claim before the folder's logs were looked at, and `claim` the final one. A claim that is only
 * in doubt does not count as left, so it can come back.
 */
export function nextMemory(
  pane: PaneEvidence,
  { named, claim, doubt }: { named: Claim | null; claim: Claim | null; doubt: Doubt | null },
  unclaimed: CandidateLog[],
): BindingMemory {
  const hasRival = doubt === "ambiguous" || doubt === "outside_agent";
  if (!claim) return { ...pane.memory, session: null, ...(hasRival && { hadRival: true }) };
  const { session, by, code, because } = claim;
  const hasMoved = session.key !== pane.previous?.session.key;
  const earlier = hasMoved ? [pane.sessionFromArgv, pane.previous?.session, named?.session] : [];
  const memory = earlier.filter((each) => each?.key !== session.key).reduce(afterLeaving, pane.memory);

  // A later daemon could not know that these changes were seen and were not this pane's.
  const isJudged = ({ write, owners }: CandidateLog) =>
    !pane.isSelfReported && (write?.hasFinalStatus || owners.length > 0);
  const judged = hasMoved && by !== "folder" ? unclaimed : unclaimed.filter(isJudged);
  const hasWeighedReport = hasMoved || by === "herdr" || pane.isSelfReported;
  return {
    ...memory,
    session: { key: session.key, code, because },
    hadSession: true,
    report: hasWeighedReport ? (pane.report?.value ?? null) : memory.report,
    left: memory.left.filter((key) => key !== session.key),
    ignoreUntil: Math.max(memory.ignoreUntil, ...judged.map((log) => log.session.activeAt)),
  };
}
