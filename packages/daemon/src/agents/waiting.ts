import { needsAttention } from "@shepherd/base/agent-state";
import type { AgentRecord } from "../store/records.ts";

/** An outcome this soon after an agent was first seen tells of a wait that may have begun long before. */
const FIRST_SIGHT_MS = 5000;

/** Since when an agent has waited for the person. `loggedAt` is the time of its log's latest message. */
export function waitingSince({ summary, firstSeenAt }: AgentRecord, loggedAt: string | null): string | null {
  const { state, lastOutcome } = summary;
  if (!needsAttention(state) && state !== "done") return null;
  const reportedAt = lastOutcome?.at;
  if (!loggedAt) return reportedAt ?? new Date(firstSeenAt).toISOString();
  // A question can come long after the last message, as one from a subagent does.
  const isLater = reportedAt && reportedAt > loggedAt && Date.parse(reportedAt) > firstSeenAt + FIRST_SIGHT_MS;
  return isLater ? reportedAt : loggedAt;
}
