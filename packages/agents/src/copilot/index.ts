import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore, homesAt } from "../shared/homes.ts";

export const copilot: AgentDescriptor = {
  kind: "copilot",
  label: "Copilot",
  program: /(^|\/)copilot$|\/@github\/copilot\/(npm-loader|index)\.js$/,
  homes: homesAt("COPILOT_HOME", ".copilot"),
  // Herdr takes it for idle until the first words of a turn arrive.
  capabilities: { worksUnseen: true, erasesTurns: true },
  recognise: ({ type }) => (type === "session.start" || type === "assistant.turn_start" ? "lines" : null),
  resume: ({ path, sessionId }) => ({
    command: ["copilot", `--resume=${sessionId}`],
    account: folderBefore(path, /\/session-state\/[^/]+\/[^/]+$/),
  }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
};
