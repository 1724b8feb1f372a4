import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { corruption } from "./sqlite.ts";

/** Compressing has a fixed cost for each text, which a shorter one does not repay. */
const MIN_COMPRESSED_CHARS = 2048;
const OPTIONS = { chunkSize: 32 * 1024, params: { [constants.ZSTD_c_compressionLevel]: 1 } };

/** A short text is stored as it is, and a long one as a zstd blob. SQLite lets one column hold both. */
export type PackedText = string | Buffer;

export function compress(data: string | Buffer): Buffer {
  return zstdCompressSync(data, OPTIONS);
}

/** `chunkSize` is the likely size of the result, which is gathered more quickly if it fits. */
export function decompress(data: Buffer, chunkSize?: number): Buffer {
  try {
    return zstdDecompressSync(data, { chunkSize });
  } catch {
    throw corruption();
  }
}

export function packText(text: string): PackedText {
  return text.length < MIN_COMPRESSED_CHARS ? text : compress(text);
}

export function unpackText(packed: PackedText): string {
  return typeof packed === "string" ? packed : decompress(packed).toString();
}
