import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore, homesAt } from "../shared/homes.ts";

export const kimi: AgentDescriptor = {
  kind: "kimi",
  label: "Kimi",
  program: /(^|\/)kimi(-code)?$|\/kimi-code\/dist\/main\.mjs$/,
  homes: homesAt("KIMI_CODE_HOME", ".kimi-code"),
  capabilities: {},
  recognise: (record) =>
    (record.type === "metadata" && record.protocol_version && record.created_at) ||
    record.type === "context.append_loop_event"
      ? "lines"
      : null,
  resume: ({ path, sessionId }) => ({
    command: ["kimi", "--session", sessionId],
    account: folderBefore(path, /\/sessions(\/[^/]+){5}$/),
  }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
};
