import { labelOf } from "@shepherd/agents/kinds";
import type { Notice, Run } from "@shepherd/launcher-core";
import type { Outcome } from "@shepherd/protocol";
import { agentLabel } from "@shepherd/shepherd-pi/label";
import type { Update } from "@shepherd/shepherd-pi/wake/message";
import type { WakeQueue, WakeSource } from "@shepherd/shepherd-pi/wake/queue";
import type { GroupWatcher } from "./group-watcher.ts";
import { adviceInToolWords } from "./tools/wording.ts";

const SOURCE = "runs";

function updateOf({ id, kind, name, agent, state, text, about }: Notice): Update {
  return {
    id,
    subject: name,
    label: agent ? agentLabel(name, labelOf(agent)) : name,
    state: kind === "result" ? state : kind,
    text: adviceInToolWords(agent ? name : about, text),
    facts: { id: about },
  };
}

/** Whether the outcome came from the run's child while the run was open. What a kept child does later is not ours. */
function belongsTo({ child, createdAt, endedAt, outcomeId }: Run, { id, at, agent }: Outcome): boolean {
  const isChild = child?.agentId === agent.id || child?.terminalId === agent.terminalId;
  return isChild && at >= createdAt && (endedAt === null || at <= endedAt || id <= outcomeId);
}

/** Results, requests for help, blocks and stalls, which stay in the launcher's folder until acknowledged. */
export function noticeSource(watcher: GroupWatcher): WakeSource {
  let newestOutcome = 0;
  return {
    name: SOURCE,
    hint: "The `agents` tool shows a child's whole answer, and `message` answers a child or gives it more work.",
    pending: () => watcher.notices?.map(updateOf),
    acknowledge: (ids) => watcher.acknowledge(ids),
    isStarting: () => watcher.isStarting,
    beforeJoining: () => watcher.refresh(),
    covers(outcome) {
      // An outcome can arrive from the daemon before the file event that tells of its run.
      if (outcome.id > newestOutcome) watcher.refresh();
      newestOutcome = Math.max(newestOutcome, outcome.id);
      // A grandchild's answer is for its own parent, but its other outcomes may need a person.
      return (outcome.outcome === "completed" ? watcher.runs : watcher.children).some((run) => belongsTo(run, outcome));
    },
  };
}

/** The notices that began this turn are still on disk, where a wait would find them and return them a second time. */
export function acknowledgeRead(watcher: GroupWatcher, queue: WakeQueue): void {
  watcher.acknowledge((watcher.notices ?? []).map(({ id }) => id).filter((id) => queue.wasRead?.(SOURCE, id)));
}
