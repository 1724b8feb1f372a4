import { hasEnded, type Notice, needsAttention, type Run } from "../records/run.ts";
import { reportOf } from "./describe.ts";

function newsOf(before: Run, run: Run): Notice["kind"] | undefined {
  if (hasEnded(run)) return hasEnded(before) || run.flow || run.state === "ready" ? undefined : "result";
  if (!needsAttention(run)) return before.state === "stalled" && !run.cancel ? "recovered" : undefined;
  if (run.attention === before.attention) return undefined;
  if (run.attention?.kind === "help") return "help";
  return run.state === "stalled" ? "stalled" : "blocked";
}

/** What the parent should hear of one change. A run has one result, under one id. */
export function noticeOf(before: Run, run: Run): Notice | undefined {
  const kind = newsOf(before, run);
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
      text: kind === "recovered" ? `${run.name} is working again.` : reportOf(run),
    }
  );
}
