import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { ClientHttp2Session } from "node:http2";
import { Duplex } from "node:stream";
import type { Environment } from "@shepherd/base/environment";
import { VERSION } from "@shepherd/base/release";
import type { Host } from "@shepherd/client/hosts/host-file";
import { GREETING, PING, RETRY_HEADER, SESSION_OPTIONS, WINDOW_BYTES } from "@shepherd/client/hosts/relay-contract";
import { signalGroup } from "@shepherd/system/processes/signals";
import { HostError, startSsh, tooOld, whyNotConnected } from "./ssh.ts";

const OPEN_LIMIT_MS = 20_000;
const KEPT_CHARS = 4096;
const MAX_LINE_BYTES = 128 << 20;
const GREETING_LINE = new RegExp(`\\n${GREETING}(\\d{1,9}\\.\\d{1,9})[\\w.+-]{0,40}\\n`);

/** Silence is counted in ticks, so that a pause of this machine's own is not held against the host. */
const TICK_MS = 500;
/** After how many ticks of silence the host is pinged, and after how many it is given up on. */
const SILENCE = { hurried: { ping: 1, limit: 6 }, patient: { ping: 8, limit: 24 } };

export interface ExchangeOptions {
  hurry: boolean;
  isRetry: boolean;
  signal?: AbortSignal | undefined;
}

/** A request that is open. */
interface Exchange {
  isHurried: boolean;
  silentTicks: number;
  fail(error: HostError): void;
}

/** One run of ssh, which carries any number of requests at once. */
export class Link {
  readonly startedAt = performance.now();
  /** Rejects with the reason if the relay never greets. */
  readonly opened: Promise<unknown>;
  readonly #host: Host;
  readonly #ssh: ChildProcessWithoutNullStreams;
  readonly #opening = Promise.withResolvers<ClientHttp2Session>();
  readonly #exchanges = new Set<Exchange>();
  #session: ClientHttp2Session | undefined;
  #timer: NodeJS.Timeout | undefined;
  #failure: HostError | undefined;
  #isPinging = false;

