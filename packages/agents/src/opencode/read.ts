import type { AgentLogs } from "../agent-logs.ts";
import type { LogLocation } from "../model.ts";
import { readDocument } from "../shared/tail/document.ts";
import { inspect } from "../shared/tail/files.ts";
import { DatabaseStore, listSessions } from "./database-store.ts";
import { asExport, ExportStore } from "./export-store.ts";
import { previewSession } from "./preview.ts";
import { OpenCodeReader } from "./reader.ts";
import type { Store } from "./store.ts";
import { TreeStore } from "./tree-store.ts";

function storeAt({ path, sessionId, layout }: LogLocation): Store {
  // Only a file that someone names, whose layout has been looked at, can be an export.
  const file = layout === "document" ? inspect(path) : undefined;
  const exported = file && asExport(readDocument(file));
  if (exported) return new ExportStore(path, exported);
  const isTree = layout ? layout === "document" : path.endsWith(".json");
  return isTree ? new TreeStore(path, sessionId) : new DatabaseStore(path, sessionId ?? "");
}

export const logs: AgentLogs = {
  open: (location, checkpoint) => new OpenCodeReader(storeAt(location), checkpoint),
  preview: (location) => previewSession(storeAt(location)),
  listSessions,
};
