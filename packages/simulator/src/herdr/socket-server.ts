import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { methodsOf } from "./methods/index.ts";
import { type Methods, undecodable } from "./methods/method.ts";
import { Refusal } from "./refusal.ts";
import type { Session } from "./session.ts";

const MAX_REQUEST_BYTES = 1024 * 1024;
const SLOW_READ_EVERY = 8;

const envelope = z.object({ id: z.string(), method: z.string(), params: z.record(z.string(), z.unknown()) });

export type Request = Omit<z.infer<typeof envelope>, "id">;

/** `hang` still answers `ping`, which bypasses Herdr's main loop. */
export type Fault = "hang" | "nonsense" | "drop-events";

/** The socket: one request per connection, answered and closed. */
export class SocketServer {
  fault: Fault | undefined;
  readonly requests: Request[] = [];
  readonly #session: Session;
  readonly #path: string;
  readonly #methods: Methods;
  readonly #connections = new Set<Socket>();
  readonly #onLine: ((line: object) => void) | undefined;
  #server: Server | undefined;

  constructor(session: Session, path: string, onLine?: (line: object) => void) {
    this.#onLine = onLine;
    this.#session = session;
    this.#path = path;
    this.#methods = methodsOf(session.settings.release);
  }

  get connections(): number {
    return this.#connections.size;
  }

  async listen(): Promise<void> {
    mkdirSync(dirname(this.#path), { recursive: true });
    rmSync(this.#path, { force: true });
    this.#server = createServer({ allowHalfOpen: true }, (socket) => this.#accept(socket)).listen(this.#path);
    await once(this.#server, "listening");
    chmodSync(this.#path, 0o600);
  }

  async close({ leaveSocketFile = false } = {}): Promise<void> {
    const server = this.#server;
    if (!server) return;
    this.#server = undefined;
    // Node unlinks the path as it closes, so a socket file that must outlive the server is renamed first.
    const aside = leaveSocketFile && existsSync(this.#path) ? `${this.#path}.dead` : undefined;
    if (aside) renameSync(this.#path, aside);
    server.close();
    if (aside) renameSync(aside, this.#path);
    this.dropConnections();
    await once(server, "close");
  }

  dropConnections(): void {
    for (const socket of this.#connections) socket.destroy();
  }

  #accept(socket: Socket): void {
    const gone = new AbortController();
    const chunks: Buffer[] = [];
    let size = 0;
    let method: string | undefined;
    const isWaiting = () => method === "events.subscribe" || method === "agent.wait" || method === "agent.prompt";
    const deadline = setTimeout(() => socket.destroy(), this.#session.settings.timing.requestMs);

    this.#connections.add(socket);
    socket.on("error", () => {});
    socket.on("close", () => {
      clearTimeout(deadline);
      this.#connections.delete(socket);
      gone.abort();
    });
    socket.on("end", () => (method === undefined || isWaiting() || this.fault === "hang") && socket.destroy());
    socket.on("data", (chunk: Buffer) => {
      if (method !== undefined) return void (isWaiting() && socket.destroy());
      const end = chunk.indexOf("\n");
      size += end < 0 ? chunk.length : end;
      if (size > MAX_REQUEST_BYTES) return void socket.destroy();
      chunks.push(end < 0 ? chunk : chunk.subarray(0, end));
      if (end < 0) return;

      clearTimeout(deadline);
      const line = Buffer.concat(chunks).toString();
      if (line.trim() === "") return void socket.destroy();
      const request = decode(line);
      method = request?.method ?? "";
      void this.#answer(request, socket, gone.signal);
    });
  }

  async #answer(request: z.infer<typeof envelope> | undefined, socket: Socket, signal: AbortSignal): Promise<void> {
    const id = request?.id ?? "";
    const send = (line: object) => {
      this.#onLine?.(line);
      if (this.fault !== "drop-events" || !("event" in line)) socket.write(`${JSON.stringify(line)}\n`);
    };
    try {
      if (!request) throw undecodable("expected a string id, a method and params");
      const count = this.requests.push({ method: request.method, params: request.params });
      if (count % SLOW_READ_EVERY === 0) await sleep(this.#session.settings.timing.slowReadMs);
      while (this.fault === "hang" && request.method !== "ping" && !signal.aborted) await sleep(10);
      if (!this.#server) return;
      if (this.fault === "nonsense") return void socket.write("<nonsense>\n");

      const handle = Object.hasOwn(this.#methods, request.method) ? this.#methods[request.method] : undefined;
      if (!handle) throw undecodable(`unknown variant \`${request.method}\``);
      const result = await handle(request.params, { session: this.#session, signal, send, id });
      if (result) send({ id, result });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      send({ id: error.replyId?.(id) ?? id, error: { code: error.code, message: error.message } });
    } finally {
      socket.destroySoon();
    }
  }
}

function decode(line: string): z.infer<typeof envelope> | undefined {
  try {
    return envelope.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
