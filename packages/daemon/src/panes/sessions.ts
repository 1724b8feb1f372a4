import { EventEmitter } from "node:events";
import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { monotonicNow } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import type { Environment } from "@shepherd/base/environment";
import { isListening, listSessions } from "@shepherd/herdr";
import { type SessionWatcher, watchSessions } from "@shepherd/herdr/watch";
import { covers, type ResolvedScope } from "./location.ts";
import { Session } from "./session.ts";
import type { SessionSnapshot } from "./snapshot.ts";

const RESCAN_MS = 60_000;

/** A caller may reach the same socket through a symbolic link. */
function realSocketPath(socketPath: string): string {
  try {
    return join(realpathSync.native(dirname(socketPath)), basename(socketPath));
  } catch {
    return socketPath;
  }
}

/** Every running Herdr session. One that stops is kept for a while, since it may be handing over to a new server. */
export class Sessions extends EventEmitter<{ snapshot: [snapshot: SessionSnapshot] }> {
  /** Looks for sessions that have started or stopped, and refreshes them all. */
  readonly rescan = coalesced(() => this.#rescan());
  readonly #env: Environment;
  readonly #sessions = new Map<string, Session>();
  readonly #watcher: SessionWatcher;
  readonly #timer = setInterval(this.rescan, RESCAN_MS);
  #callsOfClosed = 0;
  #isClosed = false;

  constructor(env: Environment) {
    super();
    this.#env = env;
    this.#watcher = watchSessions(env, this.rescan);
  }

  get all(): Session[] {
    return [...this.#sessions.values()];
  }

  get running(): Session[] {
    return this.all.filter((session) => session.upSince !== null || session.isHung);
  }

  get herdrCalls(): number {
    return this.all.reduce((sum, session) => sum + session.client.calls, this.#callsOfClosed);
  }

  get(socketPath: string): Session | undefined {
    return this.#sessions.get(socketPath) ?? this.all.find((session) => session.socketPath === socketPath);
  }

  /** The names of the sessions in a scope that do not answer, so that their agents may be missing or out of date. */
  unresponsive(scope: ResolvedScope): string[] {
    const isCovered = ({ socketPath, name }: Session) => covers(scope, { socketPath, sessionName: name });
    return this.all.filter((session) => session.isHung && isCovered(session)).map(({ name }) => name);
  }

  /** Refreshes every session but those that hang, which would only time out. */
  async refresh(): Promise<void> {
    await Promise.all(this.all.map((session) => (session.isHung ? undefined : session.refresh())));
  }

  /** The session on a caller's socket. No list shows it when its server was given a socket or folder of its own. */
  async reach(socketPath: string): Promise<Session | undefined> {
    const known = this.get(socketPath) ?? this.get(realSocketPath(socketPath));
    if (known?.upSince || known?.isHung || !(await isListening(socketPath))) return known;
    const session = this.add(socketPath);
    await session.refresh();
    return session;
  }

  add(socketPath: string): Session {
    const key = realSocketPath(socketPath);
    const session = this.#sessions.get(key) ?? new Session(socketPath, (snapshot) => this.emit("snapshot", snapshot));
    this.#sessions.set(key, session);
    if (this.#isClosed) session.close();
    return session;
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    for (const session of this.all) session.close();
    this.#watcher.close();
  }

  async #rescan(): Promise<void> {
    for (const [key, session] of this.#sessions) {
      if (this.running.includes(session) || monotonicNow() - session.downSince < RESCAN_MS) continue;
      session.close();
      this.#callsOfClosed += session.client.calls;
      this.#sessions.delete(key);
    }
    for (const found of await listSessions(this.#env)) if (found.running) this.add(found.socketPath);
    for (const session of this.all) void session.refresh();
  }
}
