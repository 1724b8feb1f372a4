// The rungs on which something names the session: the process, Herdr, or the arguments.
import { type Claim, type Report, type Seat, suitsLaunch } from "./evidence.ts";

// Pi hides whether it resumed. By this age it has replaced a report that is not its own.
const REPORTED_WITHIN_MS = 10_000;

/** The panes that a rule must look across, indexed once. */
export interface Fleet {
  exactKeys: Set<string>;
  reporters: Map<string | undefined, Seat[]>;
}

export function fleetOf(seats: Seat[]): Fleet {
  return {
    exactKeys: new Set(seats.flatMap(({ exact }) => exact?.session.key ?? [])),
    reporters: Map.groupBy(seats, ({ report }) => report?.session.key),
  };
}

function folderObjection(seat: Seat, { session, value, isNearby }: Report): string | null {
  if (session.folder === null || seat.folder === null || session.folder === seat.folder) return null;
  const { memory, launch } = seat;
  const isOld = seat.hasStart && session.createdAt !== null && session.createdAt < memory.since;
  const wasResumed = isOld && (session.activeAt >= memory.since || (memory.report !== null && memory.report !== value));
  const isExplained = isNearby || wasResumed || (launch.resumes === true && (isOld || !seat.hasStart));
  return isExplained ? null : "belongs to another folder";
}

/** Why Herdr's report cannot be this pane's session; null when nothing contradicts it. */
export function objectionTo(seat: Seat, report: Report, fleet: Fleet, now: number): string | null {
  const { session, value } = report;
  const { memory, launch, held } = seat;
  if (report.isShared) return "came through a server that panes share, so it may be any pane's";
  if (session.key === seat.argued?.key) return null;
  const isOld = session.createdAt !== null && session.createdAt < memory.since;
  // A session that a headless run began can be resumed at a terminal.
  if (
    !suitsLaunch(session, launch) &&
    !(isOld && session.origin === "headless") &&
    (seat.hasStart || session.origin === "subagent")
  ) {
    return "is a subagent's or a headless run's";
  }
  if (fleet.exactKeys.has(session.key) && !launch.resumes) return "is open in another pane";
  if (value === memory.inheritedReport && session.activeAt < memory.since && !launch.resumes) {
    if (launch.resumes === false || now - memory.since < REPORTED_WITHIN_MS)
      return "was the previous agent's in this terminal";
  }
  const wasHeld = held?.session.key === session.key;
  const isTwice = (fleet.reporters.get(session.key)?.length ?? 0) > 1;
  if (isTwice && !wasHeld && !(seat.hasStart && isOld) && !launch.resumes) return "is reported for another pane too";
  return folderObjection(seat, report);
}

/** The strongest claim that something names, or that was made before and still stands. */
export function namedClaim(seat: Seat, fleet: Fleet, objection: string | null): Claim | null {
  const { exact, report, argued, memory } = seat;
  if (exact) return exact;
  if (seat.hasLeft && (!report || report.value === memory.report)) return null;
  let { held } = seat;
  const isReported = held !== null && held.session.key === report?.session.key;
  if (held?.by === "herdr" && isReported && objection) held = null;
  if (held && held.by !== "herdr" && held.by !== "arguments" && fleet.exactKeys.has(held.session.key)) held = null;
  // Any other hold is newer than a report that has not changed since.
  if (
    report &&
    !objection &&
    (isReported || report.value !== memory.report || !memory.left.includes(report.session.key))
  ) {
    const isOutranked = held && !isReported && report.value === memory.report && held.by !== "arguments";
    if (!isOutranked) return { session: report.session, by: "herdr", because: "Herdr reports the session" };
  }
  if (held) return held;
  if (!argued || memory.left.includes(argued.key)) return null;
  return { session: argued, by: "arguments", because: "the agent's arguments name the session" };
}
