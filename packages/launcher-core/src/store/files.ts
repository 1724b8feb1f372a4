import { randomBytes } from "node:crypto";
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import * as z from "zod";

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** A reader sees the old text or the new, never a part. */
export function writeAtomic(path: string, text: string, mode = 0o600): void {
  makeFolder(dirname(path));
  const aside = `${path}.${randomBytes(4).toString("hex")}.tmp`;
  try {
    writeFileSync(aside, text, { mode });
    renameSync(aside, path);
  } finally {
    rmSync(aside, { force: true });
  }
}

export function writeJson(path: string, value: unknown): void {
  writeAtomic(path, `${JSON.stringify(value, null, 2)}\n`);
}

export function appendEvent(path: string, event: object): void {
  appendFileSync(path, `${JSON.stringify(event)}\n`, { mode: 0o600 });
}

/** Undefined when the file or folder that `read` wants is not there. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function namesIn(folder: string, suffix = ""): string[] {
  return (ifPresent(() => readdirSync(folder)) ?? []).filter((name) => name.endsWith(suffix)).sort();
}

export function refuseNewer(path: string, value: unknown, newest = 1): void {
  const version = z.object({ version: z.number() }).safeParse(value).data?.version ?? 1;
  if (version <= newest) return;
  throw new ShepherdError("newer_format", `${path} is in format ${version}. Upgrade shepherd-launcher to read it.`);
}

export function readJson<T>(path: string, schema: z.ZodType<T>, newest = 1): T | undefined {
  const text = ifPresent(() => readFileSync(path, "utf8"));
  if (text === undefined) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    refuseNewer(path, value, newest);
    return schema.parse(value);
  } catch (error) {
    if (error instanceof ShepherdError) throw error;
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new ShepherdError("damaged_file", `${path} is damaged. Repair or remove it.\n${cause}`);
  }
}

/** For lists, where one damaged or newer record must not hide the others. */
export function readJsonIfSound<T>(path: string, schema: z.ZodType<T>): T | undefined {
  try {
    return readJson(path, schema);
  } catch (error) {
    if (error instanceof ShepherdError) return undefined;
    throw error;
  }
}

/** Ids made later sort later. */
export function newId(prefix: string): string {
  return `${prefix}-${Date.now().toString(36)}${randomBytes(2).toString("hex")}`;
}

export function isFolder(path: string): boolean {
  return ifPresent(() => statSync(path))?.isDirectory() ?? false;
}

/** With its links followed, or as it is where nothing is there. */
export function realPath(path: string): string {
  return ifPresent(() => realpathSync(path)) ?? path;
}

/** For a file that the user keeps. It stays a link if it is one, as into their dotfiles, and keeps its mode. */
export function rewriteUserFile(path: string, text: string): void {
  const target = realPath(path);
  writeAtomic(target, text, statSync(target, { throwIfNoEntry: false })?.mode);
}
