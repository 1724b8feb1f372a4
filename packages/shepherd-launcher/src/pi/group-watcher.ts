import { follow } from "@shepherd/launcher-core/actions/changes";
import { type Context, herdrOf, openContext } from "@shepherd/launcher-core/actions/context";
import { listRuns } from "@shepherd/launcher-core/actions/find";
import type { Notice, Run } from "@shepherd/launcher-core/records/run";
import { acknowledge, undelivered } from "@shepherd/launcher-core/store/notices";
import { AgentKind } from "@shepherd/protocol/records";

const GATHER_MS = 10;
const RETRY_MS = 5000;

/** A Pi that an agent starts inherits the pane's variables, and must not collect that agent's results. */
async function isPaneAgent(context: Context): Promise<boolean> {
  const info = await herdrOf(context).call("pane.process_info", { pane_id: context.self.pane.paneId });
  const processes = info.foreground_processes ?? [];
  const parent = processes.find(({ pid }) => pid === process.ppid);
  return processes.some(({ pid }) => pid === process.pid) && !AgentKind.safeParse(parent?.name).success;
}

/** This Pi's group of runs and its unread notices, kept current. */
export class Family {
  runs: Run[] = [];
  /** Undefined until they have been read. */
  notices: Notice[] | undefined;
  isStarting = true;
  #context: Context | undefined;
  #onChange = () => {};
  #stop: (() => void) | undefined;
  #timer: NodeJS.Timeout | undefined;
  #joining: Promise<void> | undefined;
  #closed = false;

  get children(): Run[] {
    return this.runs.filter((run) => run.parent.key === this.#context?.self.key);
  }

  /** Whether results come as turns of their own. Otherwise they have to be waited for. */
  get isFollowed(): boolean {
    return this.#stop !== undefined;
  }

  /** Looked up afresh for each action, since the pane may have moved. */
  async contextAt(cwd: string): Promise<Context> {
    await this.#joining;
    return openContext({ cwd });
  }

  follow(onChange: () => void): void {
    this.#onChange = onChange;
    this.#joining ??= this.#join();
  }

  async #join(): Promise<void> {
    try {
      const context = await openContext();
      if ((await isPaneAgent(context)) && !this.#closed) {
        this.#context = context;
        this.#stop = follow(context, () => {
          this.#timer ??= setTimeout(() => this.refresh(), GATHER_MS).unref();
        });
      }
    } catch {
      // Herdr may be in the middle of a handoff.
      setTimeout(() => this.#closed || this.#join(), RETRY_MS).unref();
    }
    this.isStarting = false;
    this.refresh();
  }

  refresh(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#closed) return;
    try {
      if (this.#context) {
        this.runs = listRuns(this.#context, { history: true });
        this.notices = this.#wakingNotices(this.#context);
      }
      this.#onChange();
    } catch {
      // A throw from a timer would end Pi. The next cue is a moment away.
    }
  }

  /** A child that has been stopped is not set going again by the agents that it had launched. */
  #wakingNotices({ home, self }: Context): Notice[] {
    const stoppedAt = this.runs.findLast(({ childId }) => childId === self.key)?.cancel?.at ?? "";
    const earlier = new Set(this.runs.filter(({ createdAt }) => createdAt < stoppedAt).map(({ id }) => id));
    return undelivered(home, self).filter(({ about }) => !earlier.has(about));
  }

  acknowledge(ids: string[]): void {
    if (!this.#context) return;
    const notices = ids.map((id) => ({ id }));
    acknowledge(this.#context.home, this.#context.self, notices);
    this.notices = this.notices?.filter(({ id }) => !ids.includes(id));
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#stop?.();
  }
}
