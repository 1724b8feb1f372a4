// The kinds of positive evidence that a pane's process wrote a log which nothing names.
import type { Session } from "@shepherd/agents/shared/locate/index";
import { couldHaveWritten, follows, wasActiveSinceStart } from "./eligibility.ts";
import type { CandidateLog, Claim, PaneEvidence } from "./evidence.ts";
import { showsMessage } from "./screen-match.ts";

/** The longest that an agent is taken to need, on a busy machine, to create its first log. */
const SLOWEST_START_MS = 60_000;
/** Herdr's status is too coarse to tell apart two changes that are this close together. */
export const SAME_MOMENT_MS = 3000;

/** The state of one folder while its logs are being assigned to panes. */
export interface FolderState {
  panes: PaneEvidence[];
  claims: Map<PaneEvidence, Claim>;
  /** The logs that no pane has claimed yet, latest first. */
  unclaimed: CandidateLog[];
}

export interface FolderRule extends Pick<Claim, "code" | "because"> {
  /** Asked only of a pane that could be in the log, and whose screen does not contradict that. */
  proves(pane: PaneEvidence, candidate: CandidateLog, state: FolderState): boolean;
}

export const screenMatch = ({ screen }: PaneEvidence, { key }: Session) => screen.matches.get(key);

/** Whether the log has changed since the pane's binding was last weighed against it. */
export const isNewTo = ({ memory }: PaneEvidence, { session }: CandidateLog) => session.activeAt > memory.ignoreUntil;

/** An empty log appears without a turn, so work at that moment says nothing about it. */
export function wasWorking(paneId: string, { write, session }: CandidateLog): boolean {
  return !session.isEmpty && write !== null && write.working.has(paneId);
}

function isCreatedAtStart({ createdAt }: Session, start: number): boolean {
  return createdAt !== null && createdAt > start && createdAt - start <= SLOWEST_START_MS;
}

/** Whether the pane's activity at the time of the change could as well have gone into another log. */
function hasConcurrentLog(pane: PaneEvidence, { session }: CandidateLog, state: FolderState): boolean {
  const others = state.unclaimed.filter(
    (other) => other.session !== session && couldHaveWritten(pane, other) && wasWorking(pane.id, other),
  );
  return [state.claims.get(pane), ...others].some((other) => {
    const activeAt = other?.session.activeAt ?? 0;
    return activeAt >= (session.createdAt ?? 0) && activeAt > session.activeAt - SAME_MOMENT_MS;
  });
}

/** Whether something stronger than the timing of a change says that the pane is still in the session that it has. */
function mustStay(pane: PaneEvidence, candidate: CandidateLog, claim: Claim | undefined): boolean {
  if (!claim) return false;
  // A log that changes while the pane's own turn is open belongs to a headless agent that the turn started.
  if (claim.session.midTurn && wasActiveSinceStart(claim.session, pane)) return true;
  if (claim.by === "folder") return false;
  const isNewlyNamed = claim.session.key !== pane.previous?.session.key;
  // Some agents create a log only with the first answer, so a named log that is missing may be the one being worked on.
  const mayBeLate = !claim.session.exists && candidate.write?.wrote.get(pane.id) !== true;
  return isNewlyNamed || mayBeLate;
}

function wasSeenWriting(pane: PaneEvidence, candidate: CandidateLog, state: FolderState): boolean {
  const { session, write, outsiders } = candidate;
  if (!write?.wrote.has(pane.id) || !isNewTo(pane, candidate)) return false;
  const claim = state.claims.get(pane);
  if (mustStay(pane, candidate, claim)) return false;
  const isOnScreen = showsMessage(screenMatch(pane, session));
  const worked = wasWorking(pane.id, candidate);
  // A fork begins as a copy, so the screen fits it no better than the log that the pane has.
  const hasForked =
    pane.screen.showsSessionChange && claim?.session.exists && screenMatch(pane, claim.session) === "unknown";
  // The byte count includes drawing the screen, so typing raises it too. It counts only beside a second sign.
  const wrote = write.wrote.get(pane.id) && (isOnScreen || hasForked);
  if (!worked && !wrote) return false;
  // Nothing shows whether a process outside Herdr was working too.
  if (outsiders.length > 0 && !(worked && isOnScreen)) return false;
  if (!isOnScreen && hasConcurrentLog(pane, candidate, state)) return false;

  const isExcluded = (id: string) => {
    if (write.wrote.get(id) === false || (worked && write.hasFinalStatus && !write.working.has(id))) return true;
    // A pane that has closed since cannot be checked any further, and stays a rival.
    const rival = state.panes.find((other) => other.id === id);
    if (!rival) return false;
    return !couldHaveWritten(rival, candidate) || (isOnScreen && screenMatch(rival, session) === "absent");
  };
  return write.wrote.keys().every((id) => id === pane.id || isExcluded(id));
}

