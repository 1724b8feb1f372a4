import { type Stats, statSync } from "node:fs";

const QUIETLY = { throwIfNoEntry: false };

/** Undefined if nothing is there. */
function statOf(path: string): Stats | Error | undefined {
  try {
    return statSync(path, QUIETLY);
  } catch (error) {
    return error as Error;
  }
}

/** What `stat` last said of a path, which need not exist. */
export class Footprint {
  readonly path: string;
  /** Names the one conversation that it belongs to, by the agent's own id where the path has that. */
  readonly owner: string | undefined;
  type: "file" | "folder" | "other" | "missing" = "missing";
  /** Why it could not be looked at, when that leaves open whether it exists. */
  error: Error | undefined;
  inode = 0;
  size = 0;
  modifiedAt = 0;
  changedAt = 0;

  constructor(path: string, owner?: string) {
    this.path = path;
    this.owner = owner;
    this.update();
  }

  /** Differs whenever a file's content may. */
  get stamp(): string {
    return `${this.inode}:${this.size}:${this.changedAt}`;
  }

  /** Looks again, and returns whether it has changed. */
  update(): boolean {
    const found = statOf(this.path);
    const error = found instanceof Error ? found : undefined;
    const stats = found instanceof Error ? undefined : found;
    const isSame =
      (stats?.ctimeMs ?? 0) === this.changedAt && (stats?.size ?? 0) === this.size && (stats?.ino ?? 0) === this.inode;
    if (isSame && !error && !this.error) return false;
    this.type = !stats ? "missing" : stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other";
    this.error = error;
    this.inode = stats?.ino ?? 0;
    this.size = stats?.size ?? 0;
    this.modifiedAt = stats?.mtimeMs ?? 0;
    this.changedAt = stats?.ctimeMs ?? 0;
    return true;
  }
}
