import type { Stats } from "node:fs";
import { readRange } from "../tail/files.ts";

const TAIL_BYTES = 64 << 10;
const TIMESTAMP = /"timestamp": ?"(\d{4}-[^"]+)"/g;

export function readHead(path: string, bytes: number): Buffer {
  return readRange(path, 0, bytes);
}

export function readTail(path: string, { size }: Stats): string {
  return readRange(path, Math.max(0, size - TAIL_BYTES), Math.min(size, TAIL_BYTES)).toString();
}

/**
 * The first string under this name in JSON that may be cut off, as the ends of a log are. Text cannot pose as a
 * field: inside a string, its quotes are escaped.
 */
export function stringField(json: string, name: string): string | null {
  const literal = json.match(`"${name}": ?("(?:[^"\\\\\\n]|\\\\.)*")`)?.[1];
  return literal === undefined ? null : JSON.parse(literal);
}

export function timeOf(text: string | null | undefined): number | null {
  return Date.parse(text ?? "") || null;
}

/** The time of the newest record. The file's own time comes second, since copying or upgrading a log moves it. */
export function lastActivity(tail: string, { mtimeMs }: Stats, times = TIMESTAMP): number {
  const newest = tail.matchAll(times).reduce((latest, [, time]) => Math.max(latest, timeOf(time) ?? 0), 0);
  return newest || Math.floor(mtimeMs);
}
