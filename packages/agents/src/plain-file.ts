import { createReadStream, createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { ShepherdError } from "@shepherd/base/errors";
import { inspect, readRange, unreadable } from "./shared/tail/files.ts";

const MAX_COPY_BYTES = 4 * 2 ** 30;
/** Standard input, or what a shell passes for `<(command)`. */
const STREAM = /^(?:-|\/dev\/stdin|\/dev\/fd\/\d+)$/;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * Calls `read` with a file that holds the log, since readers need to seek. A stream or a gzipped file is first copied
 * to a private folder, which is removed afterwards, or when a signal ends the process.
 */
export async function withPlainFile<T>(path: string, read: (file: string) => Promise<T>): Promise<T> {
  const isStream = STREAM.test(path);
  if (!isStream && !isGzipped(resolve(path))) return read(path);
  const isStandardInput = path === "-" || path === "/dev/stdin";
  if (isStandardInput && process.stdin.isTTY) {
    throw new ShepherdError("log_not_found", "Standard input is a terminal. Pipe a log in, or give its path.");
  }
  const name = isStandardInput ? "standard input" : path;
  const folder = mkdtempSync(join(tmpdir(), "shepherd-log-"));
  const cleanUp = (signal?: string) => {
    rmSync(folder, { recursive: true, force: true });
    for (const each of ENDING_SIGNALS) process.off(each, cleanUp);
    if (signal) process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, cleanUp);
  let file = resolve(path);
  try {
    if (isStream) {
      file = join(folder, "input");
      await pipeline(isStandardInput ? process.stdin : createReadStream(path), limited, createWriteStream(file));
    }
    if (isGzipped(file)) {
      const packed = createReadStream(file);
      file = join(folder, isStream ? "log" : basename(path, ".gz"));
      await pipeline(packed, createGunzip(), limited, createWriteStream(file));
    }
    return await read(file);
  } catch (error) {
    const { code, message } = unreadable(name, error);
    throw new ShepherdError(
      code,
      message.replaceAll(file, () => name),
      { cause: error },
    );
  } finally {
    cleanUp();
  }
}

function isGzipped(path: string): boolean {
  return inspect(path) !== undefined && readRange(path, 0, 2).toString("hex") === "1f8b";
}

async function* limited(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const piece of source) {
    bytes += piece.length;
    if (bytes > MAX_COPY_BYTES) throw new Error(`it holds more than ${MAX_COPY_BYTES / 2 ** 30} GiB`);
    yield piece;
  }
}
