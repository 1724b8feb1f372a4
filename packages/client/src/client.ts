// The daemon's HTTP is framed by hand, because loading `node:http` would take a quick command past its start-up budget.
// HTTP/1.0 keeps that simple: a reply is never chunked, and ends when the socket closes.
import type { CallName, EventOf, RequestOf, ResponseOf, StreamName } from "@shepherd/protocol/routes";
import { codeOf, ShepherdError } from "../../base/src/errors.ts";
import { RELEASE_HEADER } from "../../base/src/release.ts";

export interface ClientOptions {
  socketPath: string;
  signal?: AbortSignal;
  /** See `RELEASE_HEADER`. */
  release?: string;
  /** Lets the process exit while the request is open. */
  unref?: boolean;
}

const NEWLINE = 10;
const READ_BYTES = 64 * 1024;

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

function requestText(name: string, request: unknown, release: string | undefined): string {
  const body = JSON.stringify(request);
  const headers = `Host: shepherd\r\nContent-Length: ${Buffer.byteLength(body)}\r\n`;
  return `POST /v1/${name} HTTP/1.0\r\n${headers}${release ? `${RELEASE_HEADER}: ${release}\r\n` : ""}\r\n${body}`;
}

/**
 * Hands the body of a successful reply to `onBody`, and resolves when the daemon ends it. A body of a stated length comes
 * whole, and any other piece by piece. `onBody` may give a promise, which holds back further reading.
 */
function exchange(
  name: string,
  request: unknown,
  { socketPath, signal, release, unref }: ClientOptions,
  onBody: (chunk: Buffer) => false | Promise<unknown>,
): Promise<void> {
  return new Promise((resolve, reject) => {
    /** All that has come so far, until the head shows that the request has succeeded. */
    let received: Buffer = Buffer.alloc(0);
    let bodyStart = 0;
    let succeeded = false;
    const reused = Buffer.allocUnsafe(READ_BYTES);
    /** A body that has yet to be filled. It is read into directly, since copying a large one takes milliseconds. */
    let body: Buffer | undefined;
    let filled = 0;

    const fail = (error: unknown) => {
      reject(error);
      socket.destroy();
    };
    /** Gives whether to go on reading. */
    const deliver = (chunk: Buffer): boolean => {
      try {
        const next = onBody(chunk);
        if (next) next.then(() => socket.resume(), fail);
        return !next;
      } catch (error) {
        fail(error);
        return false;
      }
    };
    const onRead = (length: number): boolean => {
      if (body) {
        filled += length;
        if (filled < body.length) return true;
        const whole = body;
        body = undefined;
        return deliver(whole);
      }
      if (succeeded) return deliver(Buffer.from(reused.subarray(0, length)));
      received = Buffer.concat([received, reused.subarray(0, length)]);
      const headEnd = received.indexOf("\r\n\r\n");
      if (headEnd < 0) return true;
      bodyStart = headEnd + 4;
      const head = received.toString("latin1", 0, headEnd).toLowerCase();
      succeeded = head.startsWith("200", 9);
      if (!succeeded) return true;
      const start = received.subarray(bodyStart);
      const stated = Number.parseInt(head.split("\ncontent-length:")[1] ?? "0", 10);
      if (!(stated > start.length)) return deliver(start);
      body = Buffer.allocUnsafe(stated);
      filled = start.copy(body);
      return true;
    };

    // `node:net` is loaded only here, so that a command which asks nothing does not pay for it. `onread` spares a quick
    // command the machinery of a readable stream.
    const onread = { buffer: () => body?.subarray(filled) ?? reused, callback: onRead };
    const socket = process.getBuiltinModule("node:net").connect({ path: socketPath, signal, onread });
    socket.on("end", () => (succeeded ? resolve() : reject(refusal(received.subarray(bodyStart)))));
    socket.on("error", (error) => reject(signal?.aborted ? signal.reason : connectionError(error, socketPath)));
    if (unref) socket.unref();
    socket.write(requestText(name, request, release));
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
    // The newline ends the reply, so a command need not wait for the daemon to close the socket.
    exchange(name, request, options, (chunk) => {
      chunks.push(chunk);
      if (chunk.at(-1) === NEWLINE) resolve(chunks.length === 1 ? chunk : Buffer.concat(chunks));
      return false;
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
