import type { AgentDescriptor } from "../descriptor.ts";
import { folderBefore, homesAt } from "../shared/homes.ts";
import { isClaudeRecord } from "./record-types.ts";

export const claude: AgentDescriptor = {
  kind: "claude",
  label: "Claude",
  program: /(^|\/)claude(-code)?(\.exe)?$|\/claude-code\/cli\.js$|\/claude\/versions\/[^/]+$/,
  homes: homesAt("CLAUDE_CONFIG_DIR", ".claude", ["CLAUDE_CODE_PROJECT_DIR_NAME"]),
  capabilities: {},
  integration: "only older releases of Claude Code need it",
  recognise: (record) => (isClaudeRecord(record) ? "lines" : null),
  resume: ({ path, sessionId }) => ({
    command: ["claude", "--resume", sessionId],
    account: folderBefore(path, /\/projects\/[^/]+\/[^/]+$/),
  }),
  read: async () => (await import("./read.ts")).logs,
  discover: async () => (await import("./discover.ts")).discovery,
  identify: async () => (await import("./locate.ts")).locator,
  launch: async () => (await import("./launch.ts")).launch,
};
