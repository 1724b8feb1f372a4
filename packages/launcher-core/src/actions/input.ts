// Reads and checks what a caller gives for a run, a message or a flow.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { plainText } from "@shepherd/base/text";
import type * as z from "zod";
import { usageError } from "../rules/errors.ts";
import { describeIssue } from "../settings/yaml.ts";

const MAX_TEXT_BYTES = 4 * 1024 * 1024;

export function parseRequest<T>(schema: z.ZodType<T>, request: unknown): T {
  const parsed = schema.safeParse(request);
  if (parsed.success) return parsed.data;
  throw usageError(parsed.error.issues.map(describeIssue).join("\n"));
}

const tooLong = () => usageError("The text is over 4 MiB. Leave the bulk in a file, and name that file in the task.");

export function assertText(text: string): void {
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw tooLong();
  if (plainText(text).trim() === "") throw usageError("The text is empty. Say what the agent should do.");
}

/** The text of a task's file, or for `-` of standard input. */
export function readTextFile(cwd: string, file: string): string {
  const path = file === "-" ? 0 : resolve(cwd, file);
  try {
    if (path !== 0 && statSync(path).size > MAX_TEXT_BYTES) throw tooLong();
    return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
  } catch (error) {
    throw usageError(`Could not read ${file}: ${messageOf(error)}`);
  }
}
