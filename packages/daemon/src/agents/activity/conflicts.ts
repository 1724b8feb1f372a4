import type { Archive } from "@shepherd/archive/archive";
import type { Clock } from "@shepherd/base/clock";
import type { Store } from "../../store/store.ts";
import type { Runner } from "../runner/runner.ts";
import { allAgents, findAgent, idOf } from "../state.ts";
import { Attribution } from "./attribution.ts";
import { byPath, type Clash, CONFLICT_MS, clashesAmong, type Edit } from "./edits.ts";

/** A conflict is no longer shown once either agent has gone on working for this long after it. */
const SHOWN_MS = 60 * 60_000;

interface Parts {
  runner: Runner;
  store: Store;
  archive: Archive;
  clock: Clock;
}

/** The files that live agents are both in. It looks only at recent edits, and again only for agents that have changed. */
export class Conflicts {
  readonly #parts: Parts;
  readonly #recent = new Map<string, { activeAt: number; edits: Edit[] }>();
  readonly #changed = new Set<string>();
  #byAgent = new Map<string, Clash[]>();

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.runner.on("agent", (id) => this.#changed.add(id));
  }

  /** The live agents, oldest first, since of two copies of an edit the first counts. */
  get liveIds(): string[] {
    return allAgents(this.#parts.runner.state)
      .filter(({ phase }) => phase === "running")
      .sort((one, other) => one.record.firstSeenAt - other.record.firstSeenAt)
      .map(idOf);
  }

  /** The latest first. */
  of(agentId: string): Clash[] {
    if (this.#changed.size > 0) this.#refresh();
    return this.#byAgent.get(agentId) ?? [];
  }

  #refresh(): void {
    const { runner, clock } = this.#parts;
    const attribution = new Attribution(this.#parts);
    let isStale = false;
    for (const id of this.#changed) {
      const before = this.#recent.get(id)?.edits ?? [];
      const isLive = findAgent(runner.state, id)?.phase === "running";
      const activeAt = runner.logs.of(id)?.latestEntryAt || clock.now();
      const edits = isLive ? attribution.editsBy(id, activeAt - SHOWN_MS - CONFLICT_MS) : [];
      if (edits.length > 0) this.#recent.set(id, { activeAt, edits });
      else this.#recent.delete(id);
      const hasAged = this.#byAgent.get(id)?.some(({ at }) => activeAt - at > SHOWN_MS);
      isStale ||= hasAged || edits.length !== before.length || edits.some(({ at }, index) => at !== before[index]?.at);
    }
    this.#changed.clear();
    if (isStale) this.#compare();
  }

  #compare(): void {
    const recent = this.#recent;
    const edits = recent.size > 1 ? this.liveIds.flatMap((id) => recent.get(id)?.edits ?? []) : [];
    const shown = [...byPath(edits).values()]
      .flatMap(clashesAmong)
      .filter(({ agentIds, at }) => agentIds.every((id) => (recent.get(id)?.activeAt ?? 0) - at <= SHOWN_MS))
      .sort((one, other) => other.at - one.at);
    this.#byAgent = new Map(
      [...recent.keys()].map((id) => [id, shown.filter(({ agentIds }) => agentIds.includes(id))]),
    );
  }
}
