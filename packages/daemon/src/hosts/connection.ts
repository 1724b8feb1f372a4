import { waitAtMost } from "@shepherd/base/concurrency";
import type { Environment } from "@shepherd/base/environment";
import type { Host } from "@shepherd/client/hosts/host-file";
import { PING, type RelayedCall } from "@shepherd/client/hosts/relay-contract";
import { type CheckedRequest, calls, type HostStatus, type ResponseOf, WatchEvent } from "@shepherd/protocol";
import * as z from "zod";
import { type ExchangeOptions, Link } from "./link.ts";
import { checkedReply, type Fidelity, refusalOf } from "./replies.ts";
import { HostError } from "./ssh.ts";

/** How long after ssh was started a hurried request still waits for it. The connecting goes on regardless. */
const HURRIED_OPEN_MS = 4000;
/** These wait for no indexing, so a hurried one is given up on even if the host answers pings. */
const QUICK_CALLS = ["agent/list", "agent/mark", "inbox", "daemon/status"];
const QUICK_LIMIT_MS = 6000;
const RETRY_MS = { first: 500, longest: 10_000, needsPerson: 120_000 };

const Pong = z.object({ now: z.number() });

/** The way to one host. It connects when first asked, stays connected, and connects again when asked after a drop. */
export class Connection {
  readonly host: Host;
  readonly #env: () => Environment;
  #link: Link | undefined;
  #retryMs = 0;
  #isClosed = false;

  constructor(host: Host, env: () => Environment) {
    this.host = host;
    this.#env = env;
  }

  async call<Name extends RelayedCall>(
    route: Name,
    request: Fidelity,
    options: ExchangeOptions,
  ): Promise<ResponseOf<Name>> {
    const schema: z.ZodType = calls[route].response;
    const asking = this.#firstLine(route, request, options);
    const isLimited = options.hurry && QUICK_CALLS.includes(route);
    const line = await (isLimited ? waitAtMost(QUICK_LIMIT_MS, asking) : asking);
    if (line === undefined) throw new HostError(this.host, "is too slow to answer. Ask it alone to wait longer.");
    return checkedReply(this.host, schema, line, request) as ResponseOf<Name>;
  }

  /** It only ever ends by throwing why. */
  async *watch(request: Partial<CheckedRequest<"watch">>, options: ExchangeOptions): AsyncGenerator<WatchEvent> {
    const askedAt = performance.now();
    const link = await this.#opened(options);
    // The time that connecting took is part of what the client has missed.
    const rewindMs = request.rewindMs && Math.ceil(request.rewindMs + performance.now() - askedAt);
    for await (const line of this.#lines(link, "watch", { ...request, rewindMs }, options)) {
      yield checkedReply(this.host, WatchEvent, line);
    }
    throw link.failure ?? new HostError(this.host, "has ended the watch, as it does when its daemon stops.");
  }

  async status(options: ExchangeOptions): Promise<HostStatus> {
    const { name, destination, path = null } = this.host;
    try {
      const { version, agents } = await this.call("daemon/status", {}, options);
      const sentAt = performance.now();
      const { now } = checkedReply(this.host, Pong, await this.#firstLine(PING, {}, options));
      const latencyMs = Math.round(performance.now() - sentAt);
      const clockAheadMs = Math.round(now - Date.now() + latencyMs / 2);
      return { name, destination, path, reachable: true, message: null, version, agents, latencyMs, clockAheadMs };
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const unknown = { version: null, agents: null, latencyMs: null, clockAheadMs: null };
      return { name, destination, path, reachable: false, message: error.message, ...unknown };
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#link?.close();
  }

  async #opened({ hurry, isRetry }: ExchangeOptions): Promise<Link> {
    if (this.#isClosed) throw new HostError(this.host, "is no longer connected.");
    let link = this.#link;
    if (!link || link.failure) {
      const pause = link?.failure?.needsPerson ? RETRY_MS.needsPerson : this.#retryMs;
      if (link && isRetry && performance.now() < link.startedAt + pause) throw link.failure;
      this.#retryMs = Math.min(Math.max(this.#retryMs * 2, RETRY_MS.first), RETRY_MS.longest);
      link = new Link(this.host, this.#env());
      this.#link = link;
    }
    if (link.isOpen) return link;
    const patience = Math.max(link.startedAt + HURRIED_OPEN_MS - performance.now(), 0);
    if (await (hurry ? waitAtMost(patience, link.opened) : link.opened)) return link;
    throw link.silent();
  }

  async *#lines(link: Link, route: string, request: object, options: ExchangeOptions): AsyncGenerator<string> {
    for await (const { isError, line } of link.ask(route, request, options)) {
      this.#retryMs = 0;
      if (isError) throw refusalOf(this.host, line);
      yield line;
    }
  }

  /** A link can die unnoticed while it is idle, as in sleep. Every call is safe to repeat, so it then gets a new one. */
  async #firstLine(route: string, request: object, options: ExchangeOptions): Promise<string> {
    const wasOpen = this.#link?.isOpen;
    const link = await this.#opened(options);
    try {
      for await (const line of this.#lines(link, route, request, options)) return line;
      throw link.failure ?? new HostError(this.host, "went away before it answered.");
    } catch (error) {
      if (wasOpen && link.failure && !options.signal?.aborted) return this.#firstLine(route, request, options);
      throw error;
    }
  }
}
