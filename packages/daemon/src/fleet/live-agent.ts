import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { AgentStatus, AgentSummary } from "@shepherd/protocol";
import type { PaneFacts } from "../binding/binder.ts";
import type { FollowedLog } from "../indexing/followed-log.ts";
import { isAtRest, newTracker } from "../outcomes/rules.ts";
import type { AgentRecord } from "./agent-record.ts";
import { type Seat, seatOf } from "./area.ts";
import { HANDOVER_MS } from "./identity.ts";
import type { SessionMirror, Sighting } from "./session-mirror.ts";

const FORMER_PANE_IDS = 20;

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

function phaseOf(status: AgentStatus): string {
  return isAtRest(status) ? "rest" : status;
}

export function newRecord(sighting: Sighting, mirror: SessionMirror, now: number): AgentRecord {
  const summary: AgentSummary = {
    id: `ag_${randomBytes(6).toString("hex")}`,
    ...herdrFields(sighting),
    herdrSessionName: mirror.name,
    updatedAt: new Date(now).toISOString(),
    endedAt: null,
    lastOutcome: null,
  };
  const tracker = newTracker(now, summary.agentStatus === "unknown");
  return { summary, socketPath: mirror.socketPath, firstSeenAt: now, formerPaneIds: [], binding: null, tracker };
}

/** An agent that has not ended: its stored record, and what is known of it only while the daemon runs. */
export class LiveAgent {
  readonly record: AgentRecord;
  log: FollowedLog | null = null;
  /** What its log holds from before this time was there when the agent came to it. */
  logSince: number;
  /** Undefined while Herdr does not show it. */
  sighting: Sighting | undefined;
  lastSeenAt = 0;
  /** This daemon has checked its binding. */
  isBound = false;
  isEnding = false;
  statusSince = 0;
  /** When Herdr last showed it take up work. */
  workSince = 0;
  /** Herdr passed through another state since the outcome rules last looked. */
  excursion = false;
  announcedAt: number;
  #handedOverAt = 0;

  constructor(record: AgentRecord) {
    this.record = record;
    this.logSince = record.firstSeenAt;
    this.announcedAt = record.summary.lastOutcome ? Date.now() : 0;
  }

  get id(): string {
    return this.record.summary.id;
  }

  get seat(): Seat {
    return seatOf(this.record.socketPath, this.record.summary);
  }

  get isShown(): boolean {
    return this.sighting !== undefined && this.isBound && !this.isEnding;
  }

  get isProcessAlive(): boolean | undefined {
    const pid = this.record.binding?.process?.pid;
    if (pid === undefined) return undefined;
    try {
      return process.kill(pid, 0);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EPERM";
    }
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
    const excursion = sighting.excursion || (wasAway && this.#workedUnseen(sighting));
    record.stateChange = sighting.agent.state_change_seq;
    this.sighting = sighting;
    this.lastSeenAt = now;
    this.excursion ||= excursion && !isHandingOver;
    if (wasAway || excursion || phaseOf(summary.agentStatus) !== phaseOf(before.agentStatus)) {
      this.statusSince = now;
      if (this.excursion || !isAtRest(summary.agentStatus)) this.workSince = now;
    }
    if (isDeepStrictEqual(summary, before)) return wasAway || excursion;
    if (summary.paneId !== before.paneId) {
      record.formerPaneIds = [...record.formerPaneIds, before.paneId].slice(-FORMER_PANE_IDS);
    }
    record.summary = { ...summary, updatedAt: new Date(now).toISOString() };
    return true;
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
