import { monotonicNow } from "@shepherd/base/clock";
import {
  type HerdrAgent,
  type HerdrEvent,
  type HerdrReader,
  type HerdrStream,
  isHerdrError,
  type LifecycleEventName,
  lifecycleSubscriptions,
} from "@shepherd/herdr";

const LIFECYCLE: LifecycleEventName[] = [
  "pane.agent_detected",
  "pane.updated",
  "pane.moved",
  "pane.closed",
  "pane.exited",
  "pane.focused",
  "tab.closed",
  "tab.renamed",
  "workspace.closed",
  "workspace.renamed",
];
/** A status event can trail the list that showed the same change by a few of Herdr's polls. */
const EVENT_LAG_MS = 1000;

interface Listener {
  onEvent(event: HerdrEvent): void;
  /** The server went away, or handed over to another. */
  onDisconnect(): void;
}

/**
 * One session's event subscriptions. There are two: the one for statuses names its panes, and so must be replaced as
 * they change, while the one for lifecycle events must not be, since before Herdr 0.9 each new one replays old events.
 */
export class Subscriptions {
  version: string | null = null;
  readonly #client: HerdrReader;
  readonly #listener: Listener;
  #lifecycle: HerdrStream | undefined;
  #statuses: { stream: HerdrStream; panes: string } | undefined;
  /** When an event, and when a list, last showed each pane at work. */
  readonly #work = new Map<string, { eventAt: number; listedAt: number }>();
  #isSubscribing = false;
  #isClosed = false;

  constructor(client: HerdrReader, listener: Listener) {
    this.#client = client;
    this.#listener = listener;
  }

  /** Subscribes to whatever is missing, and says whether there was any. After a failure, the next call tries again. */
  async update(paneIds: string[]): Promise<boolean> {
    const panes = paneIds.toSorted().join();
    if (this.#isSubscribing || (this.#lifecycle && panes === (this.#statuses?.panes ?? ""))) return false;
    this.#isSubscribing = true;
    try {
      this.#lifecycle ??= await this.#subscribeToLifecycle();
      if (panes !== (this.#statuses?.panes ?? "")) await this.#subscribeToStatuses(paneIds, panes);
      return true;
    } catch {
      return false;
    } finally {
      this.#isSubscribing = false;
      if (this.#isClosed) this.close();
    }
  }

  /** Whether an event has shown work that no list did. Only servers without `state_change_seq` need this. */
  takeUnlistedWork({ pane_id, agent_status, state_change_seq }: HerdrAgent): boolean {
    const work = this.#work.get(pane_id);
    if (!work || state_change_seq !== undefined) return false;
    if (agent_status === "working") work.listedAt = monotonicNow();
    const wasUnlisted = work.eventAt > work.listedAt + EVENT_LAG_MS;
    work.eventAt = 0;
    return wasUnlisted;
  }

  close(): void {
    this.#isClosed = true;
    this.#lifecycle?.close();
    this.#statuses?.stream.close();
  }

  async #subscribeToLifecycle(): Promise<HerdrStream> {
    const { version, protocol } = await this.#client.call("ping", {});
    this.version = version;
    const stream = await this.#client.subscribe(lifecycleSubscriptions(protocol, LIFECYCLE), this.#listener.onEvent);
    void stream.closed.then((error) => {
      this.#lifecycle = undefined;
      if (isHerdrError(error, "herdr_disconnected")) this.#listener.onDisconnect();
    });
    return stream;
  }

  async #subscribeToStatuses(paneIds: string[], panes: string): Promise<void> {
    for (const paneId of this.#work.keys()) if (!paneIds.includes(paneId)) this.#work.delete(paneId);
    for (const paneId of paneIds) if (!this.#work.has(paneId)) this.#work.set(paneId, { eventAt: 0, listedAt: 0 });
    const subscriptions = paneIds.map((pane_id) => ({ type: "pane.agent_status_changed" as const, pane_id }));
    const stream = panes ? await this.#client.subscribe(subscriptions, (event) => this.#onStatus(event)) : undefined;
    // The old one ends only now, so that no change falls between the two.
    this.#statuses?.stream.close();
    this.#statuses = stream && { stream, panes };
    void stream?.closed.then(() => {
      if (this.#statuses?.stream === stream) this.#statuses = undefined;
    });
  }

  #onStatus(event: HerdrEvent): void {
    const work = this.#work.get(event.data.pane_id ?? "");
    if (work && event.data.agent_status === "working") work.eventAt = monotonicNow();
    this.#listener.onEvent(event);
  }
}
