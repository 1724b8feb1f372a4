// The part of `index.ts` that only looks at runs. It loads no settings, which keeps `list` and `show` quick.
export { type Context, openContext } from "./actions/context.ts";
export { findRun, listRuns } from "./actions/find.ts";
export { listPeers, readLastAnswer } from "./actions/peers.ts";
export { refreshGroup, watchGroup, watchUntil } from "./actions/watch.ts";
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
export { describeRun, worktreeLines } from "./rules/describe.ts";
export { freeName, isLive, isMain } from "./rules/groups.ts";
export { formatUsage, totalUsage } from "./rules/usage.ts";
export { readGroup, readResult, readRun } from "./store/runs.ts";
