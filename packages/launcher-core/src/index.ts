// What the launcher can do. With `settings.ts` and `storage.ts`, this is all that other packages may import.

// Who is calling.
export { type Context, openContext, openContextAnywhere } from "./actions/context.ts";

// run, send, wait, list, show and stop.
export { findRun, listRuns } from "./actions/find.ts";
export { parseRequest, readTextFile } from "./actions/input.ts";
export { listPeers, readLastAnswer } from "./actions/peers.ts";
export { planRun } from "./actions/plan.ts";
export { send } from "./actions/send.ts";
export { startRun } from "./actions/start.ts";
export { stopRun } from "./actions/stop.ts";
export { markDelivered, runsToAwait, type WaitOptions, waitForRuns } from "./actions/wait.ts";
export { refreshGroup, watchGroup, watchUntil } from "./actions/watch.ts";
export { listWorktrees, removeWorktrees, type WorktreeEntry } from "./actions/worktrees.ts";

// Runs, and what can be said of them.
export { runningDaemon } from "./clients/daemon.ts";
export {
  Attention,
  durationOf,
  hasEnded,
  Member,
  type Notice,
  needsAttention,
  type Run,
  RunState,
  RunUsage,
  Worktree,
} from "./records/run.ts";
export { describeRun, gistOf, worktreeLines } from "./rules/describe.ts";
export { freeName, isLive, isMain } from "./rules/groups.ts";
export { formatPage, pageOf } from "./rules/pages.ts";
export { formatUsage, totalUsage } from "./rules/usage.ts";
export { handoverOf } from "./runs/handover.ts";
export { escapeMentions } from "./runs/mentions.ts";
export { onlyReads } from "./runs/writers.ts";
export { readGroup, readResult, readRun } from "./store/runs.ts";
