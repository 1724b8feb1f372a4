import { type ProcessFacts, realFolder, type Session } from "@shepherd/agents/shared/locate/index";
import { suitsCommandLine } from "./eligibility.ts";
import type { CandidateLog } from "./evidence.ts";
import { type AgentInstance, storeOf } from "./instance.ts";
import type { InspectedPane } from "./pane-evidence.ts";
import { argumentsFor, type ProcessSearch } from "./pane-process.ts";
import { WriteSampler } from "./write-sampler.ts";

/** Herdr's status may lead or trail the log by this much. */
const STATUS_LEAD_MS = 2000;
const STATUS_LAG_MS = 700;
/** Where a server writes the log, a pane that shows a new message still draws at least this much. */
const LEAST_DRAWN_BYTES = 200;
/** A change this soon after a pane let go of a log is that pane's last. */
const LAST_CHANGE_MS = 1000;

interface FoundSession {
  session: Session;
  store: string | null;
}

/** What is carried from round to round for one log. */
interface TrackedLog {
  activeAt: number;
  size: number;
  /** Its latest change, and when the burst of changes that ended with it began. */
  write: { burstAt: number; at: number; wrote: Map<string, boolean | null>; working: Set<string> } | null;
  owners: string[];
  ownedAt: number;
  /** The processes of this kind and folder that were running at its last change, and those that had just ended. */
  neighbours: { running: ProcessFacts[]; ended: ProcessFacts[] } | null;
}

/** Watches one folder's logs from round to round, and notes what each pane was doing when a log changed. */
export class FolderActivity {
  readonly #samplers = new WeakMap<AgentInstance, WriteSampler>();
  #logs = new Map<string, TrackedLog>();
  #watchingSince: number | null = null;
  #round = 0;

  /** While every pane names its own session, this is empty and reads no file. */
  async candidates(panes: InspectedPane[], now: number, search: ProcessSearch): Promise<CandidateLog[]> {
    const unsure = panes.filter(({ evidence }) => !evidence.isSelfReported);
    if (unsure.length === 0) {
      this.#watchingSince = null;
      return [];
    }
    this.#round += 1;
    for (const { instance, facts } of panes) this.#samplerOf(instance).noteStatus(facts.status, now);
    const before = this.#logs;
    this.#logs = new Map();
    const holders = Map.groupBy(panes, ({ evidence }) => (evidence.selfReported ?? evidence.previous)?.session.key);
    const candidates: CandidateLog[] = [];
    for (const found of sessionsOf(unsure)) {
      const { session } = found;
      const log = this.#track(session, before.get(session.key), unsure, now);
      this.#logs.set(session.key, log);
      const holderIds = holders.get(session.key)?.map(({ facts }) => facts.agentId);
      if (holderIds) Object.assign(log, { owners: holderIds, ownedAt: now });
      // An owner that was seen not to make the last change has lost the log to whoever resumed it.
      const owners = log.owners.filter((id) => log.write?.wrote.get(id) !== false);
      const taker = unsure.find(({ evidence }) => suitsCommandLine(session, evidence.commandLine));
      if (taker && owners.length === 0 && (!log.neighbours || log.write?.at === now)) {
        await noteNeighbours(log, found, taker.instance, search);
      }
      const ruledOut = unsure.filter(({ instance, facts }) =>
        instance.finder.titleRulesOut?.(facts.terminalTitle, session),
      );
      candidates.push({
        ...found,
        write: log.write && { ...log.write, hasFinalStatus: Math.abs(now - log.write.burstAt) >= STATUS_LAG_MS },
        owners,
        outsiders: outsidersOf(log, panes),
        ruledOutByTitle: new Set(ruledOut.map(({ facts }) => facts.agentId)),
      });
    }
    for (const { instance } of unsure) this.#samplerOf(instance).sample(this.#round, now);
    this.#watchingSince = Math.min(this.#watchingSince ?? now, now);
    return candidates;
  }

