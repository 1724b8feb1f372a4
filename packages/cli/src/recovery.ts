// The entry of dist/recovery.cjs: what a command needs only when the daemon is absent or slow.
export { startDaemon } from "@shepherd/client/lifecycle/start";
export { awaitWithProgress } from "./progress.ts";
