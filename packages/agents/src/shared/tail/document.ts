import { type JsonObject, parseObject } from "../reduce/fields.ts";
import { type FileFacts, readRange, unreadable } from "./files.ts";

const MAX_DOCUMENT_BYTES = 256 * 1024 * 1024;

/** The JSON object that is a file's whole content, or undefined if it is none. */
export function readDocument({ path, size }: FileFacts): JsonObject | undefined {
  if (size > MAX_DOCUMENT_BYTES) {
    throw unreadable(path, new Error(`it is one JSON document of more than ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB`));
  }
  return parseObject(readRange(path, 0, size).toString());
}