  #track(session: Session, before: TrackedLog | undefined, panes: InspectedPane[], now: number): TrackedLog {
    const { activeAt, size } = session;
    const log: TrackedLog = { write: null, owners: [], ownedAt: 0, neighbours: null, ...before, activeAt, size };
    const isWatched = this.#watchingSince !== null && activeAt >= this.#watchingSince - STATUS_LEAD_MS;
    if (isWatched && activeAt !== before?.activeAt) {
      const burstAt = log.write && now - log.write.at <= STATUS_LEAD_MS ? log.write.burstAt : now;
      const growth = size > 0 ? size - (before?.size ?? 0) : LEAST_DRAWN_BYTES;
      const wrote = panes.map(({ instance, facts }) => {
        return [facts.agentId, this.#samplerOf(instance).wrote(growth, this.#round, now)] as const;
      });
      log.write = { burstAt, at: now, wrote: new Map(wrote), working: new Set() };
      if (activeAt - log.ownedAt > LAST_CHANGE_MS) log.owners = [];
    }
    const { write } = log;
    if (write && Math.abs(now - write.at) <= STATUS_LAG_MS) {
      for (const { instance, facts } of panes) {
        if (this.#samplerOf(instance).workedAt >= write.at - STATUS_LEAD_MS) write.working.add(facts.agentId);
      }
    }
    return log;
  }

  #samplerOf(instance: AgentInstance): WriteSampler {
    const sampler = this.#samplers.get(instance) ?? new WriteSampler(instance.bytesWritten);
    this.#samplers.set(instance, sampler);
    return sampler;
  }
}

/** Panes that see the same logs need one listing between them: that of the oldest, which reaches furthest back. */
function sessionsOf(panes: InspectedPane[]): FoundSession[] {
  const found = new Map<string, FoundSession>();
  for (const sharing of Map.groupBy(panes, ({ instance }) => instance.logsKey).values()) {
    const { instance } = sharing.reduce((a, b) => (b.evidence.memory.since < a.evidence.memory.since ? b : a));
    // Listing old logs is slow. It finds nothing for a named pane whose start is only when it was first seen.
    const needsOldLogs = ({ evidence, facts }: InspectedPane) =>
      evidence.knowsStart || !(evidence.report ?? evidence.sessionFromArgv) || facts.previous?.log === null;
    for (const session of instance.finder.candidates(sharing.some(needsOldLogs))) {
      const store = found.has(session.key) && found.get(session.key)?.store !== instance.store ? null : instance.store;
      found.set(session.key, { session, store });
    }
  }
  return [...found.values()];
}

function isNeighbour(process: ProcessFacts, { session, store }: FoundSession, instance: AgentInstance): boolean {
  const { locator, agentProcess } = instance;
  if (!process.cwd || process.startedAt > session.activeAt) return false;
  const { headless, isServer } = locator.parseArguments(argumentsFor(locator.program, process.argv) ?? []);
  if (isServer || (headless && session.origin === "interactive")) return false;
  const ownStore = process.env && storeOf(locator, process.env);
  return realFolder(process.cwd) === agentProcess.folder && (!ownStore || !store || ownStore === store);
}

async function noteNeighbours(log: TrackedLog, found: FoundSession, instance: AgentInstance, search: ProcessSearch) {
  const running = (await search(instance.locator.program)).filter((process) => isNeighbour(process, found, instance));
  // A process that has just ended may have made this change as its last act, but no later one.
  const ended = log.neighbours?.running.filter((process) => running.every(({ pid }) => pid !== process.pid)) ?? [];
  log.neighbours = { running, ended };
}

function outsidersOf({ neighbours }: TrackedLog, panes: InspectedPane[]): number[] {
  const isOutside = ({ pid }: ProcessFacts) => panes.every(({ instance }) => !instance.agentProcess.pids.includes(pid));
  const all = neighbours ? [...neighbours.running, ...neighbours.ended] : [];
  return all.filter(isOutside).map(({ startedAt }) => startedAt);
}
