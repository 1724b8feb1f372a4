import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { corruption } from "./sqlite.ts";

/** Compressing has a fixed cost for each text, which a shorter one does not repay. */
const MIN_COMPRESSED_CHARS = 2048;
const OPTIONS = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };

/** A short text is stored as it is, and a long one as a zstd blob. SQLite lets one column hold both. */
export type PackedText = string | Buffer;

export function packText(text: string): PackedText {
  return text.length < MIN_COMPRESSED_CHARS ? text : zstdCompressSync(text, OPTIONS);
}

export function unpackText(packed: PackedText): string {
  try {
    return typeof packed === "string" ? packed : zstdDecompressSync(packed).toString();
  } catch {
    throw corruption();
  }
}
