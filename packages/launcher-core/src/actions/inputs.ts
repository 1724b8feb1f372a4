// Checks of what a caller gives, which runs, messages and flows share.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { plainText } from "@shepherd/base/text";
import type * as z from "zod";
import { describeIssue } from "../settings/yaml.ts";

const MAX_TEXT_BYTES = 4 * 1024 * 1024;

export const invalid = (message: string) => new ShepherdError("usage", message);

export function parseRequest<T>(schema: z.ZodType<T>, request: unknown): T {
  const parsed = schema.safeParse(request);
  if (parsed.success) return parsed.data;
  throw invalid(parsed.error.issues.map(describeIssue).join("\n"));
}

function tooLong(): ShepherdError {
  return invalid("The text is over 4 MiB. Leave the bulk in a file, and name that file in the task.");
}

export function checkText(text: string): string {
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw tooLong();
  if (plainText(text).trim() === "") throw invalid("The text is empty. Say what the agent should do.");
  return text;
}

/** `-` is standard input. */
export function readTextFile(cwd: string, file: string): string {
  const path = file === "-" ? 0 : resolve(cwd, file);
  try {
    if (path !== 0 && statSync(path).size > MAX_TEXT_BYTES) throw tooLong();
    return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
  } catch (error) {
    throw invalid(`Could not read ${file}: ${messageOf(error)}`);
  }
}
