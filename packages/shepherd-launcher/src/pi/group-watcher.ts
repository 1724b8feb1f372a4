import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { descriptorOf } from "@shepherd/agents/kinds";
import { type Context, listRuns, type Notice, openContext, type Run, watchGroup } from "@shepherd/launcher-core";
import { conversationOf } from "./conversation.ts";

const DEBOUNCE_MS = 10;
const RETRY_MS = 5000;

/** A Pi that an agent starts inherits the pane's variables, and must not collect that agent's results. */
async function isPaneAgent(context: Context): Promise<boolean> {
  const info = await context.herdr.call("pane.process_info", { pane_id: context.self.pane.paneId });
  const processes = info.foreground_processes ?? [];
  const parent = processes.find(({ pid }) => pid === process.ppid);
  return processes.some(({ pid }) => pid === process.pid) && !descriptorOf(parent?.name ?? "");
}

/** This Pi's group of runs and its unread notices, kept current. */
export class GroupWatcher {
  runs: Run[] = [];
  /** Undefined until they have been read. */
  notices: Notice[] | undefined;
  isStarting = true;
  readonly #pi: ExtensionAPI;
  #context: Context | undefined;
  #onChange = () => {};
  #stop: (() => void) | undefined;
  #timer: NodeJS.Timeout | undefined;
  #connecting: Promise<void> | undefined;
  #closed = false;

  constructor(pi: ExtensionAPI) {
    this.#pi = pi;
  }

  get children(): Run[] {
    return this.runs.filter((run) => run.parent.key === this.#context?.self.key);
  }

  /** Whether results come as turns of their own. Otherwise they have to be waited for. */
  get isWatching(): boolean {
    return this.#stop !== undefined;
  }

  /** The caller is looked up afresh for each action, since the pane may have moved. */
  async contextOf(ctx: ExtensionContext): Promise<Context> {
    const { cwd, model } = ctx;
    const uses = model && { model: `${model.provider}/${model.id}`, thinking: this.#pi.getThinkingLevel() };
    await this.#connecting;
    const context = await openContext({ cwd });
    return { ...context, self: { ...context.self, kind: "pi", uses }, conversation: () => conversationOf(ctx) };
  }

  watch(onChange: () => void): void {
    this.#onChange = onChange;
    this.#connecting ??= this.#connect();
  }

  async #connect(): Promise<void> {
    try {
      const context = await openContext();
      if ((await isPaneAgent(context)) && !this.#closed) {
        this.#context = context;
        this.#stop = watchGroup(context, () => {
          this.#timer ??= setTimeout(() => this.refresh(), DEBOUNCE_MS).unref();
        });
      }
    } catch {
      // Herdr may be in the middle of a handoff.
      setTimeout(() => this.#closed || this.#connect(), RETRY_MS).unref();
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
      // An error thrown from a timer would end Pi. The next sweep tries again in a moment.
    }
  }

  /** The unread notices, less those of agents that this Pi launched before it was stopped, which must not restart it. */
  #wakingNotices({ mailbox, self }: Context): Notice[] {
    const stoppedAt = this.runs.findLast(({ childId }) => childId === self.key)?.cancel?.at ?? "";
    const earlier = new Set(this.runs.filter(({ createdAt }) => createdAt < stoppedAt).map(({ id }) => id));
    return mailbox.unread().filter(({ about }) => !earlier.has(about));
  }

  acknowledge(ids: string[]): void {
    this.#context?.mailbox.acknowledge(({ id }) => ids.includes(id));
    this.notices = this.notices?.filter(({ id }) => !ids.includes(id));
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#stop?.();
  }
}
