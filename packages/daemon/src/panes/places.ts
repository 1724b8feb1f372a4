import { monotonicNow } from "@shepherd/base/clock";
import { waitAtMost } from "@shepherd/base/concurrency";
import type { HerdrAgent, HerdrReader } from "@shepherd/herdr";
import { branchAt } from "@shepherd/system/git";
import type { Place } from "./snapshot.ts";

/** Nothing announces a checkout, or the new name of a workspace that is named after its folder. */
const MAX_AGE_MS = 20_000;
/** A folder on a mount that hangs must not hold up the list of agents. */
const BRANCHES_MS = 300;

const folderOf = ({ foreground_cwd, cwd }: HerdrAgent) => foreground_cwd ?? cwd ?? "";

/** The names of one session's tabs and workspaces, and of the branches in its agents' folders. They seldom change. */
export class Places {
  readonly #client: HerdrReader;
  readonly #reading = new Set<string>();
  #labels = new Map<string, string>();
  readonly #branches = new Map<string, string | null>();
  #layout = "";
  #statuses = "";
  #readAt = Number.NEGATIVE_INFINITY;

  constructor(client: HerdrReader) {
    this.#client = client;
  }

  invalidate(): void {
    this.#readAt = Number.NEGATIVE_INFINITY;
  }

  /** Reads the names again if they are old or an agent has moved, and the branches also when a turn begins or ends. */
  async update(agents: HerdrAgent[]): Promise<void> {
    if (agents.length === 0) return;
    const layout = agents.map((agent) => `${agent.terminal_id} ${agent.tab_id} ${folderOf(agent)}`).join();
    const statuses = agents.map((agent) => agent.agent_status).join();
    const isStale = layout !== this.#layout || monotonicNow() - this.#readAt > MAX_AGE_MS;
    if (!isStale && statuses === this.#statuses) return;
    this.#layout = layout;
    this.#statuses = statuses;
    const branches = waitAtMost(BRANCHES_MS, this.#readBranches(new Set(agents.map(folderOf))));
    await Promise.all([branches, isStale && this.#readLabels()]);
  }

  of(agent: HerdrAgent): Place {
    const tab = this.#labels.get(agent.tab_id);
    return {
      // Herdr gives a tab without a name its number.
      tabLabel: tab && !/^\d+$/.test(tab) ? tab : null,
      workspaceLabel: this.#labels.get(agent.workspace_id) ?? null,
      branch: this.#branches.get(folderOf(agent)) ?? null,
    };
  }

  async #readLabels(): Promise<void> {
    this.#readAt = monotonicNow();
    const client = this.#client;
    // If Herdr fails to answer, the old names stand until the next time.
    const lists = await Promise.all([client.call("workspace.list", {}), client.call("tab.list", {})]).catch(() => null);
    if (!lists) return;
    this.#labels = new Map(
      lists.flat().map((each) => ["tab_id" in each ? each.tab_id : each.workspace_id, each.label]),
    );
  }

  async #readBranches(folders: Set<string>): Promise<void> {
    for (const folder of this.#branches.keys()) if (!folders.has(folder)) this.#branches.delete(folder);
    const reads = [...folders].map(async (folder) => {
      if (!folder || this.#reading.has(folder)) return;
      this.#reading.add(folder);
      this.#branches.set(folder, await branchAt(folder));
      this.#reading.delete(folder);
    });
    await Promise.all(reads);
  }
}
