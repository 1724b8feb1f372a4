import { corruption } from "./sqlite.ts";
import { zstdCompress, zstdDecompress } from "./zstd.ts";

/** Compressing has a fixed cost for each text, which a shorter one does not repay. */
const MIN_COMPRESSED_CHARS = 2048;

/** A short text is stored as it is, and a long one as a zstd blob. SQLite lets one column hold both. */
export type PackedText = string | Buffer;

export function decompress(data: Buffer): Buffer {
  try {
    return zstdDecompress(data);
  } catch {
    throw corruption();
  }
}

export function packText(text: string): PackedText {
  return text.length < MIN_COMPRESSED_CHARS ? text : zstdCompress(text);
}

export function unpackText(packed: PackedText): string {
  return typeof packed === "string" ? packed : decompress(packed).toString();
}
