// The rules for a session that something names: the process itself, Herdr, or the command line.
import type { Session } from "@shepherd/agents/shared/locate/index";
import { suitsCommandLine, wasActiveSinceStart } from "./eligibility.ts";
import type { Claim, HerdrReport, PaneEvidence } from "./evidence.ts";

/** An agent with Herdr's integration reports its own session within this time of starting. */
const REPORTED_WITHIN_MS = 10_000;

/** What the rules need to know of all the other panes, worked out once a round. */
export interface PaneIndex {
  selfReportedKeys: Set<string>;
  byReportedKey: Map<string | undefined, PaneEvidence[]>;
}

export function indexPanes(panes: PaneEvidence[]): PaneIndex {
  return {
    selfReportedKeys: new Set(panes.flatMap(({ selfReported }) => selfReported?.session.key ?? [])),
    byReportedKey: Map.groupBy(panes, ({ report }) => report?.session.key),
  };
}

/** Whether the session was there before the process, which can therefore only have resumed it. */
function predates({ createdAt }: Session, { knowsStart, memory }: PaneEvidence): boolean {
  return knowsStart && createdAt !== null && createdAt < memory.since;
}

const isPrevious = ({ key }: Session, { previous }: PaneEvidence) => previous?.session.key === key;

/** A session of another folder is believed only when there is a sign that the agent resumed it. */
function isOfAnotherFolder(pane: PaneEvidence, { session, value, isNearby }: HerdrReport): boolean {
  if (session.folder === null || pane.folder === null || isNearby) return false;
  const { memory, commandLine } = pane;
  if (!pane.knowsStart) return !commandLine.resumes;
  const isNewReport = memory.report !== null && memory.report !== value;
  const mayBeResumed = commandLine.resumes || wasActiveSinceStart(session, pane) || isNewReport;
  return !(predates(session, pane) && (mayBeResumed || isPrevious(session, pane)));
}

/** Herdr keeps a report when a new agent starts in the terminal before it has noticed the old one's exit. */
function isInherited(pane: PaneEvidence, { session, value }: HerdrReport, now: number): boolean {
  const { memory, commandLine, startSlackMs = 0 } = pane;
  if (value !== memory.inheritedReport || session.activeAt >= memory.since + startSlackMs) return false;
  // Where the arguments are hidden, the new agent may have resumed the session. If not, it soon replaces the report.
  return commandLine.resumes === null ? now - memory.since < REPORTED_WITHIN_MS : !commandLine.resumes;
}

/** Why Herdr's report cannot be this pane's session; null when there is none, or nothing contradicts it. */
export function rejectionOf(pane: PaneEvidence, index: PaneIndex, now: number): string | null {
  const { report, commandLine } = pane;
  if (!report || pane.isSelfReported) return null;
  const { session } = report;
  if (report.isFromSharedServer) return "came through a server that panes share, so it may be any pane's";
  if (session.key === pane.sessionFromArgv?.key) return null;
  if (session.origin === "subagent") return "is a subagent's";
  // A session that a headless run began can be resumed at a terminal.
  if (!suitsCommandLine(session, commandLine) && pane.knowsStart && !predates(session, pane)) {
    return "is a headless run's";
  }
  if (index.selfReportedKeys.has(session.key) && !commandLine.resumes) return "is open in another pane";
  // The title trails a session's new name for a moment, which must not undo a binding.
  const wasBound = isPrevious(session, pane) || pane.memory.left.includes(session.key);
  if (report.isRuledOutByTitle && !wasBound) return "is not the one in the pane's title";
  if (isInherited(pane, report, now)) return "was a previous agent's";
  const mayShare = isPrevious(session, pane) || predates(session, pane) || commandLine.resumes;
  if (!mayShare && (index.byReportedKey.get(session.key)?.length ?? 0) > 1) return "is reported for another pane too";
  return isOfAnotherFolder(pane, report) ? "belongs to another folder" : null;
}

/** A report that has not changed since the pane moved to another session is out of date. */
function isOutdated(pane: PaneEvidence, { session, value }: HerdrReport): boolean {
  const { previous, memory } = pane;
  if (value !== memory.report || isPrevious(session, pane)) return false;
  return memory.left.includes(session.key) || (previous !== null && previous.by !== "arguments");
}

function stillStands(previous: Claim, { report }: PaneEvidence, index: PaneIndex, rejection: string | null): boolean {
  if (previous.by === "herdr") return rejection === null || previous.session.key !== report?.session.key;
  return previous.by === "arguments" || !index.selfReportedKeys.has(previous.session.key);
}

/** The strongest claim that something names, or that was made before and still stands. */
export function namedClaim(pane: PaneEvidence, index: PaneIndex, rejection: string | null): Claim | null {
  const { report, previous, sessionFromArgv: session, memory } = pane;
  if (pane.isSelfReported) return pane.selfReported;
  if (report && !rejection && !isOutdated(pane, report)) {
    return { session: report.session, by: "herdr", code: "herdr_report", because: "Herdr reports the session" };
  }
  if (previous && stillStands(previous, pane, index, rejection)) return previous;
  if (!session || memory.left.includes(session.key)) return null;
  return { session, by: "arguments", code: "arguments", because: "the agent's arguments name the session" };
}