  constructor(host: Host, env: Environment) {
    this.#host = host;
    this.opened = this.#opening.promise;
    this.#ssh = startSsh(host, env);
    let stderr = "";
    this.#ssh.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-KEPT_CHARS);
    });
    this.#ssh.stdin?.on("error", () => {});
    this.#ssh.on("error", (error) =>
      this.close(new HostError(host, `needs \`ssh\` (${error.message}). Install OpenSSH.`, true)),
    );
    this.#ssh.on("close", (code) => this.close(this.#session ? this.#dropped() : whyNotConnected(host, code, stderr)));
    this.#awaitGreeting();
    const limit = setTimeout(() => this.close(this.silent()), OPEN_LIMIT_MS);
    this.opened.catch(() => {}).finally(() => clearTimeout(limit));
  }

  get isOpen(): boolean {
    return this.#session !== undefined && !this.#failure;
  }

  /** Why it has closed, once it has. */
  get failure(): HostError | undefined {
    return this.#failure;
  }

  silent(): HostError {
    const advice = `If \`ssh ${this.#host.destination}\` works, run \`shepherd daemon restart\` there.`;
    return new HostError(this.#host, `does not answer. ${advice}`);
  }

  close(why: HostError = this.#dropped()): void {
    if (this.#failure) return;
    this.#failure = why;
    this.#opening.reject(why);
    for (const exchange of this.#exchanges) exchange.fail(why);
    this.#session?.destroy();
    // The group includes the command of a proxy or a jump host.
    const { pid, exitCode, signalCode } = this.#ssh;
    if (pid && exitCode === null && signalCode === null) signalGroup(pid, "SIGKILL");
  }

  /** Each line of the reply. `hurry` holds until the first. */
  async *ask(
    route: string,
    request: object,
    options: ExchangeOptions,
  ): AsyncGenerator<{ isError: boolean; line: string }> {
    const session = await this.#opening.promise;
    if (this.#failure || session.closed || session.destroyed) {
      this.close();
      throw this.#failure;
    }
    const headers = { ":method": "POST", ":path": `/v1/${route}`, ...(options.isRetry && { [RETRY_HEADER]: "1" }) };
    const stream = session.request(headers, { signal: options.signal });
    let isError = false;
    stream.once("response", (head) => {
      isError = head[":status"] !== 200;
    });
    stream.on("error", () => {}).end(JSON.stringify(request));
    const exchange = { isHurried: options.hurry, silentTicks: 0, fail: (error: HostError) => stream.destroy(error) };
    this.#exchanges.add(exchange);
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS);
    try {
      for await (const line of this.#linesOf(stream)) {
        exchange.isHurried = false;
        yield { isError, line };
      }
    } catch (error) {
      options.signal?.throwIfAborted();
      throw error instanceof HostError ? error : (this.#failure ?? this.#dropped());
    } finally {
      this.#exchanges.delete(exchange);
      stream.destroy();
    }
  }

  /** A line that the link's end cuts short is never given. */
  async *#linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
    let parts: Buffer[] = [];
    let bytes = 0;
    for await (let chunk of chunks) {
      for (const exchange of this.#exchanges) exchange.silentTicks = 0;
      for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n")) {
        yield Buffer.concat([...parts, chunk.subarray(0, end)]).toString();
        [parts, bytes, chunk] = [[], 0, chunk.subarray(end + 1)];
      }
      parts.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_LINE_BYTES)
        throw new HostError(this.#host, `sent an answer of more than ${MAX_LINE_BYTES >> 20} MiB.`);
    }
  }

  #dropped(): HostError {
    return new HostError(this.#host, "is no longer connected.");
  }

  #awaitGreeting(): void {
    const { stdin, stdout } = this.#ssh;
    let seen = "";
    const onData = (chunk: Buffer) => {
      seen = seen.slice(-KEPT_CHARS) + chunk.toString("latin1");
      const greeting = GREETING_LINE.exec(seen);
      if (!greeting) return;
      stdout.off("data", onData).pause();
      const [line, version = ""] = greeting;
      if (version.localeCompare(VERSION.replace(/\.\d+$/, ""), "en", { numeric: true }) < 0)
        return this.close(tooOld(this.#host, version));
      stdout.unshift(Buffer.from(seen.slice(greeting.index + line.length), "latin1"));
      this.#beginSession(Duplex.from({ readable: stdout, writable: stdin }));
    };
    stdout?.on("data", onData);
  }

  #beginSession(pipes: Duplex): void {
    // A daemon with no hosts never loads this.
    const { connect } = process.getBuiltinModule("node:http2");
    const session = connect("http://shepherd", { ...SESSION_OPTIONS, createConnection: () => pipes });
    this.#session = session;
    const close = () => this.close();
    pipes.on("error", close);
    session.on("error", close).on("close", close).on("goaway", close);
    session.once("connect", () => session.destroyed || session.setLocalWindowSize(WINDOW_BYTES));
    this.#opening.resolve(session);
  }

  /** A wait can rightly be silent for hours, so only a ping that goes unanswered shows that the host hangs. */
  #tick(): void {
    if (this.#exchanges.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
    for (const exchange of [...this.#exchanges]) {
      const { ping, limit } = exchange.isHurried ? SILENCE.hurried : SILENCE.patient;
      if (++exchange.silentTicks >= ping) void this.#ping();
      if (exchange.silentTicks < limit) continue;
      if (exchange.isHurried) exchange.fail(this.silent());
      else this.close(this.silent());
    }
  }

  async #ping(): Promise<void> {
    if (this.#isPinging) return;
    this.#isPinging = true;
    const pong = this.ask(PING, {}, { hurry: false, isRetry: true });
    await pong.next().catch(() => {});
    await pong.return(undefined);
    this.#isPinging = false;
  }
}
