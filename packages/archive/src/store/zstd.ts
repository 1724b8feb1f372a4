// Compressing and decompressing one small piece at a time. Another thread loads this file too.
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";

/** zlib gathers its output in buffers of this size. One holds any usual block, and is too large to come from Node's pool. */
const chunkSize = Math.max(96 * 1024, Buffer.poolSize);
const QUICKEST = { [constants.ZSTD_c_compressionLevel]: 1 };

/**
 * Each call makes a stream object, which keeps its output buffer until the next full collection. Those of a backlog
 * would add up to tens of megabytes, so the bytes are moved out, which frees that buffer at once.
 */
function takenFromStream(output: Buffer): Buffer {
  return Buffer.from((output.buffer as ArrayBuffer).transfer(output.length));
}

/** Frees a result at once. One that has been kept for a while would otherwise wait for a full collection too. */
export function free(result: Buffer): void {
  (result.buffer as ArrayBuffer).transfer(0);
}

export function zstdCompress(data: string | Buffer, { checksum = false } = {}): Buffer {
  const params = { ...QUICKEST, [constants.ZSTD_c_checksumFlag]: Number(checksum) };
  return takenFromStream(zstdCompressSync(data, { chunkSize, params }));
}

export function zstdDecompress(data: Buffer): Buffer {
  return takenFromStream(zstdDecompressSync(data, { chunkSize }));
}
