// What a snapshot of a Herdr session does to its agents: some appear, some change and some end.
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { AgentStatus } from "@shepherd/protocol";
import type { PaneSnapshot, SessionSnapshot } from "../../panes/snapshot.ts";
import type { AgentRecord } from "../../store/records.ts";
import { isAtRest } from "../outcomes/evaluation.ts";
import { newTracker } from "../outcomes/rules.ts";
import { allAgents, idOf, isShown, type Now, type TrackedAgent, titleShows, track } from "../state.ts";
import { type Draft, put } from "./draft.ts";
import { HANDOFF_MS, hasEnded, isProcessAlive, matchAgents } from "./identity.ts";

const FORMER_PANE_IDS = 20;

function newAgent(draft: Draft, { fields }: PaneSnapshot, session: SessionSnapshot): TrackedAgent {
  const { timestamp } = draft.now;
  const hash = createHash("sha256")
    .update(`${draft.idSeed} ${draft.agentCount++}`)
    .digest("hex");
  const record: AgentRecord = {
    summary: {
      id: `ag_${hash.slice(0, 12)}`,
      ...fields,
      state: fields.agentStatus,
      herdrSessionName: session.name,
      updatedAt: new Date(timestamp).toISOString(),
      endedAt: null,
      lastOutcome: null,
    },
    socketPath: session.socketPath,
    firstSeenAt: timestamp,
    joinsAfter: draft.isStarting ? Math.min(draft.watchedUntil, timestamp) : timestamp,
    formerPaneIds: [],
    binding: null,
    tracker: newTracker(timestamp, fields.agentStatus === "unknown"),
  };
  return track(record, null, draft.now);
}

/** Whether it went from rest to work and back while it was out of sight. A handoff starts Herdr's count afresh. */
function workedUnseen({ summary, stateChange }: AgentRecord, pane: PaneSnapshot): boolean {
  const statuses = [summary.agentStatus, pane.fields.agentStatus];
  if (pane.fields.terminalId !== summary.terminalId) return false;
  if (!statuses.every((status) => status === "idle" || status === "done")) return false;
  return stateChange === undefined ? statuses.join() === "idle,done" : pane.stateChange !== stateChange;
}

/** The same record when the pane shows nothing new. */
function recordFrom(record: AgentRecord, pane: PaneSnapshot, status: AgentStatus, now: Now): AgentRecord {
  const { summary: before, formerPaneIds } = record;
  const { stateChange } = pane;
  const summary = { ...before, ...pane.fields, agentStatus: status };
  if (isDeepStrictEqual(summary, before))
    return stateChange === record.stateChange ? record : { ...record, stateChange };
  return {
    ...record,
    stateChange,
    summary: { ...summary, updatedAt: new Date(now.timestamp).toISOString() },
    formerPaneIds:
      summary.paneId === before.paneId ? formerPaneIds : [...formerPaneIds, before.paneId].slice(-FORMER_PANE_IDS),
  };
}

function withPane(agent: TrackedAgent, pane: PaneSnapshot, now: Now): TrackedAgent {
  const { monotonic } = now;
  const before = agent.record.summary;
  const wasAway = agent.pane === null;
  const handedOverAt = pane.fields.terminalId === before.terminalId ? agent.handedOverAt : monotonic;
  const isHandingOver = monotonic - handedOverAt < HANDOFF_MS;
  // A server that was handed a pane shows a placeholder, and then `unknown`, until it has read the screen.
  const isPlaceholder = isHandingOver && (pane.fields.agentStatus === "unknown" || pane.stateChange === 0);
  const status = isPlaceholder ? before.agentStatus : pane.fields.agentStatus;
  const hasMissed = pane.missedTransition || (wasAway && workedUnseen(agent.record, pane));
  const hasTitleRested = titleShows(agent.pane, "working") && titleShows(pane, "resting");
  const seen: TrackedAgent = {
    ...agent,
    record: recordFrom(agent.record, pane, status, now),
    pane,
    handedOverAt,
    lastSeenAt: monotonic,
    missedTransition: agent.missedTransition || (hasMissed && !isHandingOver),
    titleRestedAt: hasTitleRested ? now.timestamp : agent.titleRestedAt,
    // Until it is bound, this flag is what keeps it in the lists.
    isHerdrHung: agent.isHerdrHung && !agent.isBound,
  };
  const isSameStatus = status === before.agentStatus || (isAtRest(status) && isAtRest(before.agentStatus));
  if (isSameStatus && !wasAway && !hasMissed) return seen;
  return {
    ...seen,
    statusSince: monotonic,
    inSightSince: wasAway ? monotonic : agent.inSightSince,
    workSince: seen.missedTransition || !isAtRest(status) ? monotonic : agent.workSince,
    // The agent's own report is older than this status, and may be of the question that has just been answered.
    askingSince: before.agentStatus === "blocked" && status !== "blocked" ? null : agent.askingSince,
  };
}

/** A Herdr that recovers lists a dead agent until it has looked at its pane again, which would end it a second time. */
function withoutTheDead(draft: Draft, panes: PaneSnapshot[]): PaneSnapshot[] {
  const { monotonic } = draft.now;
  return panes.filter(({ fields: { terminalId } }) => {
    const until = Math.min(draft.diedUnseen[terminalId] ?? 0, monotonic + HANDOFF_MS);
    if (monotonic < until) draft.diedUnseen[terminalId] = until;
    else delete draft.diedUnseen[terminalId];
    return monotonic >= until;
  });
}

function onList(draft: Draft, session: SessionSnapshot, known: TrackedAgent[], deadPids: Set<number>): void {
  const panes = withoutTheDead(draft, session.panes);
  const matches = matchAgents(known, panes, deadPids);
  let needsBinding = false;
  for (const [order, pane] of panes.entries()) {
    const before = matches[order] ?? newAgent(draft, pane, session);
    const agent = { ...withPane(before, pane, draft.now), order };
    put(draft, agent);
    const hasChanged = agent.record.summary !== before.record.summary || !before.pane || pane.missedTransition;
    needsBinding ||= hasChanged || pane.processes !== before.pane?.processes;
    const hasTitleChanged = titleShows(pane, "working") !== titleShows(before.pane, "working");
    if ((hasChanged || hasTitleChanged) && agent.isBound) draft.effects.push({ type: "read", agentId: idOf(agent) });
  }
  if (needsBinding) draft.effects.push({ type: "bind" });

  const matched = new Set(matches);
  for (const agent of known.filter((each) => !matched.has(each))) {
    const phase = hasEnded(agent, session, deadPids, draft.now.monotonic) ? "ending" : "running";
    put(draft, { ...agent, pane: null, isHerdrHung: false, phase });
  }
}

/** While its Herdr hangs, an agent stays as it was last seen, but its log is still read and its process watched. */
function onHang(draft: Draft, agent: TrackedAgent, deadPids: Set<number>): void {
  const hasDied = isProcessAlive(agent, deadPids) === false;
  put(draft, { ...agent, isHerdrHung: true, phase: hasDied ? "ending" : "running" });
  if (hasDied) draft.diedUnseen[agent.record.summary.terminalId] = Number.MAX_SAFE_INTEGER;
  else if (!isShown(agent)) draft.effects.push({ type: "read", agentId: idOf(agent) });
}

export function onSession(draft: Draft, session: SessionSnapshot, deadPids: Set<number>): void {
  const known = allAgents(draft).filter(
    ({ record, phase }) => record.socketPath === session.socketPath && phase === "running",
  );
  if (session.isHung) for (const agent of known) onHang(draft, agent, deadPids);
  else onList(draft, session, known, deadPids);
}
