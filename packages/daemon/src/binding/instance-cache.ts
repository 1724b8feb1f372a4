import type { ProcessFacts, ProcessTable } from "@shepherd/agents/shared/locate/index";
import { withParentVariables } from "./hidden-variables.ts";
import type { AgentInstance } from "./instance.ts";
import type { PaneFacts, PaneProcess } from "./pane.ts";
import { type ListedProcess, withFacts } from "./pane-process.ts";

const RECHECK_MS = 10_000;
/** For this long a new process may yet `exec` the agent, move to another folder or relaunch itself as a child. */
const RECHECK_FOR_MS = 20_000;
const RECHECK_INTERVAL_MS = 900;

interface Entry {
  instance: AgentInstance;
  signature: string;
  lookedAt: number;
  recheckUntil: number;
}

export type BuildInstance = (
  pane: PaneFacts,
  listed: ListedProcess[],
  before: AgentInstance | undefined,
) => Promise<AgentInstance | null>;

/** Herdr's processes or, when it gives none, the one that is known some other way. */
function processesOf({ processes, registration, previous }: PaneFacts): PaneProcess[] {
  const pid = registration?.pid ?? previous?.process?.pid;
  return processes.length > 0 || pid === undefined ? processes : [{ pid, name: "" }];
}

/** The processes are inspected again whenever this changes. */
function signatureOf(pane: PaneFacts): string {
  const processes = processesOf(pane).map(({ pid, name, argv, cwd }) => `${pid} ${name} ${argv?.join(" ")} ${cwd}`);
  // A start can outlast RECHECK_FOR_MS, as when a container's image is fetched. Its end shows in the status or the title.
  const progress = pane.previous?.log === null ? `${pane.status} ${pane.terminalTitle}` : "";
  return `${pane.kind} ${pane.cwd} ${pane.foregroundCwd} ${processes} ${progress}`;
}

/** Keeps each pane's instance, and inspects its processes again only when they may have changed. */
export class InstanceCache {
  readonly #table: ProcessTable;
  #entries = new Map<string, Entry>();
  #checkedAt = 0;

  constructor(table: ProcessTable) {
    this.#table = table;
  }

  get(agentId: string): AgentInstance | undefined {
    return this.#entries.get(agentId)?.instance;
  }

  async update(panes: PaneFacts[], now: number, build: BuildInstance): Promise<void> {
    await this.#noticeExits(now);
    const before = this.#entries;
    this.#entries = new Map();
    const changed: PaneFacts[] = [];
    for (const pane of panes) {
      const entry = before.get(pane.agentId);
      const isDue =
        entry && entry.lookedAt < entry.recheckUntil && Math.abs(now - entry.lookedAt) >= RECHECK_INTERVAL_MS;
      if (entry?.signature === signatureOf(pane) && !isDue) this.#entries.set(pane.agentId, entry);
      else changed.push(pane);
    }
    const all = await withParentVariables(await withFacts(changed.flatMap(processesOf), this.#table), this.#table);
    for (const pane of changed) {
      const listed = all.splice(0, processesOf(pane).length);
      // A pid that is only remembered may since have been reused by another program.
      const isRemembered = pane.processes.length === 0 && !pane.registration;
      const present = listed.filter(({ facts }) => !isRemembered || facts?.stamp === pane.previous?.memory?.stamp);
      const entry = before.get(pane.agentId);
      const instance = await build(pane, present, entry?.instance);
      if (!instance) continue;
      const recheckUntil = Math.max(
        entry?.recheckUntil ?? 0,
        instance.process ? instance.process.startedAt + RECHECK_FOR_MS : 0,
      );
      this.#entries.set(pane.agentId, { instance, signature: signatureOf(pane), lookedAt: now, recheckUntil });
    }
  }

  async #noticeExits(now: number): Promise<void> {
    if (Math.abs(now - this.#checkedAt) < RECHECK_MS) return;
    this.#checkedAt = now;
    const entries = [...this.#entries.values()];
    const stamps = await this.#table.stamps(entries.flatMap(({ instance }) => instance.members.map(({ pid }) => pid)));
    const isGone = ({ pid, stamp }: ProcessFacts) => stamps.get(pid) !== stamp;
    for (const entry of entries) {
      if (entry.instance.members.some(isGone))
        Object.assign(entry, { signature: "", recheckUntil: now + RECHECK_FOR_MS });
    }
  }
}
