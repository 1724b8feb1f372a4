// A lock is a folder of numbered links, each naming a process. The highest holds it, and taking it means making the
// next: that is atomic, so two processes that find the same dead holder cannot both succeed it.
import { readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, ShepherdError } from "@shepherd/base/errors";
import { isAlive, processRef } from "../install.ts";
import type { ProcessRef } from "../records/run.ts";
import { ifPresent, makeFolder, namesIn } from "./files.ts";

const PATIENCE_MS = 180_000;

const highest = (folder: string) => Math.max(0, ...namesIn(folder).map(Number).filter(Number.isInteger));

function holderAt(folder: string, number: number): ProcessRef | null {
  const [pid, start = ""] = ifPresent(() => readlinkSync(join(folder, String(number))))?.split("@") ?? [];
  const holder = { pid: Number(pid), start };
  return isAlive(holder) ? holder : null;
}

/** The live process that holds the lock. */
export function holderOf(folder: string): ProcessRef | null {
  return holderAt(folder, highest(folder));
}

function succeed(folder: string, number: number, holder: string): boolean {
  try {
    symlinkSync(holder, join(folder, String(number + 1)));
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
  rmSync(join(folder, String(number)), { force: true });
  // A slow contender can remake a link that was already cleared away.
  return highest(folder) === number + 1;
}

/** Returns the function that releases it, or undefined while a live process holds it. Exiting releases it too. */
export function tryLock(folder: string): (() => void) | undefined {
  makeFolder(folder);
  const number = highest(folder);
  const self = `${process.pid}@${processRef(process.pid)?.start}`;
  if (holderAt(folder, number) || !succeed(folder, number, self)) return undefined;
  return () => void succeed(folder, number + 1, "free");
}

export async function withLock<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(25)) {
    const release = tryLock(folder);
    if (!release) continue;
    try {
      return await work();
    } finally {
      release();
    }
  }
  throw new ShepherdError(
    "locked",
    `Process ${holderOf(folder)?.pid} has held ${folder} for minutes. End it and retry.`,
  );
}
