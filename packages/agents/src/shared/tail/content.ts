import { pipeline, Readable } from "node:stream";
import { createZstdDecompress } from "node:zlib";
import { type FileFacts, readRange, unreadable } from "./files.ts";

/** The bytes of one state of a file. */
export interface Content {
  readonly file: FileFacts;
  /** Fewer than `length` bytes only at the end. They are good only until the next read. */
  read(position: number, length: number): Buffer | Promise<Buffer>;
  /** A look ahead from `keep`, where reading will resume. The bytes are good only until the next call. */
  peek(position: number, length: number, keep: number): Buffer | Promise<Buffer>;
  /** How much of the file on disk lies before this position. */
  consumed(position: number): number;
  close(): void;
}

const PIECE_BYTES = 64 * 1024;

export function isCompressed(path: string): boolean {
  return path.endsWith(".zst");
}

export function contentOf(file: FileFacts, spare?: Buffer): Content {
  if (isCompressed(file.path)) return new ZstdContent(file);
  const [read, peek] = [rangeReader(file, spare), rangeReader(file)];
  return { file, read, peek, consumed: (position) => position, close() {} };
}

/** Reads into one buffer again and again, since those of a long backlog would pile up between collections. */
function rangeReader(file: FileFacts, spare?: Buffer): Content["read"] {
  let reused: Buffer | undefined;
  return (position, wanted) => {
    const length = Math.max(Math.min(wanted, file.size - position), 0);
    if (spare && length <= spare.length) return readRange(file.path, position, length, spare);
    if (reused?.length !== length) reused = Buffer.allocUnsafe(length);
    return readRange(file.path, position, length, reused);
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

  read(position: number, length: number): Promise<Buffer> {
    return this.peek(position, length, position);
  }

  async peek(position: number, length: number, keep: number): Promise<Buffer> {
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
