// For packages that keep files and processes of their own beside the launcher's.
export { LAUNCHER_BIN, spawnDetached } from "./install.ts";
export { retentionCutoff } from "./runs/prune.ts";
export { flowsFolder, keepOpenFolder, launcherFolder, notifyGroup } from "./store/groups.ts";
export { appendEvent, newId, readJson, readJsonOrSkip, readRequired } from "./store/json.ts";
export { Mailbox } from "./store/mailbox.ts";
