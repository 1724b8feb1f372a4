// The launcher's stored files are JSON with a `version`. One that is newer or damaged is refused, never replaced.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { readIfPresent } from "@shepherd/system/files";
import { $ZodError, type $ZodType, parse, prettifyError } from "zod/v4/core";

/** Ids that are made later sort later. */
export function newId(prefix: string): string {
  return `${prefix}-${Date.now().toString(36)}${crypto.randomUUID().slice(0, 4)}`;
}

export function appendEvent(folder: string, event: object): void {
  appendFileSync(join(folder, "events.jsonl"), `${JSON.stringify({ version: 1, ...event })}\n`, { mode: 0o600 });
}

export function refuseNewer(path: string, value: unknown, newest = 1): void {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version !== "number" || version <= newest) return;
  throw new ShepherdError("newer_format", `${path} is in format ${version}. Upgrade shepherd-launcher to read it.`);
}

/** Undefined if there is no such file. */
export function readJson<T>(path: string, schema: $ZodType<T>, newest = 1): T | undefined {
  const text = readIfPresent(path);
  if (text === undefined) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    refuseNewer(path, value, newest);
    // A command reads too few records to repay compiling their schemas.
    return parse(schema, value, { jitless: true });
  } catch (error) {
    if (error instanceof ShepherdError) throw error;
    const cause = error instanceof $ZodError ? prettifyError(error) : messageOf(error);
    throw new ShepherdError("damaged_file", `${path} is damaged. Repair or remove it.\n${cause}`);
  }
}

/** For lists, where one damaged or newer record must not hide the others. */
export function readJsonOrSkip<T>(path: string, schema: $ZodType<T>): T | undefined {
  try {
    return readJson(path, schema);
  } catch (error) {
    if (error instanceof ShepherdError) return undefined;
    throw error;
  }
}

/** For a file of a run or a flow, which someone may have deleted. */
export function readRequired<T>(path: string, schema: $ZodType<T>, of: "run" | "flow"): T {
  const value = readJson(path, schema);
  if (value === undefined) throw new ShepherdError(`${of}_not_found`, `${path} is gone. Start the ${of} again.`);
  return value;
}
