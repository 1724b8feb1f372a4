import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { callRaw } from "@shepherd/client/client";
import { scratchDirectory } from "@shepherd/simulator";
import { expect, onTestFinished, test } from "vitest";

const BODY = Buffer.from(`${JSON.stringify(Array.from({ length: 50_000 }, (_, index) => `é${index}`))}\n`);
const replyWith = (header) => Buffer.concat([Buffer.from(`HTTP/1.1 200 OK\r\n${header}\r\n\r\n`), BODY]);

/** Asks a server that sends these pieces, one at a time, and then closes. */
async function askFor(pieces) {
  const folder = scratchDirectory();
  const socketPath = join(folder, "daemon.sock");
  const server = createServer(async (socket) => {
    await once(socket, "data");
    for (const piece of pieces) await sleep(2, socket.write(piece));
    socket.end();
  });
  onTestFinished(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  await once(server.listen(socketPath), "listening");
  return callRaw("agent/list", {}, { socketPath });
}

test.each([`Content-Length: ${BODY.length}`, "Connection: close"])(
  "a reply with %s comes whole or not at all",
  async (header) => {
    const reply = replyWith(header);
    for (const cut of [5, reply.length - BODY.length, 100_000, reply.length - 1]) {
      expect((await askFor([reply.subarray(0, cut), reply.subarray(cut)])).equals(BODY)).toBe(true);
      await expect(askFor([reply.subarray(0, cut)])).rejects.toMatchObject({ code: "daemon_lost" });
    }
  },
);
