import * as z from "zod/mini";
import { type HerdrError, isHerdrError } from "./error.ts";
import { type HerdrEvent, type HerdrSubscription, herdrEvent } from "./events.ts";
import { Exchange } from "./exchange.ts";
import { type ReaderMethod, type ReaderParams, type ReaderResult, readerResults } from "./reader-methods.ts";
import { type CallOptions, DEFAULT_TIMEOUT_MS, request } from "./request.ts";
import type { HerdrSnapshot } from "./schemas.ts";

export interface HerdrStream {
  /** No event is delivered after this. */
  close(): void;
  /** Why the stream ended, such as `events_lost` or `herdr_disconnected`; `undefined` after `close()`. */
  closed: Promise<HerdrError | undefined>;
}

const anyReply = z.object({ result: z.object({}) });

/**
 * Reads a Herdr session, and writes only what Herdr displays. It keeps no connection, so it outlives a restart of the
 * server.
 */
export class HerdrReader {
  readonly socketPath: string;

  constructor(socketPath: string) {
    this.socketPath = socketPath;
  }

  async call<M extends ReaderMethod>(
    method: M,
    params: ReaderParams[M],
    options?: CallOptions,
  ): Promise<ReaderResult<M>> {
    if (!Object.hasOwn(readerResults, method)) throw new TypeError(`A Herdr reader may not call ${method}.`);
    return (await request(this.socketPath, method, params, readerResults[method], options)) as ReaderResult<M>;
  }

  /** `session.snapshot`, pieced together from the lists on servers older than 0.7.2. */
  async snapshot(options?: CallOptions): Promise<HerdrSnapshot> {
    try {
      return await this.call("session.snapshot", {}, options);
    } catch (error) {
      if (!isHerdrError(error, "invalid_request")) throw error;
    }
    const [server, workspaces, tabs, panes, agents] = await Promise.all([
      this.call("ping", {}, options),
      this.call("workspace.list", {}, options),
      this.call("tab.list", {}, options),
      this.call("pane.list", {}, options),
      this.call("agent.list", {}, options),
    ]);
    const focused = panes.find((pane) => pane.focused);
    return {
      ...server,
      focused_workspace_id: focused?.workspace_id,
      focused_tab_id: focused?.tab_id,
      focused_pane_id: focused?.pane_id,
      workspaces,
      tabs,
      panes,
      agents,
    };
  }

  /**
   * Resolves once Herdr has acknowledged; `options` bound only that wait. Before 0.9, lifecycle
   * subscriptions first replay old events, unmarked: treat each as a reason to list again, not as a change.
   */
  async subscribe(
    subscriptions: readonly HerdrSubscription[],
    onEvent: (event: HerdrEvent) => void,
    { timeoutMs = DEFAULT_TIMEOUT_MS, signal }: CallOptions = {},
  ): Promise<HerdrStream> {
    signal?.throwIfAborted();
    const exchange = new Exchange(this.socketPath, "events.subscribe", { subscriptions });
    await exchange.first(anyReply, timeoutMs, signal);

    let open = true;
    const close = () => {
      open = false;
      exchange.close();
    };
    const deliver = async () => {
      while (open) {
        const line = await exchange.next(z.unknown());
        // A newer server may send lines that are no events.
        const event = herdrEvent.safeParse(line).data;
        if (open && event) onEvent(event);
      }
      return undefined;
    };
    const closed = deliver()
      .catch((error) => {
        if (!isHerdrError(error)) throw error;
        return open ? error : undefined;
      })
      .finally(close);
    return { close, closed };
  }
}
