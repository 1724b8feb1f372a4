import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore, homesAt } from "../shared/homes.ts";

export const grok: AgentDescriptor = {
  kind: "grok",
  label: "Grok",
  program: /(^|\/)grok(-[\d.]+)?$/,
  homes: homesAt("GROK_HOME", ".grok"),
  capabilities: {},
  recognise: ({ method, timestamp }) =>
    timestamp && (method === "session/update" || method === "_x.ai/session/update") ? "lines" : null,
  resume: ({ path, sessionId }) => ({
    command: ["grok", "--resume", sessionId],
    account: folderBefore(path, /\/sessions(\/[^/]+){3}$/),
  }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
};
