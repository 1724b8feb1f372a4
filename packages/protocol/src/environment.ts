import { join, resolve } from "node:path";
import type { Caller } from "./scope.ts";

export type Environment = Record<string, string | undefined>;

// A socket path holds 104 bytes on macOS and 108 on Linux, and some Node versions cut a longer one silently.
const MAX_SOCKET_BYTES = 103;

/** `node:os` is loaded only when needed: it would slow every command. */
export function shepherdHome(env: Environment = process.env): string {
  if (env.SHEPHERD_HOME) return resolve(env.SHEPHERD_HOME);
  return join(env.HOME || process.getBuiltinModule("node:os").homedir(), ".shepherd");
}

/** Inside the home, unless that is too long; then in a private folder of `/tmp`, which every environment agrees on. */
export function socketPathOf(home: string): string {
  const inside = join(home, "daemon.sock");
  if (Buffer.byteLength(inside) <= MAX_SOCKET_BYTES) return inside;
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256").update(home).digest("hex");
  return `/tmp/shepherd-${process.getuid?.()}/${hash.slice(0, 16)}.sock`;
}

/** Exists from `daemon stop` until the next start, so that a client that is only reconnecting starts no daemon. */
export function stopMarkerOf(home: string): string {
  return join(home, "stopped");
}

/** Undefined outside Herdr. */
export function callerOf(env: Environment = process.env): Caller | undefined {
  if (!env.HERDR_SOCKET_PATH) return undefined;
  return {
    socketPath: env.HERDR_SOCKET_PATH,
    paneId: env.HERDR_PANE_ID || undefined,
    workspaceId: env.HERDR_WORKSPACE_ID || undefined,
    codexThreadId: env.CODEX_THREAD_ID || undefined,
  };
}

/** By the conventions of `NO_COLOR` and `FORCE_COLOR`. */
export function wantsColor({ NO_COLOR, FORCE_COLOR, TERM }: Environment, isTerminal: boolean): boolean {
  return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal && TERM !== "dumb");
}
