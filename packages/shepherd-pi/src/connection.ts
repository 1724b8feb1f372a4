import { setTimeout as sleep } from "node:timers/promises";
import type { Caller, Ownership, RequestOf } from "@shepherd/protocol";
import { codeOf, ShepherdError } from "../../base/src/errors.ts";
import { call, isDaemonAway } from "../../client/src/client.ts";
import { shepherdHome, socketPathOf } from "../../client/src/environment.ts";
import { follow, startThroughCommand } from "../../client/src/reconnect.ts";
import type { ConnectionEvent } from "./ownership.ts";

const TIMEOUT_MS = 10_000;
const RECHECK_MS = 20;

export type OwnerCall = "owner/claim" | "owner/release" | "owner/status";

export interface Connection {
  /** Calls the daemon once this Pi is registered. A claim or release comes from the user, so it starts a stopped daemon. */
  ask(name: OwnerCall): Promise<Ownership>;
  /** Errors are ignored, because the daemon lists an outcome again until its acknowledgement arrives. */
  acknowledge(ids: number[]): void;
  /** Ends the connection. `onEvent` is not called afterwards. */
  close(): void;
}

/** Registers this Pi with the daemon, and again with every later daemon. */
export function connect(
  caller: Caller,
  sessionFile: string | null,
  onEvent: (event: ConnectionEvent) => void,
): Connection {
  const home = shepherdHome();
  const socketPath = socketPathOf(home);
  const registration: RequestOf<"owner/connect"> = { caller, pid: process.pid, sessionFile };
  const start = () => startThroughCommand(home);
  let following: AbortController | undefined;
  let id: string | undefined;
  let failure: unknown;
  let closed = false;

  function onAway(error: unknown) {
    failure = error;
    if (id === undefined || closed) return;
    id = undefined;
    onEvent({ type: "disconnected" });
  }

  function register() {
    following?.abort();
    following = new AbortController();
    failure = undefined;
    const { signal } = following;
    const retries = (error: unknown) => codeOf(error) !== "not_pane_agent";
    follow(
      "owner/connect",
      () => registration,
      { home, start, signal, unref: true, onAway, retries },
      (event) => {
        if (signal.aborted) return;
        if (event.type === "ready") id = event.connection;
        onEvent(event);
      },
    ).catch((error) => signal.aborted || onAway(error));
  }

  async function registered(mayStart: boolean): Promise<string> {
    if (id === undefined) register();
    const deadline = performance.now() + TIMEOUT_MS;
    let startsLeft = mayStart ? 1 : 0;
    while (id === undefined) {
      if (closed || performance.now() > deadline)
        throw failure ?? new ShepherdError("timeout", "The daemon did not answer.");
      if (failure && !isDaemonAway(failure)) throw failure;
      if (failure && !mayStart) throw failure;
      if (failure && startsLeft-- > 0) {
        await start();
        if (id === undefined && !closed) register();
      }
      await sleep(RECHECK_MS);
    }
    return id;
  }

  register();
  return {
    async ask(name) {
      const connection = await registered(name !== "owner/status");
      return call(name, { connection }, { socketPath, signal: AbortSignal.timeout(TIMEOUT_MS) });
    },
    acknowledge(ids) {
      if (id !== undefined) call("owner/ack", { connection: id, ids }, { socketPath }).catch(() => {});
    },
    close() {
      closed = true;
      following?.abort();
    },
  };
}
