import { statOf } from "./stat-job.ts";

/** What `stat` last said of a path, which need not exist. */
export class Footprint {
  readonly path: string;
  type: "file" | "folder" | "other" | "missing" = "missing";
  /** Why it could not be looked at, when that leaves open whether it exists. */
  error: Error | undefined;
  inode = 0;
  size = 0;
  modifiedAt = 0;
  changedAt = 0;

  constructor(path: string) {
    this.path = path;
    this.update();
  }

  /** Differs whenever a file's content may. */
  get stamp(): string {
    return `${this.inode}:${this.size}:${this.changedAt}`;
  }

  /** Whether another thread's look has found it as it was. */
  isStill(changedAt: number | undefined, size: number | undefined, inode: number | undefined): boolean {
    return changedAt === this.changedAt && size === this.size && inode === this.inode && !this.error;
  }

  /** Looks again, and returns whether it has changed. */
  update(): boolean {
    const found = statOf(this.path);
    const [stats, error] = found instanceof Error ? [undefined, found] : [found, undefined];
    if (!error && this.isStill(stats?.ctimeMs ?? 0, stats?.size ?? 0, stats?.ino ?? 0)) return false;
    this.type = !stats ? "missing" : stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other";
    this.error = error;
    this.inode = stats?.ino ?? 0;
    this.size = stats?.size ?? 0;
    this.modifiedAt = stats?.mtimeMs ?? 0;
    this.changedAt = stats?.ctimeMs ?? 0;
    return true;
  }
}
