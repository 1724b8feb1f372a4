import * as z from "zod/mini";
import { Exchange } from "./exchange.ts";
import type { WaitOptions } from "./reader-methods.ts";

export const DEFAULT_TIMEOUT_MS = 10_000;
/** For calls that run git or start a server. */
const SLOW_TIMEOUT_MS = 120_000;

export interface CallOptions {
  /** By default 10 s, plus however long the call itself asks Herdr to wait. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** The schemas of whole replies, by the schema of their result. Building one costs more than using it. */
const replies = new Map<z.ZodMiniType, z.ZodMiniType<{ result: unknown }>>();

/** Sends one request on a connection of its own, and gives the result as `schema` reads it. */
export async function request(
  socketPath: string,
  method: string,
  params: object,
  schema: z.ZodMiniType,
  { timeoutMs = defaultTimeout(method, params), signal }: CallOptions = {},
): Promise<unknown> {
  signal?.throwIfAborted();
  const reply = replies.get(schema) ?? z.object({ result: schema });
  replies.set(schema, reply);
  const exchange = new Exchange(socketPath, method, params);
  const { result } = await exchange.first(reply, timeoutMs, signal);
  exchange.close();
  return result;
}

function defaultTimeout(method: string, params: object): number {
  if (method.startsWith("worktree.") || method === "server.live_handoff") return SLOW_TIMEOUT_MS;
  const wait = method === "agent.wait" ? (params as WaitOptions) : (params as { wait?: WaitOptions }).wait;
  return DEFAULT_TIMEOUT_MS + (wait ? (wait.timeout_ms ?? Number.POSITIVE_INFINITY) : 0);
}
