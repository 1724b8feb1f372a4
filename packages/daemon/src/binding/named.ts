// The rungs on which something names the session: the process, Herdr, or the arguments.
import type { Session } from "@shepherd/transcripts/locate";
import { type Claim, type Claimant, type Report, suitsCommandLine } from "./evidence.ts";

// Pi hides whether it resumed. By this age it has replaced a report that is not its own.
const REPORTED_WITHIN_MS = 10_000;

/** The panes that a rule must look across, indexed once. */
export interface Census {
  exactKeys: Set<string>;
  reporters: Map<string | undefined, Claimant[]>;
}

export function censusOf(claimants: Claimant[]): Census {
  return {
    exactKeys: new Set(claimants.flatMap(({ exact }) => exact?.session.key ?? [])),
    reporters: Map.groupBy(claimants, ({ report }) => report?.session.key),
  };
}

/** Whether the session was there before the run, so that the run can only have resumed it. */
function predates({ createdAt }: Session, { hasStart, memory }: Claimant): boolean {
  return hasStart && createdAt !== null && createdAt < memory.since;
}

function isOfAnotherFolder(claimant: Claimant, { session, value, isNearby }: Report): boolean {
  if (session.folder === null || claimant.folder === null || isNearby) return false;
  const { memory, commandLine } = claimant;
  if (!claimant.hasStart) return !commandLine.resumes;
  const isNewReport = memory.report !== null && memory.report !== value;
  const isHeld = claimant.held?.session.key === session.key;
  return !(
    predates(session, claimant) &&
    (commandLine.resumes || session.activeAt >= memory.since || isNewReport || isHeld)
  );
}

function isInherited({ memory, commandLine }: Claimant, { session, value }: Report, now: number): boolean {
  if (value !== memory.inheritedReport || session.activeAt >= memory.since) return false;
  return commandLine.resumes === false || (commandLine.resumes === null && now - memory.since < REPORTED_WITHIN_MS);
}

/** Why Herdr's report cannot be this pane's session; null when nothing contradicts it. */
export function objectionTo(claimant: Claimant, report: Report, census: Census, now: number): string | null {
  const { session } = report;
  const { commandLine } = claimant;
  if (report.isShared) return "came through a server that panes share, so it may be any pane's";
  if (session.key === claimant.argued?.key) return null;
  if (session.origin === "subagent") return "is a subagent's";
  // A session that a headless run began can be resumed at a terminal.
  if (!suitsCommandLine(session, commandLine) && claimant.hasStart && !predates(session, claimant))
    return "is a headless run's";
  if (census.exactKeys.has(session.key) && !commandLine.resumes) return "is open in another pane";
  if (isInherited(claimant, report, now)) return "was a previous agent's";
  const mayShare = claimant.held?.session.key === session.key || predates(session, claimant) || commandLine.resumes;
  if (!mayShare && (census.reporters.get(session.key)?.length ?? 0) > 1) return "is reported for another pane too";
  return isOfAnotherFolder(claimant, report) ? "belongs to another folder" : null;
}

/** A report that has not changed since the pane went on to another session is out of date. */
function isOutdated({ held, memory }: Claimant, { session, value }: Report): boolean {
  if (value !== memory.report || held?.session.key === session.key) return false;
  return memory.left.includes(session.key) || (held !== null && held.by !== "arguments");
}

function stillHolds(held: Claim, { report }: Claimant, census: Census, objection: string | null): boolean {
  if (held.by === "herdr") return objection === null || held.session.key !== report?.session.key;
  return held.by === "arguments" || !census.exactKeys.has(held.session.key);
}

/** The strongest claim that something names, or that was made before and still stands. */
export function namedClaim(claimant: Claimant, census: Census, objection: string | null): Claim | null {
  const { exact, report, held, argued, memory } = claimant;
  if (exact) return exact;
  if (report && !objection && !isOutdated(claimant, report)) {
    return { session: report.session, by: "herdr", because: "Herdr reports the session" };
  }
  if (held && stillHolds(held, claimant, census, objection)) return held;
  if (!argued || memory.left.includes(argued.key)) return null;
  return { session: argued, by: "arguments", because: "the agent's arguments name the session" };
}
