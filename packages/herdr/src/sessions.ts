import { readdir } from "node:fs/promises";
import { connect } from "node:net";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Environment } from "@shepherd/base/environment";

export interface HerdrSession {
  name: string;
  socketPath: string;
  /** Whether connecting succeeded. The socket file alone proves nothing, since a crashed server leaves it behind. */
  running: boolean;
}

export const DEFAULT_SESSION = "default";
export const SOCKET_FILE = "herdr.sock";
export const SESSIONS_DIR = "sessions";

const isSessionName = (name: string) => name !== DEFAULT_SESSION && /^[A-Za-z0-9._-]{1,64}$/.test(name);

/** The same on Linux and macOS. */
export function herdrConfigDir(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || join(env.HOME || homedir(), ".config"), "herdr");
}

export function sessionSocketPath(env: Environment, name: string): string {
  const folder = name === DEFAULT_SESSION ? [] : [SESSIONS_DIR, name];
  return join(herdrConfigDir(env), ...folder, SOCKET_FILE);
}

/** A server on a socket of its own choosing has no name, so its path stands for one. */
export function sessionNameOf(socketPath: string): string {
  if (basename(socketPath) !== SOCKET_FILE) return socketPath;
  const folder = dirname(socketPath);
  if (basename(dirname(folder)) === SESSIONS_DIR && isSessionName(basename(folder))) return basename(folder);
  return basename(folder) === "herdr" ? DEFAULT_SESSION : socketPath;
}

/** What `herdr session list` shows: `default` first, even if it never ran, then the rest by name. */
export async function listSessions(env: Environment): Promise<HerdrSession[]> {
  const entries = await readdir(join(herdrConfigDir(env), SESSIONS_DIR), { withFileTypes: true }).catch(() => []);
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    [DEFAULT_SESSION, ...names.filter(isSessionName).sort()].map(async (name) => {
      const socketPath = sessionSocketPath(env, name);
      return { name, socketPath, running: await isListening(socketPath) };
    }),
  );
}

export function isListening(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ path }, () => {
      socket.destroy();
      resolve(true);
    });
    // EAGAIN is a full backlog: the server is there, only busy.
    socket.on("error", (error: NodeJS.ErrnoException) => resolve(error.code === "EAGAIN"));
  });
}
