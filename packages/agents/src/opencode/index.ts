import type { AgentDescriptor } from "../descriptor.ts";
import { isObject } from "../shared/json.ts";
import { OPENCODE, storageOf } from "./homes.ts";

export const opencode: AgentDescriptor = {
  ...storageOf(OPENCODE),
  label: "OpenCode",
  program: /(^|\/)\.?opencode2?(\.exe)?$/,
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
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
  launch: async () => (await import("./launch.ts")).launch,
};
