import { expandTilde } from "@shepherd/base/paths";
import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore, homesAt } from "../shared/homes.ts";
import { isObject } from "../shared/json.ts";

const homes = homesAt("PI_CODING_AGENT_DIR", ".pi/agent", ["PI_CODING_AGENT_SESSION_DIR"]);

export const pi: AgentDescriptor = {
  kind: "pi",
  label: "Pi",
  program: /(^|\/)pi(-rpc)?$|\/(pi-)?coding-agent\/dist\/.*cli\.js$/,
  homes: {
    ...homes,
    rootOf(env) {
      const root = homes.rootOf(env);
      return root && expandTilde(root, env.HOME);
    },
  },
  capabilities: { worksUnseen: true, hasExtension: true },
  integration: "without it Herdr may never show Pi as working",
  recognise({ type, cwd, message }) {
    const isHeader = type === "session" && cwd !== undefined;
    const isMessage =
      type === "message" && isObject(message) && (message.role === "toolResult" || "stopReason" in message);
    return isHeader || isMessage ? "lines" : null;
  },
  // Pi would look for an id in its usual folder alone, and a log can be anywhere.
  resume: ({ path }) => ({
    command: ["pi", "--session", path],
    account: folderBefore(path, /\/sessions\/--[^/]*--\/[^/]+$/),
  }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
  launch: async () => (await import("./launch.ts")).launch,
};
