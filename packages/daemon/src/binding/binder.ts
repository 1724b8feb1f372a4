import { isDeepStrictEqual } from "node:util";
import { AgentKind, type Environment, messageOf } from "@shepherd/protocol";
import { AGENTS } from "@shepherd/transcripts";
import { FileCache, type ProcessFacts, type ProcessTable, systemProcesses } from "@shepherd/transcripts/locate";
import { claimantOf } from "./claimant.ts";
import type { Place } from "./evidence.ts";
import { climb, type Verdict } from "./ladder.ts";
import type { PaneBinding, PaneFacts } from "./pane.ts";
import { isPaneAgent } from "./pane-agent.ts";
import { argumentsFor, type Listed, type Search, withChildren } from "./pane-process.ts";
import { LOG_GONE, NO_SESSION_FILE, reasonFor, UNREAD_KIND } from "./reasons.ts";
import { type Run, runOf } from "./run.ts";
import { Runs } from "./runs.ts";
import { type Occupant, Witness } from "./witness.ts";

export type { PaneBinding, PaneFacts } from "./pane.ts";

export interface BinderOptions {
  /** The daemon's environment. */
  env: Environment;
  /** Further folders of each agent, such as another account's `.claude`. */
  roots: Partial<Record<AgentKind, string[]>>;
  processes?: ProcessTable;
  now?: () => number;
}

const KEPT_REPORTS = 2000;
const KINDS = new Set<string>(AgentKind.options);
const isRead = (kind: string): kind is AgentKind => KINDS.has(kind);

function unbound(reason: string, process: PaneBinding["process"] = null): PaneBinding {
  return { log: null, by: "none", reason, process, waitingFor: null };
}

/** Goes through the machine's processes at most once for each program. */
function searchOnce(processes: ProcessTable): Search {
  const searches = new Map<RegExp, Promise<ProcessFacts[]>>();
  return (program) => {
    const found = searches.get(program) ?? processes.search((argv) => argumentsFor(program, argv) !== null);
    searches.set(program, found);
    return found;
  };
}

function bindingOf({ pane, run }: Occupant, verdict: Verdict, waitingFor: string | null): PaneBinding {
  const { claim, memory } = verdict;
  if (pane.registration?.sessionFile === null) return { ...unbound(NO_SESSION_FILE, run.process), memory: run.blank };
  const isMisreported = pane.agentSession !== null && pane.agentSession.agent !== pane.kind;
  const objection = isMisreported ? "is of another kind of agent" : verdict.objection;
  const reason = reasonFor({ ...verdict, objection }, run.locator.advice, run.process !== null);
  const binding: PaneBinding = {
    log: claim?.session.log ?? null,
    by: claim?.by ?? "none",
    reason,
    process: run.process,
    waitingFor,
    memory,
  };
  if (claim?.session.exists) return { ...binding, wasFound: true };
  // Agents delete their old logs. What was read of one is still this session's history.
  const { previous } = pane;
  const isGone = claim && previous?.wasFound && previous.memory?.session?.key === claim.session.key;
  return isGone ? { ...binding, log: previous.log, reason: LOG_GONE, wasFound: true } : binding;
}

/** Gives each pane its own log or none: gathers the evidence, and leaves the judging to the ladder. */
export class Binder {
  readonly #options: Required<BinderOptions>;
  readonly #cache = new FileCache();
  readonly #runs: Runs;
  readonly #reportedSince = new Map<string, number>();
  #witnesses = new Map<string, Witness>();

  constructor(options: BinderOptions) {
    this.#options = { processes: systemProcesses, now: Date.now, ...options };
    this.#runs = new Runs(this.#options.processes);
  }

  /** A log has changed in a folder where a pane may have moved on. */
  get hasNews(): boolean {
    return this.#cache.hasNews;
  }

  /** Takes every live agent at once, one call at a time. An answer that has not changed is `previous` itself. */
  async bind(panes: PaneFacts[]): Promise<Map<string, PaneBinding>> {
    const now = this.#options.now();
    this.#cache.beginRound(now);
    const answers = new Map<string, PaneBinding>();
    const fail = ({ agentId, previous }: PaneFacts, error: unknown) => {
      answers.set(agentId, previous ?? unbound(`Its log could not be looked for: ${messageOf(error)}`));
      return null;
    };
    const readable = panes.filter(({ kind }) => isRead(kind));
    for (const { previous } of readable) this.#noteReport(previous);
    const search = searchOnce(this.#options.processes);
    await this.#runs.update(readable, now, (pane, listed, before) =>
      this.#runOf(pane, listed, before, search).catch((error) => fail(pane, error)),
    );

    const occupants: (Occupant & { waitingFor: string | null })[] = [];
    for (const pane of readable) {
      const run = this.#runs.get(pane.agentId);
      const gathered = run && (await claimantOf(pane, run, this.#cache).catch((error) => fail(pane, error)));
      if (gathered) occupants.push({ pane, run, ...gathered });
    }
    const verdicts = climb(await this.#placesOf(occupants, now, search), now);
    for (const occupant of occupants) {
      const verdict = verdicts.get(occupant.claimant.id);
      if (verdict) answers.set(occupant.claimant.id, bindingOf(occupant, verdict, occupant.waitingFor));
    }
    for (const { agentId, previous } of panes) {
      const answer = answers.get(agentId) ?? unbound(UNREAD_KIND);
      answers.set(agentId, previous && isDeepStrictEqual(answer, previous) ? previous : answer);
    }
    return answers;
  }

  /** False when the evidence shows that this Pi was started by the pane's agent or is elsewhere. */
  isPaneAgent(pid: number, pane: PaneFacts): Promise<boolean> {
    return isPaneAgent(pid, pane, this.#options.processes);
  }

  close(): void {
    this.#cache.close();
  }

  /** A report outlives its run when another starts in the same terminal before Herdr notices. */
  #noteReport(previous: PaneBinding | null): void {
    const report = previous?.memory?.report;
    if (!report || !previous.process) return;
    this.#reportedSince.set(report, previous.process.startedAt);
    const [oldest = ""] = this.#reportedSince.keys();
    if (this.#reportedSince.size > KEPT_REPORTS) this.#reportedSince.delete(oldest);
  }

  async #runOf(pane: PaneFacts, listed: Listed[], before: Run | undefined, search: Search): Promise<Run | null> {
    if (!isRead(pane.kind)) return null;
    const { env, roots, processes } = this.#options;
    const { locator } = AGENTS[pane.kind];
    const around = {
      env,
      roots: roots[pane.kind] ?? [],
      cache: this.#cache,
      processes,
      reportedSince: this.#reportedSince,
    };
    return runOf(pane, locator, await withChildren(locator.program, listed, search), before, around);
  }

  async #placesOf(all: Occupant[], now: number, search: Search): Promise<Place[]> {
    const before = this.#witnesses;
    this.#witnesses = new Map();
    const places: Place[] = [];
    for (const [key, occupants] of Map.groupBy(all, ({ claimant }) => `${claimant.kind} ${claimant.folder}`)) {
      const witness = before.get(key) ?? new Witness(this.#options.processes);
      this.#witnesses.set(key, witness);
      const candidates = await witness.candidates(occupants, now, search).catch(() => []);
      places.push({ claimants: occupants.map(({ claimant }) => claimant), candidates });
    }
    return places;
  }
}
