import * as z from "zod/mini";
import { type HerdrError, isHerdrError } from "./error.ts";
import { type HerdrEvent, type HerdrSubscription, herdrEvent } from "./events.ts";
import { Exchange } from "./exchange.ts";
import type { HerdrParams, WaitOptions } from "./params.ts";
import { type HerdrMethod, type HerdrResult, results } from "./results.ts";
import type { HerdrSnapshot } from "./schemas.ts";

const DEFAULT_TIMEOUT_MS = 10_000;
/** For calls that run git or start a server. */
const SLOW_TIMEOUT_MS = 120_000;

export interface CallOptions {
  /** By default 10 s, plus however long the call itself asks Herdr to wait. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface HerdrStream {
  /** No event is delivered after this. */
  close(): void;
  /** Why the stream ended, such as `events_lost` or `herdr_disconnected`; `undefined` after `close()`. */
  closed: Promise<HerdrError | undefined>;
}

const anyReply = z.object({ result: z.object({}) });

/** Holds no connection of its own, so it outlives a restart or handoff of the server. */
export class HerdrClient {
  readonly socketPath: string;

  constructor(socketPath: string) {
    this.socketPath = socketPath;
  }

  async call<M extends HerdrMethod>(
    method: M,
    params: HerdrParams[M],
    { timeoutMs = defaultTimeout(method, params), signal }: CallOptions = {},
  ): Promise<HerdrResult<M>> {
    signal?.throwIfAborted();
    const exchange = new Exchange(this.socketPath, method, params);
    const reply = await exchange.first(replyTo(method), timeoutMs, signal);
    exchange.close();
    return reply.result as HerdrResult<M>;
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
   * subscriptions first replay old events, unmarked: treat each as a cue to look, not as news.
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

const replies = new Map<HerdrMethod, z.ZodMiniType<{ result: unknown }>>();

function replyTo(method: HerdrMethod): z.ZodMiniType<{ result: unknown }> {
  const reply = replies.get(method) ?? z.object({ result: results[method] as z.ZodMiniType });
  replies.set(method, reply);
  return reply;
}

function defaultTimeout(method: HerdrMethod, params: object): number {
  if (method.startsWith("worktree.") || method === "server.live_handoff") return SLOW_TIMEOUT_MS;
  const wait = method === "agent.wait" ? (params as WaitOptions) : (params as { wait?: WaitOptions }).wait;
  return DEFAULT_TIMEOUT_MS + (wait ? (wait.timeout_ms ?? Number.POSITIVE_INFINITY) : 0);
}
