import { closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";

export interface FileFacts {
  path: string;
  size: number;
  inode: number;
  modifiedAt: number;
  /** Differs whenever the content may. */
  stamp: string;
}

/** Undefined when nothing is there. Anything but a regular file is refused, since reading it could block for ever. */
export function inspect(path: string): FileFacts | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error(`it is ${stats.isDirectory() ? "a folder" : "not a regular file"}`);
    const { size, ino, mtimeMs, ctimeMs } = stats;
    return { path, size, inode: ino, modifiedAt: mtimeMs, stamp: `${ino}:${size}:${ctimeMs}` };
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return undefined;
    throw unreadable(path, error);
  }
}

/** Up to `length` bytes. The file is open only for this call; one that has gone reads as empty. */
export function readRange(path: string, position: number, length: number, into?: Buffer): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const buffer = into?.subarray(0, Math.max(length, 0)) ?? Buffer.allocUnsafe(Math.max(length, 0));
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return Buffer.alloc(0);
    throw unreadable(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function unreadable(path: string, cause: unknown): ShepherdError {
  if (cause instanceof ShepherdError) return cause;
  const reason = codeOf(cause) === "EACCES" ? "permission denied" : messageOf(cause);
  const message = `Cannot read the log ${path}: ${reason}. Check that it is the agent's own file and that you may read it.`;
  return new ShepherdError("log_unreadable", message, { cause });
}
