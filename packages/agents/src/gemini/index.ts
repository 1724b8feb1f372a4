import { join } from "node:path";
import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore } from "../shared/homes.ts";

export const gemini: AgentDescriptor = {
  kind: "gemini",
  label: "Gemini",
  program: /(^|\/)gemini(\.m?js)?$|\/gemini-cli\/dist\/index\.js$/,
  homes: {
    variable: "GEMINI_CLI_HOME",
    defaultFolder: "",
    otherVariables: ["SANDBOX"],
    rootOf(env) {
      const home = env.GEMINI_CLI_HOME || env.HOME;
      // Gemini sets SANDBOX for the process that it relaunches, and macOS's sandbox lets that write only under `.cache`.
      return home ? join(home, env.SANDBOX === "sandbox-exec" ? ".cache" : "", ".gemini") : null;
    },
  },
  capabilities: { titles: { working: /^[✦⏲✋] /, resting: /^◇ +Ready/ } },
  recognise(record) {
    if (!("projectHash" in record || "$set" in record || record.type === "gemini")) return null;
    // Older releases save one document, which may have lost its line breaks.
    return Array.isArray(record.messages) ? "document" : "lines";
  },
  resume: ({ path, sessionId }) => ({
    command: ["gemini", "--resume", sessionId],
    account: folderBefore(path, /(\/\.cache)?\/\.gemini\/tmp\/[^/]+\/chats\/[^/]+$/),
  }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
  launch: async () => (await import("./launch.ts")).launch,
};
