import { on } from "node:events";
import { writeSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { attempt } from "@shepherd/base/attempt";
import * as z from "zod/mini";
import { HerdrError } from "./error.ts";

/** Herdr closes the connection on a longer request, and sends no error. */
const MAX_REQUEST_BYTES = 1024 * 1024;
const MAX_REPLY_CHARS = 32 * 1024 * 1024;

const failure = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/**
 * Herdr sleeps 100 ms if the request is not there when it first reads. A Unix socket is connected as `connect` returns,
 * but Node holds writes until its next turn, which is too late for most calls. So the request goes to the descriptor,
 * and only what that does not take is left to Node.
 */
function writeAtOnce(socket: Socket, bytes: Buffer): void {
  const written = attempt(() => writeSync((socket as Socket & { _handle: { fd: number } })._handle.fd, bytes)) || 0;
  if (written < bytes.length) socket.write(bytes.subarray(written));
}

/** One request and the lines that answer it: Herdr takes a single request per connection. */
export class Exchange {
  readonly #socketPath: string;
  readonly #method: string;
  readonly #socket: Socket;
  readonly #lines: AsyncGenerator<string>;
  #connected = false;

  constructor(socketPath: string, method: string, params: unknown) {
    const request = Buffer.from(`${JSON.stringify({ id: "shepherd", method, params })}\n`);
    if (request.length > MAX_REQUEST_BYTES) {
      throw new HerdrError("request_too_large", `Herdr takes at most 1 MiB in ${method}. Send less text.`);
    }
    this.#socketPath = socketPath;
    this.#method = method;
    // An options object, because a bare string of digits would be taken for a TCP port.
    this.#socket = connect({ path: socketPath }, () => {
      this.#connected = true;
    });
    // Never `end()`: a half-close cancels a wait or a subscription.
    writeAtOnce(this.#socket, request);
    this.#socket.setEncoding("utf8");
    this.#lines = this.#split();
  }

  /** The next line, as `schema` reads it. An error line or the end of the stream throws. */
  async next<T extends z.ZodMiniType>(schema: T): Promise<z.output<T>> {
    const line = await this.#lines.next().catch((cause) => {
      throw cause instanceof HerdrError ? cause : this.#broken(cause);
    });
    if (line.done) throw this.#broken();
    const message = this.#decode(line.value);
    const refused = failure.safeParse(message).data?.error;
    if (refused) throw new HerdrError(refused.code, refused.message);
    const parsed = schema.safeParse(message);
    if (parsed.success) return parsed.data;
    throw this.#invalid(`an unexpected ${parsed.error.issues[0]?.path.join(".") || "shape"}`);
  }

  /** Like `next`, but gives up after `timeoutMs` or when `signal` aborts. */
  async first<T extends z.ZodMiniType>(schema: T, timeoutMs: number, signal?: AbortSignal): Promise<z.output<T>> {
    const giveUp = () => {
      const message = `Herdr did not answer ${this.#method} within ${timeoutMs / 1000} s. Check that it is responding.`;
      this.#socket.destroy(new HerdrError("herdr_unresponsive", message));
    };
    const timer = timeoutMs < 2 ** 31 ? setTimeout(giveUp, timeoutMs) : undefined;
    const abort = () => this.close();
    signal?.addEventListener("abort", abort);
    try {
      return await this.next(schema);
    } catch (error) {
      this.close();
      signal?.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  close(): void {
    this.#socket.destroy();
  }

  async *#split(): AsyncGenerator<string> {
    let unfinished = "";
    // Iterating over the socket itself would load more of Node's streams, which a short command notices.
    for await (const [chunk] of on(this.#socket, "data", { close: ["close"] })) {
      const lines: string[] = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      yield* lines;
      if (unfinished.length > MAX_REPLY_CHARS) throw this.#invalid("more than 32 MiB on one line");
    }
  }

  #decode(line: string): unknown {
    try {
      return JSON.parse(line);
    } catch {
      throw this.#invalid("something that is not JSON");
    }
  }

  #invalid(what: string): HerdrError {
    const message = `Herdr answered ${this.#method} with ${what}. Check that ${this.#socketPath} is its API socket.`;
    return new HerdrError("herdr_invalid_reply", message);
  }

  #broken(cause?: NodeJS.ErrnoException): HerdrError {
    if (this.#connected) {
      return new HerdrError("herdr_disconnected", `Herdr closed the connection during ${this.#method}.`, { cause });
    }
    const denied = cause?.code === "EACCES" || cause?.code === "EPERM";
    const advice = denied ? "A sandbox or the socket's permissions refuse it." : "Start Herdr and try again.";
    const message = `Cannot reach Herdr at ${this.#socketPath} (${cause?.code ?? "closed"}). ${advice}`;
    return new HerdrError("herdr_unreachable", message, { cause });
  }
}
