import { type Stats, statSync } from "node:fs";

/** A file system may round times this coarsely, so a second change within it can leave the time as it was. */
const TIME_GRAIN_MS = 2000;
const QUIETLY = { throwIfNoEntry: false };

/** What `stat` last said of a path, which need not exist. */
export class Footprint {
  readonly path: string;
  type: "file" | "folder" | "other" | "missing" = "missing";
  /** Why it could not be looked at, when that leaves open whether it exists. */
  error: unknown;
  inode = 0;
  size = 0;
  modifiedAt = 0;
  changedAt = 0;
  /** It changed so shortly before it was looked at that a further change might not show in its time. */
  isRecent = false;

  constructor(path: string) {
    this.path = path;
    this.update();
  }

  /** Differs whenever a file's content may. */
  get stamp(): string {
    return `${this.inode}:${this.size}:${this.changedAt}`;
  }

  /** Looks again, and returns whether it has changed. */
  update(): boolean {
    const hadError = this.error !== undefined;
    const stats = this.#stat();
    const { ino = 0, size = 0, mtimeMs = 0, ctimeMs = 0 } = stats ?? {};
    const isSame = ctimeMs === this.changedAt && size === this.size && ino === this.inode;
    if (this.isRecent || !isSame) this.isRecent = Math.abs(Date.now() - ctimeMs) < TIME_GRAIN_MS;
    if (isSame) return hadError !== (this.error !== undefined);
    this.type = !stats ? "missing" : stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other";
    Object.assign(this, { inode: ino, size, modifiedAt: mtimeMs, changedAt: ctimeMs });
    return true;
  }

  #stat(): Stats | undefined {
    this.error = undefined;
    try {
      return statSync(this.path, QUIETLY);
    } catch (error) {
      this.error = error;
      return undefined;
    }
  }
}
