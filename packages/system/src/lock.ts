// A lock is a folder of numbered symbolic links, each naming a process. The highest link holds it, and taking it means
// making the next one. That is atomic, so of two processes that find the same dead holder only one can replace it.
import { readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { monotonicNow } from "@shepherd/base/clock";
import { codeOf, ShepherdError } from "@shepherd/base/errors";
import { ifPresent, makeFolder, namesIn } from "./files.ts";
import { isAlive, type ProcessRef, processRef } from "./processes/index.ts";

const WAIT_LIMIT_MS = 180_000;
const RETRY_MS = 25;

export interface Lock {
  /** A process that exits without calling this releases the lock too. */
  release(): void;
  /** False once its folder has been removed, after which it keeps nobody out. */
  isHeld(): boolean;
}

const highestLink = (folder: string) => Math.max(0, ...namesIn(folder).map(Number).filter(Number.isInteger));
const targetOf = (folder: string, link: number) => ifPresent(() => readlinkSync(join(folder, String(link))));

function liveHolder(folder: string, link: number): ProcessRef | null {
  const [pid, start = ""] = targetOf(folder, link)?.split("@") ?? [];
  const holder = { pid: Number(pid), start };
  return isAlive(holder) ? holder : null;
}

/** The live process that holds the lock. */
export function holderOf(folder: string): ProcessRef | null {
  return liveHolder(folder, highestLink(folder));
}

function replaceLink(folder: string, link: number, target: string): boolean {
  try {
    symlinkSync(target, join(folder, String(link + 1)));
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
  rmSync(join(folder, String(link)), { force: true });
  // A slow process can make a link again that was already removed, in which case a higher one exists.
  return highestLink(folder) === link + 1;
}

/** Undefined while a live process holds it. */
export function tryLock(folder: string): Lock | undefined {
  makeFolder(folder);
  const link = highestLink(folder);
  if (liveHolder(folder, link)) return undefined;
  const self = `${process.pid}@${processRef(process.pid)?.start}`;
  if (!replaceLink(folder, link, self)) return undefined;
  return {
    release: () => void replaceLink(folder, link + 1, "free"),
    isHeld: () => targetOf(folder, link + 1) === self,
  };
}

export async function withLock<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  for (const deadline = monotonicNow() + WAIT_LIMIT_MS; monotonicNow() < deadline; await sleep(RETRY_MS)) {
    const lock = tryLock(folder);
    if (!lock) continue;
    try {
      return await work();
    } finally {
      lock.release();
    }
  }
  throw new ShepherdError(
    "locked",
    `Process ${holderOf(folder)?.pid} has held ${folder} for minutes. End it and retry.`,
  );
}
