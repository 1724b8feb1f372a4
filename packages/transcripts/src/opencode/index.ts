import type { AgentLogs } from "../agent-logs.ts";
import { DatabaseStore } from "./database-store.ts";
import { OpenCodeReader } from "./reader.ts";
import { TreeStore } from "./tree-store.ts";

export const openCodeLogs: AgentLogs = {
  open({ path, sessionId, layout }, checkpoint) {
    const isTree = layout ? layout === "document" : path.endsWith(".json");
    return new OpenCodeReader(
      isTree ? new TreeStore(path, sessionId) : new DatabaseStore(path, sessionId ?? ""),
      checkpoint,
    );
  },
  recognises: (record) => "projectID" in record && "directory" in record,
  identity: ({ path, sessionId }) => (path.endsWith(".json") ? path : `${path}#${sessionId}`),
};
