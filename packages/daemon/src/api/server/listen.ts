import { once } from "node:events";
import { chmodSync, lstatSync, rmSync } from "node:fs";
import type { Server } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import type { Hono } from "hono";
import { MAX_CONNECTIONS } from "./limits.ts";

export interface Listener {
  /** Makes the socket again if it has been removed, as cleaners of `/tmp` do. Open connections carry on. */
  restore(makeFolder: () => void): Promise<void>;
  close(): void;
}

/** Only the holder of the lock may call this: it takes the place of any socket that is there. */
export async function listen(app: Hono, socketPath: string): Promise<Listener> {
  const server = createAdaptorServer({ fetch: app.fetch, hostname: "shepherd" }) as Server;
  server.maxConnections = MAX_CONNECTIONS;
  const bind = async () => {
    rmSync(socketPath, { force: true });
    await once(server.listen(socketPath), "listening");
    chmodSync(socketPath, 0o600);
  };
  await bind();
  let isClosed = false;
  return {
    async restore(makeFolder) {
      if (isClosed || lstatSync(socketPath, { throwIfNoEntry: false })?.isSocket()) return;
      server.close();
      makeFolder();
      await bind();
    },
    close() {
      isClosed = true;
      server.close();
      server.closeAllConnections();
    },
  };
}
