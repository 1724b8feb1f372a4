import { join, resolve } from "node:path";
import type { Caller } from "@shepherd/protocol/scope";
import type { Environment } from "../../base/src/environment.ts";
import { ShepherdError } from "../../base/src/errors.ts";

// A socket path holds 104 bytes on macOS and 108 on Linux, and some Node versions cut a longer one silently.
const MAX_SOCKET_BYTES = 103;

/** Settings files pass a variable on as it was typed, so `~` and `$HOME` are expanded here. */
export function shepherdHome(env: Environment = process.env): string {
  const typed = env.SHEPHERD_HOME?.trim() || "~/.shepherd";
  // `node:os` is loaded only when needed, because it would slow every command.
  const userHome = () => env.HOME || process.getBuiltinModule("node:os").homedir();
  const path = typed.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, userHome);
  if (!/^[~$"']/.test(path)) return resolve(path);
  throw new ShepherdError("invalid_home", `SHEPHERD_HOME is ${typed}, which no shell has expanded. Give a full path.`);
}

/** Inside the home, unless that is too long; then in a private folder of `/tmp`, which every environment agrees on. */
export function socketPathOf(home: string): string {
  const inside = `${home}/daemon.sock`;
  if (Buffer.byteLength(inside) <= MAX_SOCKET_BYTES) return inside;
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256").update(home).digest("hex");
  return `/tmp/shepherd-${process.getuid?.()}/${hash.slice(0, 16)}.sock`;
}

/** Exists from `daemon stop` until the next start, so that a client that is only reconnecting starts no daemon. */
export function stopMarkerOf(home: string): string {
  return join(home, "stopped");
}

/** Undefined outside Herdr. `sessionId` is that of `callingSession`, for a program that an agent may have run. */
export function callerOf(env: Environment = process.env, sessionId?: string): Caller | undefined {
  if (!env.HERDR_SOCKET_PATH) return undefined;
  return {
    socketPath: env.HERDR_SOCKET_PATH,
    paneId: env.HERDR_PANE_ID || undefined,
    workspaceId: env.HERDR_WORKSPACE_ID || undefined,
    sessionId,
  };
}
