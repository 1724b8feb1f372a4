// Gathers what the outcome rules need to know of an agent.
import { capabilitiesOf } from "@shepherd/agents/kinds";
import type { PaneBinding } from "../../binding/pane.ts";
import type { Observation } from "../outcomes/evaluation.ts";
import { viewSubagents } from "../outcomes/subagents.ts";
import { hasReadLog, isShown, type TrackedAgent, titleShows } from "../state.ts";
import { type Draft, otherHolders } from "./draft.ts";
import type { LogSnapshot } from "./events.ts";

const SHELL = /^-?(\w*sh|nu)$/;

/** Whether an agent is unbound because no log could be its own, and not because it is unclear which one is. */
export function hasNoLogToFind({ code }: PaneBinding): boolean {
  return (
    code === "no_log_yet" || code === "log_not_written" || code === "report_rejected" || code === "no_session_open"
  );
}

/** A subagent's log matters only when it may say what is asked, or that work goes on which Herdr does not show. */
export function needsSubagents({ record, askingSince }: TrackedAgent): boolean {
  return record.summary.agentStatus !== "working" || askingSince !== null;
}

function viewOf({ record }: TrackedAgent, log: LogSnapshot | null): Observation["log"] {
  if (!log) return (record.binding?.by ?? "none") === "none" ? "none" : "empty";
  if (log.isUnreadable) return "empty";
  return log.isCurrent ? (log.view ?? "empty") : "unread";
}

/** Two panes can resume one conversation. Its turn is that of the one at work, or else of the first to be evaluated. */
function isBystander(draft: Draft, agent: TrackedAgent, progressedAt: number): boolean {
  // One that has only just joined cannot have written what is there.
  const others = otherHolders(draft, agent).filter((other) => isShown(other) && hasReadLog(other));
  return others.some(({ record, lastOutcomeAt }) => record.tracker.worked || lastOutcomeAt >= progressedAt);
}

/** Herdr cannot see some agents at work, and this one has no integration to tell it. */
function worksUnreported({ record, pane }: TrackedAgent): boolean {
  const { worksUnseen } = capabilitiesOf(record.summary.agent);
  return Boolean(worksUnseen && record.binding?.process) && !pane?.hasIntegration;
}

function hasLoggedNothing({ record: { binding } }: TrackedAgent, log: LogSnapshot | null): boolean {
  if (!binding?.process || binding.code === "unknown_format" || log?.isUnreadable) return false;
  return binding.by !== "none" || hasNoLogToFind(binding);
}

/** After a restart Herdr lists an agent that it means to resume, before any process of it runs. */
function isDormant({ pane, record }: TrackedAgent): boolean {
  return pane?.stateChange === 0 && !record.binding?.process && pane.processes.every(({ name }) => SHELL.test(name));
}

export function observe(
  draft: Draft,
  agent: TrackedAgent,
  snapshot: LogSnapshot | null,
  leaving: Observation["leaving"],
): Observation {
  const { record, statusSince, inSightSince, workSince, missedTransition, askingSince, lastOutcomeAt } = agent;
  const { monotonic: now, timestamp } = draft.now;
  const timestampOf = (time: number) => timestamp - (now - time);
  const log = viewOf(agent, snapshot);
  const view = typeof log === "object" ? log : null;
  // A log that has grown since Herdr listed the agent shows that something runs after all.
  const isStill = view !== null && view.latestEntryAt < timestampOf(statusSince);
  return {
    ...{ now, timestamp, statusSince, inSightSince, workSince, missedTransition, askingSince, lastOutcomeAt, leaving },
    status: record.summary.agentStatus,
    isTitleWorking: titleShows(agent.pane, "working"),
    titleRestedAt: agent.titleRestedAt,
    mayWorkUnseen: agent.isHerdrHung || worksUnreported(agent),
    spinsWhileOpening: capabilitiesOf(record.summary.agent).spinsWhileOpening ?? false,
    erasesTurns: capabilitiesOf(record.summary.agent).erasesTurns ?? false,
    hasLoggedNothing: hasLoggedNothing(agent, snapshot),
    isBystander: view !== null && isBystander(draft, agent, view.progressedAt),
    isBusy: record.binding?.isBusy ?? null,
    process: isDormant(agent) && isStill ? "dormant" : (record.binding?.process ?? null),
    log,
    subagents:
      agent.subagentLogs.length > 0
        ? viewSubagents(agent.subagentLogs, timestampOf(askingSince ?? statusSince), timestamp)
        : null,
  };
}
