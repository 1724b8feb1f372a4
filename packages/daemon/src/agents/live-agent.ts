import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { FollowedConversation } from "@shepherd/archive/archive";
import { monotonicNow } from "@shepherd/base/clock";
import { codeOf } from "@shepherd/base/errors";
import type { AgentStatus, AgentSummary } from "@shepherd/protocol";
import { parseProcessStat } from "@shepherd/system/process-stat";
import type { PaneFacts } from "../binding/binder.ts";
import type { SessionMirror, Sighting } from "../panes/session-mirror.ts";
import type { AgentRecord } from "./agent-record.ts";
import { type Seat, seatOf } from "./area.ts";
import { HANDOVER_MS } from "./identity.ts";
import { isAtRest } from "./outcomes/evaluation.ts";
import { newTracker } from "./outcomes/rules.ts";
import type { SubagentLog } from "./outcomes/subagents.ts";

const FORMER_PANE_IDS = 20;
const SHELL = /^-?(\w*sh|nu)$/;

function herdrFields({ agent }: Sighting) {
  return {
    name: agent.name ?? null,
    agent: agent.agent,
    agentStatus: agent.agent_status,
    paneId: agent.pane_id,
    terminalId: agent.terminal_id,
    tabId: agent.tab_id,
    workspaceId: agent.workspace_id,
    cwd: agent.cwd ?? null,
    foregroundCwd: agent.foreground_cwd ?? null,
    focused: agent.focused,
    agentSession: agent.agent_session ?? null,
  };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** A Herdr that hangs does not reap its children, and one that has ended then still takes signals. */
function isZombie(pid: number): boolean {
  try {
    return parseProcessStat(readFileSync(`/proc/${pid}/stat`, "utf8"))?.state === "Z";
  } catch {
    return false;
  }
}

function phaseOf(status: AgentStatus): string {
  return isAtRest(status) ? "rest" : status;
}

export function newRecord(sighting: Sighting, mirror: SessionMirror): AgentRecord {
  const now = Date.now();
  const summary: AgentSummary = {
    id: `ag_${randomBytes(6).toString("hex")}`,
    ...herdrFields(sighting),
    state: sighting.agent.agent_status,
    herdrSessionName: mirror.name,
    updatedAt: new Date(now).toISOString(),
    endedAt: null,
    lastOutcome: null,
  };
  const tracker = newTracker(now, summary.agentStatus === "unknown");
  return { summary, socketPath: mirror.socketPath, firstSeenAt: now, formerPaneIds: [], binding: null, tracker };
}

/**
 * An agent that has not ended: its stored record, and what is known of it only while the daemon runs. Times are
 * on the steady clock, but for `logSince`.
 */
export class LiveAgent {
  readonly record: AgentRecord;
  log: FollowedConversation | null = null;
  /** What its log holds from before this time was there when the agent came to it. */
  logSince: number;
  /** Undefined while Herdr does not show it. */
  sighting: Sighting | undefined;
  lastSeenAt = 0;
  /** This daemon has checked its binding. */
  isBound = false;
  isEnding = false;
  /** Its Herdr does not answer, so what was last known of it stands. */
  isHerdrHung = false;
  statusSince = 0;
  /** When Herdr first showed it to this daemon, or showed it again after an absence. */
  inSightSince = 0;
  /** When Herdr last showed it take up work. */
  workSince = 0;
  /** Herdr passed through another state since the outcome rules last looked. */
  missedTransition = false;
  /** Since when the agent itself has reported an approval or a question. */
  askingSince: number | null = null;
  subagentLogs: SubagentLog[] = [];
  lastOutcomeAt: number;
  /** As the outcome rules last found. */
  expectsOutcome = true;
  #handedOverAt = 0;

  constructor(record: AgentRecord) {
    this.record = record;
    this.logSince = record.firstSeenAt;
    this.lastOutcomeAt = record.summary.lastOutcome ? monotonicNow() : 0;
  }

  get id(): string {
    return this.record.summary.id;
  }

  get seat(): Seat {
    return seatOf(this.record.socketPath, this.record.summary);
  }

  get isShown(): boolean {
    return !this.isEnding && (this.isHerdrHung || (this.sighting !== undefined && this.isBound));
  }

  /** After a restart Herdr lists an agent that it means to resume, before any process of it runs. */
  get isDormant(): boolean {
    const { sighting, record } = this;
    if (sighting?.agent.state_change_seq !== 0 || record.binding?.process) return false;
    return sighting.processes.every(({ name }) => SHELL.test(name));
  }

  get isProcessAlive(): boolean | undefined {
    const pid = this.record.binding?.process?.pid;
    return pid === undefined ? undefined : isAlive(pid) && !(this.isHerdrHung && isZombie(pid));
  }

  /** Takes in what Herdr shows, and says whether anything is new. */
  see(sighting: Sighting, now: number): boolean {
    const { record } = this;
    const before = record.summary;
    const wasAway = this.sighting === undefined;
    const summary = { ...before, ...herdrFields(sighting) };
    if (summary.terminalId !== before.terminalId) this.#handedOverAt = now;
    // A server that was handed a pane shows a placeholder, and then `unknown`, until it has had a look.
    const isPlaceholder = summary.agentStatus === "unknown" || sighting.agent.state_change_seq === 0;
    const isHandingOver = now - this.#handedOverAt < HANDOVER_MS;
    if (isHandingOver && isPlaceholder) summary.agentStatus = before.agentStatus;
    const missedTransition = sighting.missedTransition || (wasAway && this.#workedUnseen(sighting));
    record.stateChange = sighting.agent.state_change_seq;
    this.sighting = sighting;
    this.lastSeenAt = now;
    this.missedTransition ||= missedTransition && !isHandingOver;
    if (wasAway || missedTransition || phaseOf(summary.agentStatus) !== phaseOf(before.agentStatus)) {
      this.statusSince = now;
      if (wasAway) this.inSightSince = now;
      // The agent's own report is older than this, and may be of the question that has just been answered.
      if (before.agentStatus === "blocked" && summary.agentStatus !== "blocked") this.askingSince = null;
      if (this.missedTransition || !isAtRest(summary.agentStatus)) this.workSince = now;
    }
    if (isDeepStrictEqual(summary, before)) return wasAway || missedTransition;
    if (summary.paneId !== before.paneId) {
      record.formerPaneIds = [...record.formerPaneIds, before.paneId].slice(-FORMER_PANE_IDS);
    }
    record.summary = { ...summary, updatedAt: new Date().toISOString() };
    return true;
  }

  /** Takes in a fresh report of what the agent waits for, and says whether it has started or stopped asking. */
  noteAsking(waitingFor: string | null, now: number): boolean {
    const before = this.askingSince;
    this.askingSince = waitingFor ? (before ?? now) : null;
    return this.askingSince !== before;
  }

  facts(registration: PaneFacts["registration"]): PaneFacts {
    const { summary, binding } = this.record;
    return {
      agentId: summary.id,
      kind: summary.agent,
      status: summary.agentStatus,
      cwd: summary.cwd,
      foregroundCwd: summary.foregroundCwd,
      terminalTitle: this.sighting?.agent.terminal_title ?? null,
      agentSession: summary.agentSession,
      processes: this.sighting?.processes ?? [],
      registration,
      previous: binding,
    };
  }

  /** Whether it went from rest to work and back while it was out of sight. A handoff starts the count anew. */
  #workedUnseen({ agent }: Sighting): boolean {
    const { summary, stateChange } = this.record;
    const statuses = [summary.agentStatus, agent.agent_status];
    if (agent.terminal_id !== summary.terminalId || !statuses.every((s) => s === "idle" || s === "done")) return false;
    if (stateChange === undefined) return statuses.join() === "idle,done";
    return agent.state_change_seq !== stateChange;
  }
}
