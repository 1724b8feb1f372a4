import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { monotonicNow } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import type { Environment } from "@shepherd/base/environment";
import { isListening, listSessions } from "@shepherd/herdr";
import { type SessionWatcher, watchSessions } from "@shepherd/herdr/watch";
import { SessionMirror } from "./session-mirror.ts";

const RESCAN_MS = 60_000;

/** A caller may reach the same socket through a symbolic link. */
function realSocketPath(socketPath: string): string {
  try {
    return join(realpathSync(dirname(socketPath)), basename(socketPath));
  } catch {
    return socketPath;
  }
}

/** A mirror for each running Herdr session, and for a while after it stops, since it may be handing over. */
export class Sessions {
  readonly rescan = coalesced(() => this.#rescan());
  readonly #env: Environment;
  readonly #onChange: (mirror: SessionMirror) => void;
  readonly #mirrors = new Map<string, SessionMirror>();
  readonly #watcher: SessionWatcher;
  readonly #timer = setInterval(this.rescan, RESCAN_MS);
  #callsOfClosed = 0;
  #isClosed = false;

  constructor(env: Environment, onChange: (mirror: SessionMirror) => void) {
    this.#env = env;
    this.#onChange = onChange;
    this.#watcher = watchSessions(env, this.rescan);
  }

  get all(): SessionMirror[] {
    return [...this.#mirrors.values()];
  }

  get running(): SessionMirror[] {
    return this.all.filter((mirror) => mirror.upSince !== null || mirror.isHung);
  }

  get herdrCalls(): number {
    return this.all.reduce((sum, mirror) => sum + mirror.client.calls, this.#callsOfClosed);
  }

  get(socketPath: string): SessionMirror | undefined {
    return this.#mirrors.get(socketPath) ?? this.all.find((mirror) => mirror.socketPath === socketPath);
  }

  /** The session on a caller's socket, which no list shows when the server was given a socket or folder of its own. */
  async reach(socketPath: string): Promise<SessionMirror | undefined> {
    const known = this.get(socketPath) ?? this.get(realSocketPath(socketPath));
    if (known?.upSince || known?.isHung || !(await isListening(socketPath))) return known;
    const mirror = this.add(socketPath);
    await mirror.refresh();
    return mirror;
  }

  add(socketPath: string): SessionMirror {
    const key = realSocketPath(socketPath);
    const mirror = this.#mirrors.get(key) ?? new SessionMirror(socketPath, this.#onChange);
    this.#mirrors.set(key, mirror);
    if (this.#isClosed) mirror.close();
    return mirror;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#timer);
    for (const mirror of this.all) mirror.close();
    await this.#watcher.close();
  }

  async #rescan(): Promise<void> {
    for (const [key, mirror] of this.#mirrors) {
      if (this.running.includes(mirror) || monotonicNow() - mirror.downSince < RESCAN_MS) continue;
      mirror.close();
      this.#callsOfClosed += mirror.client.calls;
      this.#mirrors.delete(key);
    }
    for (const session of await listSessions(this.#env)) if (session.running) this.add(session.socketPath);
    for (const mirror of this.all) void mirror.refresh();
  }
}