/** Whether nothing is known yet of the pane's sessions, so that the log which it began with is still to be found. */
function lacksFirstLog(pane: PaneEvidence, { claims }: FolderState): boolean {
  return pane.knowsStart && !claims.has(pane) && !pane.memory.hadSession;
}

/** Whether the log could be the one that this pane's process created as it started. */
function couldHaveCreated(pane: PaneEvidence, candidate: CandidateLog, { claims }: FolderState): boolean {
  const { session } = candidate;
  const isFirstOfItsProcess = (session.firstSessionKey ?? session.key) === session.key;
  if (pane.commandLine.resumes || !isFirstOfItsProcess || !couldHaveWritten(pane, candidate)) return false;
  // A pane that has a later session may have begun with this one, but a pane that has an earlier one has not.
  const own = claims.get(pane);
  const hasEarlier = (own?.session.createdAt ?? Number.POSITIVE_INFINITY) < (session.createdAt ?? 0);
  if (own?.by === "arguments" || hasEarlier) return false;
  return !pane.knowsStart || isCreatedAtStart(session, pane.memory.since);
}

function isStartUpLog(pane: PaneEvidence, candidate: CandidateLog, state: FolderState): boolean {
  if (!pane.createsLogAtStart || !lacksFirstLog(pane, state)) return false;
  // A rival that has exited since would otherwise leave its log to this pane.
  if (pane.memory.hadRival && !candidate.session.isEmpty) return false;
  const possible = state.unclaimed.filter(
    (log) => screenMatch(pane, log.session) !== "absent" && couldHaveCreated(pane, log, state),
  );
  const mayBeAnothers = (log: CandidateLog) =>
    state.panes.some((other) => other !== pane && couldHaveCreated(other, log, state)) ||
    log.outsiders.some((start) => isCreatedAtStart(log.session, start));
  // Agents that are started one after another create their logs in that order.
  const isLaterStarters = (log: CandidateLog) =>
    mayBeAnothers(log) && (log.session.createdAt ?? 0) > (candidate.session.createdAt ?? 0);
  // A neighbour's `/clear` looks like a start-up until the agent's record of it has been written.
  const mayBeCleared = state.panes.length > 1 && candidate.write?.hasFinalStatus === false;
  if (!possible.includes(candidate) || mayBeAnothers(candidate) || mayBeCleared) return false;
  return possible.every((log) => log === candidate || isLaterStarters(log));
}

/** A finished turn has left a log. If only one log can hold that turn, it is the pane's. */
function isOnlyLog(pane: PaneEvidence, candidate: CandidateLog, state: FolderState): boolean {
  if (!pane.hasFinishedTurn || !lacksFirstLog(pane, state) || candidate.session.isEmpty) return false;
  // A pane whose variables are hidden may keep its log where nobody looks, and this one may then be an outsider's.
  if (pane.store === null && candidate.outsiders.length > 0) return false;
  return state.unclaimed.every((log) => log === candidate || log.session.isEmpty || !couldHaveWritten(pane, log));
}

/** Strongest first. A rule gives a log to a pane only when it holds for no other pane. */
export const FOLDER_RULES: FolderRule[] = [
  {
    code: "typed_input",
    because: "the agent's record of what was typed leads from its last session to this one",
    proves: (pane, { session }, { claims }) => follows(session, claims.get(pane)?.session),
  },
  {
    code: "on_screen",
    because: "the pane shows this log's conversation",
    proves: (pane, { session }) => screenMatch(pane, session) === "conversation",
  },
  {
    code: "observed_write",
    because: "this log grew while the agent was active, and no other can have written it",
    proves: wasSeenWriting,
  },
  {
    code: "start_up_log",
    because: "the agent creates a log as it starts, and only this one can be that log",
    proves: isStartUpLog,
  },
  {
    code: "only_log",
    because: "the agent has finished a turn, and only this log can hold it",
    proves: isOnlyLog,
  },
];
