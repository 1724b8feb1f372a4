// The entry of dist/commands.cjs: everything small that the quick commands can do without.
import type { Handlers } from "../command-table.ts";
import { completionHandlers } from "./completion.ts";
import { daemonStatus } from "./daemon-status.ts";
import { demo } from "./demo.ts";
import { help } from "./help.ts";
import { historyHandlers } from "./history.ts";
import { notify } from "./notify.ts";
import { sidebar } from "./sidebar.ts";
import { wait } from "./wait.ts";
import { watch } from "./watch.ts";

export const handlers: Handlers = {
  "daemon status": daemonStatus,
  ...historyHandlers,
  help,
  ...completionHandlers,
  demo,
  "agent wait": wait,
  watch,
  sidebar,
  notify,
};
