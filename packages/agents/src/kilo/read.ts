import type { AgentLogs } from "../agent-logs.ts";
import { listSessions } from "../opencode/database-source.ts";
import { logsOf } from "../opencode/read.ts";
import { KILO } from "./product.ts";

export const logs: AgentLogs = {
  ...logsOf(KILO),
  listSessions: (path) => listSessions(path, (tables) => tables.has("kilo_board") || /\/kilo[^/]*\.db$/.test(path)),
};
