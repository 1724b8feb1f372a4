// `shepherd host serve`, which ssh runs on a host. It passes requests from its standard input to the daemon there.
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { ServerHttp2Stream } from "node:http2";
import { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import { RELEASE } from "@shepherd/base/release";
import { call, callRaw, stream } from "@shepherd/client/client";
import { shepherdHome, socketPathOf, stopMarkerOf } from "@shepherd/client/environment";
import { GREETING, isRelayed, PING, RETRY_HEADER, SESSION_OPTIONS } from "@shepherd/client/hosts/relay-contract";
import { startDaemon } from "@shepherd/client/lifecycle/start";
import { withDaemon } from "@shepherd/client/on-demand";

/** sshd can take hours to notice that the other machine has gone, so the relay asks by itself. */
const PING_MS = 60_000;

async function answer(reply: ServerHttp2Stream, route: string, isRetry: boolean): Promise<void> {
  const home = shepherdHome();
  const leaving = new AbortController();
  reply.once("close", () => leaving.abort());
  const options = { socketPath: socketPathOf(home), release: RELEASE, signal: leaving.signal };
  // The daemon checks it against its route's schema.
  const request = JSON.parse(await text(reply.iterator({ destroyOnReturn: false })));
  const send = (line: string | Buffer) => {
    if (!reply.headersSent) reply.respond();
    return reply.write(line) || once(reply, "drain", { signal: leaving.signal });
  };
  const start = async () => {
    // A watch must begin again from its cursor, which only its client has.
    const isUnwanted = reply.headersSent || (isRetry && existsSync(stopMarkerOf(home)));
    if (isUnwanted) throw new ShepherdError("daemon_absent", "It was stopped. Run `shepherd daemon start` there.");
    await startDaemon({ home });
  };

  if (route === PING) {
    await call("daemon/status", {}, options).catch(() => {});
    await send(`${JSON.stringify({ now: Date.now() })}\n`);
  } else if (route === "watch") {
    await withDaemon(() => stream(route, request, options, (event) => send(`${JSON.stringify(event)}\n`)), start);
  } else if (isRelayed(route)) await send(await withDaemon(() => callRaw(route, request, options), start));
  else throw new ShepherdError("unknown_route", "Another machine may not ask that.");
}

function refuse(reply: ServerHttp2Stream, error: unknown): void {
  if (reply.destroyed || reply.closed || reply.headersSent) return;
  reply.respond({ ":status": 409 });
  reply.write(`${JSON.stringify({ error: { code: codeOf(error) ?? "failed", message: messageOf(error) } })}\n`);
}

/** Resolves when the other machine has gone. */
export async function serveRelay(): Promise<void> {
  if (process.stdin.isTTY)
    throw new ShepherdError("usage", "Another machine runs this through ssh. See `shepherd help host add`.");
  process.stdout.write(`\n${GREETING}${RELEASE}\n`);
  const pipes = Duplex.from({ readable: process.stdin, writable: process.stdout });
  const session = process.getBuiltinModule("node:http2").performServerHandshake(pipes, SESSION_OPTIONS);
  session.on("stream", (reply, headers) => {
    reply.on("error", () => {});
    answer(reply, headers[":path"]?.replace("/v1/", "") ?? "", RETRY_HEADER in headers)
      .catch((error) => refuse(reply, error))
      .finally(() => reply.end());
  });
  await new Promise((resolve) => {
    let isAnswered = true;
    setInterval(() => {
      if (!isAnswered) return resolve(undefined);
      isAnswered = false;
      session.ping(() => {
        isAnswered = true;
      });
    }, PING_MS);
    process.stdin.once("end", resolve);
    pipes.on("error", resolve);
    session.on("error", resolve).on("close", resolve);
  });
}
