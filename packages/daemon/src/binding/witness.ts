import { type ProcessFacts, type ProcessTable, realFolder, type Session } from "@shepherd/transcripts/locate";
import { type Candidate, type Claimant, suitsCommandLine } from "./evidence.ts";
import type { PaneFacts } from "./pane.ts";
import { argumentsFor, type Search } from "./pane-process.ts";
import { Pulse } from "./pulse.ts";
import { type Run, storeOf } from "./run.ts";

/** Herdr's status may lead or trail the log by this much. */
const STATUS_LEAD_MS = 2000;
const STATUS_LAG_MS = 700;
/** Where another process writes the log, a pane that shows a new message still draws at least this much. */
const LEAST_DRAWN_BYTES = 200;

export interface Occupant {
  pane: PaneFacts;
  run: Run;
  claimant: Claimant;
}

interface Trace {
  activeAt: number;
  size: number;
  stirring: { firstAt: number; at: number; wrote: Map<string, boolean>; working: Set<string> } | null;
  /** Processes of the same kind and folder that were alive when it changed; null until they are looked for. */
  bystanders: ProcessFacts[] | null;
  /** Those of them that were still there when they were looked for. */
  alive: ProcessFacts[];
}

/** Watches one folder's logs from round to round, and notes who was doing what when each changed. */
export class Witness {
  readonly #processes: ProcessTable;
  readonly #pulses = new WeakMap<Run, Pulse>();
  #traces = new Map<string, Trace>();
  #watchingSince: number | null = null;
  #round = 0;

  constructor(processes: ProcessTable) {
    this.#processes = processes;
  }

  async candidates(occupants: Occupant[], now: number, search: Search): Promise<Candidate[]> {
    const unsure = occupants.filter(({ claimant }) => !claimant.exact);
    const first = unsure[0]?.run;
    if (!first) {
      this.#watchingSince = null;
      return [];
    }
    this.#round += 1;
    for (const { run, pane } of occupants) this.#pulseOf(run).noteStatus(pane.status === "working", now);
    const sessions = sessionsOf(unsure);
    const before = this.#traces;
    this.#traces = new Map();
    const named = new Set(
      occupants.map(({ claimant }) => (claimant.exact ?? claimant.held ?? claimant.report)?.session.key),
    );
    const candidates: Candidate[] = [];
    for (const { session, store } of sessions) {
      const trace = this.#trace(session, before.get(session.key), occupants, now);
      this.#traces.set(session.key, trace);
      const isOpen =
        !named.has(session.key) && unsure.some(({ claimant }) => suitsCommandLine(session, claimant.commandLine));
      if (isOpen && (trace.bystanders === null || trace.stirring?.at === now)) {
        const alive = (await search(first.locator.program)).filter((process) =>
          isBeside(process, session, store, first),
        );
        // One that has just ended may have made this change as its last act, but no later one.
        const ended = trace.alive.filter((process) => alive.every(({ pid }) => pid !== process.pid));
        Object.assign(trace, { alive, bystanders: [...alive, ...ended] });
      }
      candidates.push(this.#candidate(session, store, trace, isOpen ? occupants : [], now));
    }
    for (const { run } of unsure) this.#pulseOf(run).sample(this.#round, now);
    this.#watchingSince ??= now;
    return candidates;
  }

  #candidate(session: Session, store: string | null, trace: Trace, occupants: Occupant[], now: number): Candidate {
    const { stirring, bystanders } = trace;
    const isInPane = ({ pid }: ProcessFacts) => occupants.some(({ run }) => run.agentProcess.pids.includes(pid));
    const denying = occupants.filter(({ run, pane }) => run.finder.titleRulesOut?.(pane.terminalTitle, session));
    return {
      session,
      store,
      stirring: stirring && { ...stirring, isSettled: now - stirring.firstAt >= STATUS_LAG_MS },
      outsiders:
        occupants.length === 0
          ? []
          : (bystanders ?? []).filter((process) => !isInPane(process)).map(({ startedAt }) => startedAt),
      deniedBy: new Set(denying.map(({ claimant }) => claimant.id)),
    };
  }

  #trace(session: Session, before: Trace | undefined, occupants: Occupant[], now: number): Trace {
    const { activeAt, size } = session;
    let stirring = before?.stirring ?? null;
    const isSeen = this.#watchingSince !== null && activeAt >= this.#watchingSince - STATUS_LEAD_MS;
    if (isSeen && activeAt !== before?.activeAt) {
      const firstAt = stirring && now - stirring.at <= STATUS_LEAD_MS ? stirring.firstAt : now;
      stirring = { firstAt, at: now, wrote: new Map(), working: new Set() };
      const growth = size > 0 ? size - (before?.size ?? 0) : LEAST_DRAWN_BYTES;
      for (const { run, claimant } of occupants) {
        const wrote = claimant.exact ? undefined : this.#pulseOf(run).wrote(growth, this.#round, now);
        if (wrote !== undefined) stirring.wrote.set(claimant.id, wrote);
      }
    }
    if (stirring && now - stirring.at <= STATUS_LAG_MS) {
      for (const { run, claimant } of occupants) {
        if (this.#pulseOf(run).workedAt >= stirring.at - STATUS_LEAD_MS) stirring.working.add(claimant.id);
      }
    }
    return { activeAt, size, stirring, bystanders: before?.bystanders ?? null, alive: before?.alive ?? [] };
  }

  #pulseOf(run: Run): Pulse {
    const count = () => {
      const counts = run.agentProcess.pids.map((pid) => this.#processes.bytesWritten(pid));
      return counts.length === 0 || counts.includes(null)
        ? null
        : counts.reduce<number>((sum, bytes) => sum + (bytes ?? 0), 0);
    };
    const pulse = this.#pulses.get(run) ?? new Pulse(count);
    this.#pulses.set(run, pulse);
    return pulse;
  }
}

/** The sessions of each store, as its oldest pane sees them. */
function sessionsOf(unsure: Occupant[]): { session: Session; store: string | null }[] {
  const found = new Map<string, { session: Session; store: string | null }>();
  for (const sharing of Map.groupBy(unsure, ({ run }) => run.view).values()) {
    const { run } = sharing.reduce((a, b) => (b.claimant.memory.since < a.claimant.memory.since ? b : a));
    // Listing a folder of old logs is dear, and needless while each pane is bound by a name.
    const isNamed = ({ claimant, pane }: Occupant) =>
      (claimant.report ?? claimant.argued) && !/none|folder/.test(pane.previous?.by ?? "");
    for (const session of run.finder.candidates(!sharing.every(isNamed))) {
      const store = found.has(session.key) && found.get(session.key)?.store !== run.store ? null : run.store;
      found.set(session.key, { session, store });
    }
  }
  return [...found.values()];
}

function isBeside(
  process: ProcessFacts,
  session: Session,
  store: string | null,
  { locator, agentProcess }: Run,
): boolean {
  if (!process.cwd || process.startedAt > session.activeAt) return false;
  const commandLine = locator.parseArguments(argumentsFor(locator.program, process.argv) ?? []);
  if (commandLine.headless && session.origin === "interactive") return false;
  const own = process.env && storeOf(locator, process.env);
  return realFolder(process.cwd) === agentProcess.folder && (!own || !store || own === store);
}
