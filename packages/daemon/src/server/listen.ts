import { once } from "node:events";
import { chmodSync, rmSync } from "node:fs";
import type { Server } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import type { Hono } from "hono";
import { MAX_CONNECTIONS } from "./limits.ts";

/** Only the holder of the lock may call this: it takes the place of any socket that is there. */
export async function listen(app: Hono, socketPath: string): Promise<{ close(): void }> {
  const server = createAdaptorServer({ fetch: app.fetch, hostname: "shepherd" }) as Server;
  server.maxConnections = MAX_CONNECTIONS;
  rmSync(socketPath, { force: true });
  await once(server.listen(socketPath), "listening");
  chmodSync(socketPath, 0o600);
  return {
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
