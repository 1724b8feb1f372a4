import type { AgentLogs } from "../agent-logs.ts";
import type { LogLocation } from "../model.ts";
import { readDocument } from "../shared/tail/document.ts";
import { inspect } from "../shared/tail/files.ts";
import { DatabaseSource, listSessions } from "./database-source.ts";
import { sessionsIn } from "./discover.ts";
import { asExport, ExportSource } from "./export-source.ts";
import { OPENCODE } from "./homes.ts";
import { previewSession } from "./preview.ts";
import type { Product } from "./product.ts";
import { OpenCodeReader } from "./reader.ts";
import type { SessionSource } from "./source.ts";
import { TreeSource } from "./tree-source.ts";

function sourceAt({ path, sessionId, layout }: LogLocation): SessionSource {
  // Only a file that someone names, whose layout has been looked at, can be an export.
  const file = layout === "document" ? inspect(path) : undefined;
  const exported = file && asExport(readDocument(file));
  if (exported) return new ExportSource(path, exported);
  const isTree = layout ? layout === "document" : path.endsWith(".json");
  return isTree ? new TreeSource(path, sessionId) : new DatabaseSource(path, sessionId ?? "");
}

export const logsOf = ({ closingTool }: Product): AgentLogs => ({
  open: (location, checkpoint) => new OpenCodeReader(sourceAt(location), checkpoint, closingTool),
  preview: (location) => previewSession(sourceAt(location), closingTool),
  listSessions,
  async subagentLogs({ kind, path, sessionId, layout }) {
    const isDatabase = layout ? layout === "database" : !path.endsWith(".json");
    const children = isDatabase && sessionId ? await sessionsIn(kind, path, sessionId) : [];
    return children.map(({ location, version }) => ({ location, stamp: version?.stamp ?? "" }));
  },
});

export const logs = logsOf(OPENCODE);
