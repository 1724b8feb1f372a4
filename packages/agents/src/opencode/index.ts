import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore } from "../shared/homes.ts";
import { isObject } from "../shared/json.ts";
import { homes } from "./homes.ts";

export const opencode: AgentDescriptor = {
  kind: "opencode",
  label: "OpenCode",
  program: /(^|\/)\.?opencode2?(\.exe)?$/,
  homes,
  capabilities: { sharedDatabase: true },
  integration: "only OpenCode 1 can use it, to tell apart sessions with the same title",
  recognise(record) {
    const isSessionFile = "projectID" in record && "directory" in record;
    const isExport =
      isObject(record.info) &&
      typeof record.info.id === "string" &&
      record.info.id.startsWith("ses") &&
      Array.isArray(record.messages);
    return isSessionFile || isExport ? "document" : null;
  },
  logIdentity: ({ path, sessionId }) => (path.endsWith(".json") ? path : `${path}#${sessionId}`),
  resume: ({ path, sessionId }) => ({
    command: ["opencode", "--session", sessionId],
    account: folderBefore(path, /\/opencode\/(storage\/session\/[^/]+\/)?[^/]+$/),
    env: /\.json$|\/opencode\/opencode\.db$/.test(path) ? undefined : { OPENCODE_DB: path },
  }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
  launch: async () => (await import("./launch.ts")).launch,
};
