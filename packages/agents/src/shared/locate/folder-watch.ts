import { readdirSync, type Stats, statSync } from "node:fs";
import { attempt } from "@shepherd/base/attempt";
import { watchFolder } from "@shepherd/system/folder-watcher";

export function statOrNull(path: string): Stats | null {
  return attempt(() => statSync(path, { throwIfNoEntry: false })) ?? null;
}

/**
 * Knows when each file of a folder last changed, for one watch however many there are. Resuming an old log changes
 * nothing about its folder, so without the watch every old log would have to be looked at again and again.
 */
export class FolderWatch {
  readonly #path: string;
  readonly #changedAt = new Map<string, number>();
  readonly #touched = new Set<string>();
  #stopWatching: (() => void) | undefined;
  #isWatched = false;
  #folder: Stats | null = null;
  /** Files that last changed before this are left out; infinite until the folder is listed. */
  #listedSince = Number.POSITIVE_INFINITY;

  constructor(path: string) {
    this.#path = path;
  }

  get hasChanges(): boolean {
    return this.#touched.size > 0;
  }

  /** Names of the files changed since then. Without `includeOld`, only changes seen while watching are certain. */
  changedSince(since: number, includeOld: boolean, folder: Stats | null): string[] {
    const before = this.#folder;
    this.#folder = folder;
    if (folder?.ino !== before?.ino || folder?.birthtimeMs !== before?.birthtimeMs) this.#restart();
    if (!folder) return [];
    // Where the folder cannot be watched, a new file shows only in the folder's own time.
    const isMissed = !this.#isWatched && folder.mtimeMs !== before?.mtimeMs;
    const isNew = !before && folder.birthtimeMs >= since;
    if (isNew || (includeOld && (isMissed || since < this.#listedSince))) this.#list(since);
    for (const name of this.#touched) this.#note(name, 0);
    this.#touched.clear();
    const names: string[] = [];
    for (const [name, at] of this.#changedAt) if (at >= since) names.push(name);
    return names;
  }

  close(): void {
    this.#stopWatching?.();
    this.#isWatched = false;
  }

  #restart(): void {
    this.close();
    this.#changedAt.clear();
    this.#listedSince = Number.POSITIVE_INFINITY;
    if (!this.#folder) return;
    this.#isWatched = true;
    this.#stopWatching = watchFolder(
      this.#path,
      (name) => name && this.#touched.add(name),
      () => this.close(),
    );
  }

  #list(since: number): void {
    this.#listedSince = Math.min(since, this.#listedSince);
    for (const name of attempt(() => readdirSync(this.#path)) ?? []) this.#note(name, this.#listedSince);
  }

  #note(name: string, since: number): void {
    const file = statOrNull(`${this.#path}/${name}`);
    if (file?.isFile() && file.mtimeMs >= since) this.#changedAt.set(name, file.mtimeMs);
    else this.#changedAt.delete(name);
  }
}
