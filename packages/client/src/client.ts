// HTTP/1.0 framed by hand: loading `node:http` would take a command past its start-up budget.

import type { CallName, EventOf, RequestOf, ResponseOf, StreamName } from "@shepherd/protocol/routes";
import { codeOf, ShepherdError } from "../../base/src/errors.ts";
import { RELEASE_HEADER } from "../../base/src/release.ts";

/** What becomes of a reply's bytes. `onData` gives true once no more are wanted, or a promise while more must wait. */
interface Receiver {
  onData(chunk: Buffer): boolean | Promise<unknown>;
  onEnd(): void;
  onError(error: Error): void;
}

/** Sends a request and feeds its reply to the receiver. False means that it could not, and that `node:net` should. */
export type Transport = (socketPath: string, request: string, receiver: Receiver) => boolean;

export interface ClientOptions {
  socketPath: string;
  signal?: AbortSignal;
  /** See `RELEASE_HEADER`. */
  release?: string;
  /** Lets the process exit while the request is open. */
  unref?: boolean;
  /** For a single reply that needs neither `signal` nor `unref`. */
  transport?: Transport;
}

const NEWLINE = 10;

function connectionError(cause: Error, socketPath: string): ShepherdError {
  const code = codeOf(cause);
  if (code === "ENOENT" || code === "ECONNREFUSED" || code === "ENOTDIR" || code === "ENOTSOCK") {
    return new ShepherdError("daemon_absent", "The Shepherd daemon is not running. Run `shepherd daemon start`.");
  }
  if (code === "EPERM" || code === "EACCES") {
    const advice = "If this runs in a sandbox, allow that socket or use `shepherd mcp`; otherwise check who owns it.";
    return new ShepherdError("socket_refused", `Access to ${socketPath} was refused (${code}). ${advice}`);
  }
  return lost(cause);
}

function lost(cause?: Error): ShepherdError {
  return new ShepherdError("daemon_lost", "The Shepherd daemon went away before it answered. Try again.", { cause });
}

function refusal(body: Buffer): ShepherdError {
  try {
    const { error } = JSON.parse(body.toString());
    return new ShepherdError(error.code, error.message);
  } catch {
    return lost();
  }
}

function sendOverNet(request: string, { socketPath, signal, unref }: ClientOptions, receiver: Receiver): void {
  const socket = process.getBuiltinModule("node:net").connect({ path: socketPath, signal });
  socket.on("data", (chunk: Buffer) => {
    const next = receiver.onData(chunk);
    if (next === true) socket.destroy();
    if (!(next instanceof Promise)) return;
    socket.pause();
    next.then((isDone) => (isDone === true ? socket.destroy() : socket.resume()));
  });
  socket.on("end", receiver.onEnd).on("error", receiver.onError);
  if (unref) socket.unref();
  socket.write(request);
}

/** Hands over the body of a successful reply piece by piece. `onBody` answers as a receiver's `onData` does. */
function exchange(name: string, request: unknown, options: ClientOptions, onBody: Receiver["onData"]): Promise<void> {
  const { socketPath, signal, release, transport } = options;
  return new Promise((resolve, reject) => {
    let held: Buffer = Buffer.alloc(0);
    let bodyStart = 0;
    let succeeded = false;
    const abandon = (error: unknown) => {
      reject(error);
      return true;
    };
    const deliver = (chunk: Buffer) => {
      try {
        const next = onBody(chunk);
        return next instanceof Promise ? next.catch(abandon) : next;
      } catch (error) {
        return abandon(error);
      }
    };
    const receiver: Receiver = {
      onData(chunk) {
        if (succeeded) return deliver(chunk);
        held = Buffer.concat([held, chunk]);
        const headEnd = held.indexOf("\r\n\r\n");
        if (headEnd < 0) return false;
        bodyStart = headEnd + 4;
        succeeded = held.toString("latin1", 9, 12) === "200";
        return succeeded && deliver(held.subarray(bodyStart));
      },
      onEnd: () => (succeeded ? resolve() : reject(refusal(held.subarray(bodyStart)))),
      onError: (error) => reject(signal?.aborted ? signal.reason : connectionError(error, socketPath)),
    };
    const body = JSON.stringify(request);
    const headers = `Host: shepherd\r\nContent-Length: ${Buffer.byteLength(body)}\r\n`;
    const text = `POST /v1/${name} HTTP/1.0\r\n${headers}${release ? `${RELEASE_HEADER}: ${release}\r\n` : ""}\r\n${body}`;
    if (!transport?.(socketPath, text, receiver)) sendOverNet(text, options, receiver);
  });
}

/** The reply as it was sent: one line of JSON, with its newline. */
export function callRaw<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  options: ClientOptions,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    // The newline ends the reply, so a command need not wait for the socket to close.
    exchange(name, request, options, (chunk) => {
      chunks.push(chunk);
      const isWhole = chunk.at(-1) === NEWLINE;
      if (isWhole) resolve(Buffer.concat(chunks));
      return isWhole;
    }).then(() => reject(lost()), reject);
  });
}

export async function call<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  options: ClientOptions,
): Promise<ResponseOf<Name>> {
  return JSON.parse((await callRaw(name, request, options)).toString());
}

/** Resolves when the daemon ends the stream. An `onEvent` that returns a promise holds back further reading. */
export function stream<Name extends StreamName>(
  name: Name,
  request: RequestOf<Name>,
  options: ClientOptions,
  onEvent: (event: EventOf<Name>) => unknown,
): Promise<void> {
  let unfinished: Buffer[] = [];
  return exchange(name, request, options, (chunk) => {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end < 0) {
      unfinished.push(chunk);
      return false;
    }
    const lines = Buffer.concat([...unfinished, chunk.subarray(0, end)]).toString();
    unfinished = [chunk.subarray(end + 1)];
    const busy = lines
      .split("\n")
      .map((line) => onEvent(JSON.parse(line)))
      .filter((result) => result instanceof Promise);
    return busy.length > 0 && Promise.all(busy);
  });
}

/** Whether a later attempt may succeed because the daemon was only away. */
export function isDaemonAway(error: unknown): boolean {
  const code = codeOf(error);
  return code === "daemon_absent" || code === "daemon_lost";
}
