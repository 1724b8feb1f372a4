// Checks what a caller gives for a run, a message or a flow.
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

export function assertSize(bytes: number): void {
  if (bytes > MAX_TEXT_BYTES)
    throw usageError("The text is over 4 MiB. Leave the bulk in a file, and name that file in the task.");
}

export function assertText(text: string): void {
  assertSize(Buffer.byteLength(text));
  if (plainText(text).trim() === "") throw usageError("The text is empty. Say what the agent should do.");
}
