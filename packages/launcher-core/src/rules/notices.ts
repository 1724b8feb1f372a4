import { hasEnded, type Notice, needsAttention, type Run } from "../records/run.ts";
import { describeRun } from "./describe.ts";

function noticeKindOf(before: Run, run: Run): Notice["kind"] | undefined {
  if (hasEnded(run)) return hasEnded(before) || run.flow || run.state === "ready" ? undefined : "result";
  if (!needsAttention(run)) return before.state === "stalled" && !run.cancel ? "recovered" : undefined;
  if (run.attention === before.attention) return undefined;
  if (run.attention?.kind === "help") return "help";
  return run.state === "stalled" ? "stalled" : "blocked";
}

/** The notice that one change of a run gives its parent. A result's id is fixed, so posting it again adds none. */
export function noticeOf(before: Run, run: Run): Notice | undefined {
  const kind = noticeKindOf(before, run);
  return (
    kind && {
      version: 1,
      id: `${run.id}.${kind === "result" ? kind : run.sequence}`,
      at: run.updatedAt,
      about: run.id,
      kind,
      name: run.name,
      agent: run.attempts.at(-1)?.kind ?? null,
      agentId: run.child?.agentId ?? null,
      state: run.state,
      text: kind === "recovered" ? `${run.name} is working again.` : describeRun(run),
    }
  );
}
