// The entry of dist/recovery.mjs: what a command needs only when its arguments are wrong or the daemon is absent or slow.
export { usageError } from "@shepherd/base/commands/usage";
export { startDaemon } from "@shepherd/client/lifecycle/start";
export { awaitWithProgress } from "./progress.ts";
