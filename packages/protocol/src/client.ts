// HTTP/1.0 framed by hand: loading `node:http` would take a command past its start-up budget.
import { connect } from "node:net";
import { codeOf, ShepherdError } from "./errors.ts";
import { RELEASE_HEADER } from "./release.ts";
import type { CallName, EventOf, RequestOf, ResponseOf, StreamName } from "./routes.ts";

export interface ClientOptions {
  socketPath: string;
  signal?: AbortSignal;
  /** See `RELEASE_HEADER`. */
  release?: string;
  /** Lets the process exit while the request is open. */
  unref?: boolean;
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

/** Hands over the body of a successful reply piece by piece. While a promise from `onBody` is open, reading pauses. */
function exchange(
  name: string,
  request: unknown,
  { socketPath, signal, release, unref }: ClientOptions,
  onBody: (chunk: Buffer) => unknown,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const body = JSON.stringify(request);
    const socket = connect({ path: socketPath, signal });
    let held: Buffer = Buffer.alloc(0);
    let bodyStart = 0;
    let succeeded = false;
    const abandon = (error: unknown) => {
      reject(error);
      socket.destroy();
    };
    const deliver = (chunk: Buffer) => {
      try {
        const busy = onBody(chunk);
        if (!(busy instanceof Promise)) return;
        socket.pause();
        busy.then(() => socket.resume(), abandon);
      } catch (error) {
        abandon(error);
      }
    };
    socket.on("data", (chunk: Buffer) => {
      if (succeeded) return deliver(chunk);
      held = Buffer.concat([held, chunk]);
      const headEnd = held.indexOf("\r\n\r\n");
      if (headEnd < 0) return;
      bodyStart = headEnd + 4;
      succeeded = held.toString("latin1", 9, 12) === "200";
      if (succeeded) deliver(held.subarray(bodyStart));
    });
    socket.on("end", () => (succeeded ? resolve() : reject(refusal(held.subarray(bodyStart)))));
    socket.on("error", (error) => reject(signal?.aborted ? signal.reason : connectionError(error, socketPath)));
    if (unref) socket.unref();
    const headers = `Host: shepherd\r\nContent-Length: ${Buffer.byteLength(body)}\r\n`;
    socket.write(
      `POST /v1/${name} HTTP/1.0\r\n${headers}${release ? `${RELEASE_HEADER}: ${release}\r\n` : ""}\r\n${body}`,
    );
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
      if (chunk.at(-1) === NEWLINE) resolve(Buffer.concat(chunks));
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
    if (end < 0) return unfinished.push(chunk);
    const lines = Buffer.concat([...unfinished, chunk.subarray(0, end)]).toString();
    unfinished = [chunk.subarray(end + 1)];
    const busy = lines
      .split("\n")
      .map((line) => onEvent(JSON.parse(line)))
      .filter((result) => result instanceof Promise);
    return busy.length > 0 ? Promise.all(busy) : undefined;
  });
}

/** Whether a later attempt may succeed because the daemon was only away. */
export function isDaemonAway(error: unknown): boolean {
  const code = codeOf(error);
  return code === "daemon_absent" || code === "daemon_lost";
}
