import { pipeline, Readable } from "node:stream";
import { createZstdDecompress } from "node:zlib";
import { type FileFacts, readRange, unreadable } from "./files.ts";

/** The bytes of one state of a file. */
export interface Content {
  readonly file: FileFacts;
  /** Fewer than `length` bytes only at the end. The caller will not go back before `keep`. */
  read(position: number, length: number, keep?: number): Buffer | Promise<Buffer>;
  /** How much of the file on disk lies before this position. */
  consumed(position: number): number;
  close(): void;
}

const PIECE_BYTES = 64 * 1024;

export function isCompressed(path: string): boolean {
  return path.endsWith(".zst");
}

export function contentOf(file: FileFacts): Content {
  if (isCompressed(file.path)) return new ZstdContent(file);
  return {
    file,
    read: (position, length) => readRange(file.path, position, Math.min(length, file.size - position)),
    consumed: (position) => position,
    close() {},
  };
}

/** Decompresses as far as it is asked to, holding only what may be read again. */
class ZstdContent implements Content {
  readonly file: FileFacts;
  #stream: AsyncIterator<Buffer> | undefined;
  #pieces: { start: number; bytes: Buffer }[] = [];
  #end = 0;
  #fed = 0;

  constructor(file: FileFacts) {
    this.file = file;
  }

  async read(position: number, length: number, keep = position): Promise<Buffer> {
    if (position < (this.#pieces[0]?.start ?? this.#end)) this.close();
    this.#stream ??= this.#decompress();
    this.#pieces = this.#pieces.filter(({ start, bytes }) => start + bytes.length > keep);
    while (this.#end < position + length) {
      const { done, value } = await this.#stream.next().catch((error: unknown) => {
        this.close();
        throw unreadable(this.file.path, error);
      });
      if (done) break;
      if (this.#end + value.length > keep) this.#pieces.push({ start: this.#end, bytes: value });
      this.#end += value.length;
    }
    const cut = (start: number, at: number) => Math.max(at - start, 0);
    return Buffer.concat(
      this.#pieces.map(({ start, bytes }) => bytes.subarray(cut(start, position), cut(start, position + length))),
    );
  }

  consumed(): number {
    return this.#fed;
  }

  close(): void {
    void this.#stream?.return?.();
    this.#stream = undefined;
    this.#pieces = [];
    this.#end = 0;
  }

  #decompress(): AsyncIterator<Buffer> {
    const input = Readable.from(this.#compressed(), { objectMode: false });
    // Errors reach the reader through the iterator.
    return pipeline(input, createZstdDecompress({ chunkSize: PIECE_BYTES }), () => {})[Symbol.asyncIterator]();
  }

  *#compressed(): Generator<Buffer> {
    for (let position = 0; position < this.file.size; position += PIECE_BYTES) {
      this.#fed = position;
      yield readRange(this.file.path, position, PIECE_BYTES);
    }
  }
}
