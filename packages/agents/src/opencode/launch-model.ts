import * as z from "zod";
import type { ModelChoice } from "../shared/launch/launch.ts";

const BUSY_TIMEOUT_MS = 1000;
const Model = z.object({ id: z.string(), providerID: z.string(), variant: z.string().optional() });

/** A session's model. Only version 2 can be started with a variant, which is OpenCode's thinking level. */
export function modelInUse({ log, sessionId }: { log: string; sessionId: string }): ModelChoice | undefined {
  // Node 22 would print on the caller's terminal that this module is experimental.
  process.removeAllListeners("warning");
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const database = new DatabaseSync(log, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    for (const table of ["session_v2", "session"]) {
      if (!database.prepare("SELECT 1 FROM sqlite_master WHERE name = ?").get(table)) continue;
      const row = database.prepare(`SELECT * FROM ${table} WHERE id = ?`).get(sessionId);
      const model = Model.safeParse(JSON.parse(String(row?.model ?? null))).data;
      if (!model) continue;
      const hasVariant = table === "session_v2" && model.variant && model.variant !== "default";
      return { model: `${model.providerID}/${model.id}${hasVariant ? `#${model.variant}` : ""}` };
    }
    return undefined;
  } finally {
    database.close();
  }
}
