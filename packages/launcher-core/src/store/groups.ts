import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ifPresent, makeFolder, namesIn } from "@shepherd/system/files";
import { watchFolder } from "@shepherd/system/folder-watcher";
import { Main, type Member } from "../records/run.ts";
import { readJsonOrSkip } from "./json.ts";

export const launcherFolder = (home: string) => join(home, "launcher");
export const groupFolder = (home: string, group: string) => join(launcherFolder(home), "groups", group);
export const lockFolder = (home: string, name: string) => join(launcherFolder(home), "locks", name);
export const flowsFolder = (home: string) => join(launcherFolder(home), "flows");
/** Taken while a run is created, so that calls made at once cannot share a name or a worktree, or pass the cap. */
export const admissionLock = (home: string) => lockFolder(home, "admission");
export const groupsLock = (home: string) => lockFolder(home, "groups");
export const allGroups = (home: string) => namesIn(join(launcherFolder(home), "groups"));
export const mainFile = (home: string, group: string) => join(groupFolder(home, group), "main.json");
export const readMain = (home: string, group: string) => readJsonOrSkip(mainFile(home, group), Main);

/** Wakes everyone who watches the group's folder, so that none of them has to watch each run. */
export function notifyGroup(home: string, group: string): void {
  ifPresent(() => writeFileSync(join(groupFolder(home, group), "changed"), ".", { mode: 0o600 }));
}

/** While any lock in this folder is taken, the member's run does not finish, because work that it started goes on. */
export const keepOpenFolder = (home: string, { group, key }: Pick<Member, "group" | "key">) =>
  join(groupFolder(home, group), "holds", key);

/** Calls back when something in the folder changes, and makes the folder first, since a missing one cannot be watched. */
export function watchOwnFolder(folder: string, onChange: () => void): () => void {
  makeFolder(folder);
  return watchFolder(folder, onChange);
}
