import { type FSWatcher, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, namesIn } from "./files.ts";

export const launcherFolder = (home: string) => join(home, "launcher");
export const groupFolder = (home: string, group: string) => join(launcherFolder(home), "groups", group);
export const lockFolder = (home: string, name: string) => join(launcherFolder(home), "locks", name);
export const allGroups = (home: string) => namesIn(join(launcherFolder(home), "groups"));

/** Cues everyone who watches the group, so that none of them has to watch each run. */
export function announce(folder: string): void {
  writeFileSync(join(folder, "changed"), ".", { flag: "w", mode: 0o600 });
}

/** Calls back when something in `folder` changes. A watcher only makes things quick: keep a timer beside it. */
export function watchFolder(folder: string, onChange: () => void): () => void {
  let watcher: FSWatcher | undefined;
  makeFolder(folder);
  try {
    watcher = watch(folder, { persistent: false }, onChange).on("error", () => {});
  } catch {
    // The system is out of watches.
  }
  return () => watcher?.close();
}
