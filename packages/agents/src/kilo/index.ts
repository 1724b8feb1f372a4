import type { AgentDescriptor } from "../descriptor.ts";
import { storageOf } from "../opencode/homes.ts";
import { KILO } from "./product.ts";

export const kilo: AgentDescriptor = {
  ...storageOf(KILO),
  label: "Kilo",
  forkOf: "opencode",
  program: /(^|\/)\.?kilo(code)?$/,
  // Its exports are OpenCode's, and say nothing of who wrote them.
  recognise: () => null,
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
};
