import type { ProcessTable } from "@shepherd/transcripts/locate";
import type { PaneFacts, PaneProcess } from "./pane.ts";
import type { Listed } from "./pane-process.ts";
import type { Run } from "./run.ts";

const RECHECK_MS = 5000;

/** Herdr's processes or, when it gives none, the one that is known some other way. */
function processesOf({ processes, registration, previous }: PaneFacts): PaneProcess[] {
  const pid = registration?.pid ?? previous?.process?.pid;
  return processes.length > 0 || pid === undefined ? processes : [{ pid, name: "" }];
}

function signatureOf(pane: PaneFacts): string {
  const processes = processesOf(pane).map(({ pid, name, argv, cwd }) => `${pid} ${name} ${argv?.length} ${cwd}`);
  return `${pane.kind} ${pane.cwd} ${pane.foregroundCwd} ${processes}`;
}

export async function withFacts(listed: PaneProcess[], table: ProcessTable): Promise<Listed[]> {
  const facts = await table.inspect([...new Set(listed.map(({ pid }) => pid))]);
  const byPid = new Map(facts.map((process) => [process.pid, process]));
  return listed.map((process) => ({ ...process, facts: byPid.get(process.pid) ?? null }));
}

/** Keeps each pane's run, and looks at its processes again only when Herdr shows others or a pid has changed hands. */
export class Runs {
  readonly #table: ProcessTable;
  #known = new Map<string, { run: Run; signature: string }>();
  #checkedAt = 0;

  constructor(table: ProcessTable) {
    this.#table = table;
  }

  get(agentId: string): Run | undefined {
    return this.#known.get(agentId)?.run;
  }

  async update(
    panes: PaneFacts[],
    now: number,
    build: (pane: PaneFacts, listed: Listed[], before?: Run) => Run | null,
  ) {
    await this.#expire(now);
    const before = this.#known;
    this.#known = new Map();
    const changed: PaneFacts[] = [];
    for (const pane of panes) {
      const known = before.get(pane.agentId);
      if (known?.signature === signatureOf(pane)) this.#known.set(pane.agentId, known);
      else changed.push(pane);
    }
    const all = await withFacts(changed.flatMap(processesOf), this.#table);
    for (const pane of changed) {
      const listed = all.splice(0, processesOf(pane).length);
      // A pid that is only remembered may since have gone to a stranger.
      const isRemembered = pane.processes.length === 0 && !pane.registration;
      const present = listed.filter(({ facts }) => !isRemembered || facts?.stamp === pane.previous?.memory?.stamp);
      const run = build(pane, present, before.get(pane.agentId)?.run);
      if (run) this.#known.set(pane.agentId, { run, signature: signatureOf(pane) });
    }
  }

  async #expire(now: number): Promise<void> {
    if (Math.abs(now - this.#checkedAt) < RECHECK_MS) return;
    this.#checkedAt = now;
    const entries = [...this.#known.values()];
    const stamps = await this.#table.stamps(entries.flatMap(({ run }) => run.subject.process?.pid ?? []));
    for (const entry of entries) {
      const { process } = entry.run.subject;
      if (process && stamps.get(process.pid) !== process.stamp) entry.signature = "";
    }
  }
}
