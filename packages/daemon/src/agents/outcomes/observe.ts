// Turns a live agent into the plain data that the outcome rules take.
import { capabilitiesOf } from "@shepherd/agents/kinds";
import { monotonicNow } from "@shepherd/base/clock";
import type { LiveAgent } from "../live-agent.ts";
import type { Observation } from "./evaluation.ts";
import { viewSubagents } from "./subagents.ts";

/** How far back a log that is read for the first time is searched for turns that are news. */
const RECENT_ENDINGS = 1000;
/** The reasons for an unbound agent that leave no log which could be its own. */
const NO_LOG_WRITTEN: (string | undefined)[] = ["no_log_yet", "report_rejected", "no_session_open"];

export function viewLog({ log, record }: LiveAgent): Observation["log"] {
  const { cursor } = record.tracker;
  if (!log) return (record.binding?.by ?? "none") === "none" ? "none" : "empty";
  if (log.error) return "empty";
  if (!log.isCurrent) return "unread";
  if (!log.isStored || !log.summary?.turn) return "empty";
  const { epoch = "" } = log;
  const { ending, turn, activity } = log.summary;
  const background = (log.summary.background ?? []).map(({ kind }) => kind);
  const sealed = cursor?.epoch === epoch ? log.endings(cursor.settled, -1) : log.endings(0, RECENT_ENDINGS);
  const { progress, progressedAt, latestEntryAt } = log;
  return { logKey: log.id, epoch, sealed, ending, turn, activity, background, progress, progressedAt, latestEntryAt };
}

/** Two panes can resume one conversation. Its turn is that of the one at work, or else of the first to be evaluated. */
function isBystander(agent: LiveAgent, all: LiveAgent[]): boolean {
  const { log } = agent;
  if (!log) return false;
  const others = all.filter((other) => other.log === log && other !== agent && other.isShown);
  return others.some(({ record, lastOutcomeAt }) => record.tracker.worked || lastOutcomeAt >= log.progressedAt);
}

/** Herdr cannot see some agents at work, and this one has no integration to tell it. */
function worksUnreported({ record, sighting }: LiveAgent): boolean {
  const { worksUnseen } = capabilitiesOf(record.summary.agent);
  return Boolean(worksUnseen && record.binding?.process) && !sighting?.agent.screen_detection_skipped;
}

function hasLoggedNothing({ record: { binding }, log }: LiveAgent): boolean {
  if (!binding?.process || binding.code === "unknown_format" || log?.error) return false;
  return binding.by !== "none" || NO_LOG_WRITTEN.includes(binding.code);
}

export function observe(agent: LiveAgent, all: LiveAgent[], leaving: Observation["leaving"]): Observation {
  const { record, statusSince, inSightSince, workSince, missedTransition, askingSince, lastOutcomeAt } = agent;
  const [now, timestamp] = [monotonicNow(), Date.now()];
  const timestampOf = (time: number) => timestamp - (now - time);
  const log = viewLog(agent);
  // A log that has grown since shows that something runs after all.
  const isDormant = agent.isDormant && typeof log === "object" && log.latestEntryAt < timestampOf(statusSince);
  return {
    ...{ now, timestamp, statusSince, inSightSince, workSince, missedTransition, askingSince, lastOutcomeAt, leaving },
    status: record.summary.agentStatus,
    mayWorkUnseen: agent.isHerdrHung || worksUnreported(agent),
    kind: record.summary.agent,
    hasLoggedNothing: hasLoggedNothing(agent),
    isBystander: isBystander(agent, all),
    isBusy: record.binding?.isBusy ?? null,
    process: isDormant ? "dormant" : (record.binding?.process ?? null),
    log,
    subagents:
      agent.subagentLogs.length > 0
        ? viewSubagents(agent.subagentLogs, timestampOf(askingSince ?? statusSince), timestamp)
        : null,
  };
}
