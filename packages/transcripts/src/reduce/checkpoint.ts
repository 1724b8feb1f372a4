import { crc32 } from "node:zlib";

/** Raise this when shared code changes what any log reads as. Each agent's reader has a version of its own too. */
const SHARED_VERSION = 1;

export function saveCheckpoint(reader: string, value: unknown): string {
  const body = JSON.stringify(value);
  return `${labelOf(reader, body)}\n${body}`;
}

/** What this version of this reader saved, else undefined. The checksum vouches for the shape. */
export function loadCheckpoint<T>(reader: string, checkpoint: string | null): T | undefined {
  const [label, body = ""] = checkpoint?.split("\n") ?? [];
  return label === labelOf(reader, body) ? JSON.parse(body) : undefined;
}

function labelOf(reader: string, body: string): string {
  return `${SHARED_VERSION} ${reader} ${crc32(body)}`;
}
