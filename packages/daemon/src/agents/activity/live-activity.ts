import type { Archive, ConversationView } from "@shepherd/archive/archive";
import { MOST_CONFLICTS } from "@shepherd/base/activity";
import type { Clock } from "@shepherd/base/clock";
import { waitAtMost } from "@shepherd/base/concurrency";
import { safeText } from "@shepherd/base/excerpt";
import { memoized } from "@shepherd/base/memoized";
import type { Conflict } from "@shepherd/protocol";
import type { Store } from "../../store/store.ts";
import type { Runner } from "../runner/runner.ts";
import { findAgent } from "../state.ts";
import { type LiveFacts, shortText } from "../view.ts";
import { backgroundOf } from "./background.ts";
import { Conflicts } from "./conflicts.ts";
import type { Clash } from "./edits.ts";
import { SubagentReader } from "./subagent-reader.ts";

const CATCH_UP_MS = 250;

interface Parts {
  runner: Runner;
  store: Store;
  archive: Archive;
  clock: Clock;
}

interface Followed {
  agentId: string;
  log: ConversationView;
  reader: SubagentReader;
}

function conflictedFiles(clashes: Clash[], agentId: string) {
  return [...Map.groupBy(clashes, ({ path }) => path)].slice(0, MOST_CONFLICTS).map(([path, ofFile]) => ({
    path: safeText(path),
    at: new Date(ofFile[0]?.at ?? 0).toISOString(),
    others: ofFile.flatMap(({ agentIds }) => agentIds.filter((id) => id !== agentId)),
  }));
}

/** What is known of a live agent from logs other than its own: those of its subagents, and those of other agents. */
export class LiveActivity {
  readonly conflicts: Conflicts;
  readonly #parts: Parts;
  /** By conversation. One that its agent has left stays until its subagents have been read a last time. */
  readonly #followed = new Map<string, Followed>();
  readonly #files = new WeakMap<Clash[], ReturnType<typeof conflictedFiles>>();
  /** What listeners were last told of each agent, as JSON. */
  #told = new Map<string, string>();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.conflicts = new Conflicts(parts);
    parts.runner.on("agent", (id) => this.#follow(id));
  }

  of(agentId: string): LiveFacts {
    const { runner, clock } = this.#parts;
    const log = runner.logs.of(agentId);
    const subagents = (log && this.#followed.get(log.id)?.reader.subagents) ?? [];
    const startedAt = findAgent(runner.state, agentId)?.record.binding?.process?.startedAt ?? 0;
    const background =
      log?.summary && !log.indexing ? backgroundOf(log.summary, subagents, startedAt, clock.now()) : [];
    return { background, conflicts: this.#conflictsOf(agentId) };
  }

  /** Reads what these agents and their subagents have logged. Unless it is to `wait`, it gives up on a backlog, and returns false. */
  async catchUp(agentIds: string[], { wait }: { wait: boolean }): Promise<boolean> {
    const reads = agentIds.map(async (id) => {
      await this.#parts.runner.logs.of(id)?.catchUp();
      const followed = this.#follow(id);
      if (followed?.reader.isDue(followed.log)) await this.#read(followed);
    });
    return (await (wait ? Promise.all(reads) : waitAtMost(CATCH_UP_MS, Promise.all(reads)))) !== undefined;
  }

  /** Gives subagents a moment to be read, so that the first list has their work and their conflicts. */
  async start(): Promise<void> {
    const isRead = (id: string) => this.#parts.runner.logs.of(id)?.isCurrent;
    await this.catchUp(this.conflicts.liveIds.filter(isRead), { wait: false });
  }

  /** Reads the subagents that may have something new, and tells of each agent that another's edit has changed. */
  poll(): void {
    const { runner } = this.#parts;
    for (const [id, followed] of this.#followed) {
      const hasLeft = runner.logs.of(followed.agentId)?.id !== id;
      if (hasLeft) this.#followed.delete(id);
      if (hasLeft || (!followed.reader.isBusy && followed.reader.isDue(followed.log)))
        this.#read(followed).catch(runner.onFault);
    }
    const before = this.#told;
    this.#told = new Map(this.conflicts.liveIds.map((id) => [id, JSON.stringify(this.of(id))]));
    for (const [id, facts] of this.#told) if (facts !== before.get(id)) runner.emit("agent", id);
  }

  #follow(agentId: string): Followed | undefined {
    const log = this.#parts.runner.logs.of(agentId);
    if (!log) return undefined;
    const reader = this.#followed.get(log.id)?.reader ?? new SubagentReader(this.#parts.archive);
    return this.#followed.set(log.id, { agentId, log, reader }).get(log.id);
  }

  async #read({ agentId, log, reader }: Followed): Promise<void> {
    if (await reader.catchUp(log)) this.#parts.runner.emit("agent", agentId);
  }

  /** Names may change, so only the paths and times are kept for as long as the clashes stay the same. */
  #conflictsOf(agentId: string): Conflict[] {
    const clashes = this.conflicts.of(agentId);
    if (clashes.length === 0) return [];
    const files = this.#files.get(clashes) ?? conflictedFiles(clashes, agentId);
    this.#files.set(clashes, files);
    const named = memoized((other: string) => {
      const summary = findAgent(this.#parts.runner.state, other)?.record.summary;
      return summary ? { id: other, name: shortText(summary.name), agent: summary.agent, paneId: summary.paneId } : [];
    });
    return files.map(({ path, at, others }) => ({ path, at, agents: others.flatMap((other) => named(other)) }));
  }
}
