import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore, homesAt } from "../shared/homes.ts";
import { isObject } from "../shared/json.ts";

export const qwen: AgentDescriptor = {
  kind: "qwen",
  label: "Qwen Code",
  forkOf: "gemini",
  program: /(^|\/)qwen$|\/qwen-code\/cli(-entry)?\.js$/,
  homes: homesAt("QWEN_HOME", ".qwen", ["QWEN_RUNTIME_DIR"]),
  capabilities: {},
  recognise({ uuid, message, systemPayload }) {
    return uuid && ((isObject(message) && "parts" in message) || systemPayload) ? "lines" : null;
  },
  logIdentity: ({ path }) => path.replace("/chats/archive/", "/chats/"),
  resume({ path, sessionId }) {
    const command = ["qwen", "--resume", sessionId];
    const root = folderBefore(path, /\/projects\/[^/]+\/chats\//);
    // A folder of another name may hold only logs, and taking it for an account would lose the login.
    return root && !/\/\.qwen[^/]*$/.test(root)
      ? { command, env: { QWEN_RUNTIME_DIR: root } }
      : { command, account: root };
  },
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
};
