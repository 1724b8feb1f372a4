import type { Notice, Run } from "@shepherd/launcher-core/records/run";
import type { Outcome } from "@shepherd/protocol";
import { agentLabel } from "@shepherd/shepherd-pi/label";
import type { Update } from "@shepherd/shepherd-pi/wake/message";
import type { WakeSource } from "@shepherd/shepherd-pi/wake/queue";
import type { Family } from "./group-watcher.ts";

function updateOf({ id, kind, name, agent, state, text, about }: Notice): Update {
  return {
    id,
    subject: name,
    label: agent ? agentLabel(name, agent) : name,
    state: kind === "result" ? state : kind,
    text,
    facts: { id: about },
  };
}

/** Whether the outcome came from the run's child while the run was open. What a kept child does later is not ours. */
function belongsTo({ child, createdAt, endedAt, outcomeId }: Run, { id, at, agent }: Outcome): boolean {
  const isChild = child?.agentId === agent.id || child?.terminalId === agent.terminalId;
  return isChild && at >= createdAt && (endedAt === null || at <= endedAt || id <= outcomeId);
}

/** Results, requests for help, blocks and stalls, which stay in the launcher's folder until acknowledged. */
export function noticeSource(family: Family): WakeSource {
  let newestOutcome = 0;
  return {
    name: "runs",
    hint: "The `agents` tool shows a child's whole answer, and `message` answers a child or gives it more work.",
    pending: () => family.notices?.map(updateOf),
    acknowledge: (ids) => family.acknowledge(ids),
    isStarting: () => family.isStarting,
    covers(outcome) {
      // The daemon can be quicker than the cue that a run has begun.
      if (outcome.id > newestOutcome) family.refresh();
      newestOutcome = Math.max(newestOutcome, outcome.id);
      // A grandchild's answer is its own parent's business, but trouble down there may need a person.
      return (outcome.outcome === "completed" ? family.runs : family.children).some((run) => belongsTo(run, outcome));
    },
  };
}
