import { dirname } from "node:path";
import type { AgentDescriptor } from "../descriptor.ts";
import { homesAt } from "../shared/homes.ts";

export const hermes: AgentDescriptor = {
  kind: "hermes",
  label: "Hermes",
  program: /(^|\/)hermes$/,
  homes: homesAt("HERMES_HOME", ".hermes"),
  capabilities: { sharedDatabase: true },
  integration: "without it only the screen tells two in one folder apart",
  recognise: () => null,
  logIdentity: ({ path, sessionId }) => `${path}#${sessionId}`,
  resume: ({ path, sessionId }) => ({ command: ["hermes", "--resume", sessionId], account: dirname(path) }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
};
