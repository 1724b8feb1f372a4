// What the launcher can do. With `settings.ts` and `storage.ts`, this is all that other packages may import.

export { assertSize, parseRequest } from "./actions/input.ts";
export { planRun } from "./actions/plan.ts";
export { send } from "./actions/send.ts";
export { startRun } from "./actions/start.ts";
export { stopRun } from "./actions/stop.ts";
export { markDelivered, runsToAwait, type WaitOptions, waitForRuns } from "./actions/wait.ts";
export { listWorktrees, removeWorktrees, type WorktreeEntry } from "./actions/worktrees.ts";
export { runningDaemon } from "./clients/daemon.ts";
export * from "./reading.ts";
export { handoverOf } from "./runs/handover.ts";
export { escapeMentions } from "./runs/mentions.ts";
export { onlyReads } from "./runs/writers.ts";
