// Loading `node:net` is half of what a quick command adds to Node's own start, and Node has no lighter public way to a
// Unix socket. This takes only the descriptor from its deprecated pipe binding; whatever fails here is left to `node:net`.
import { readSync, writeSync } from "node:fs";
import { codeOf } from "@shepherd/base/errors";
import type { Transport } from "@shepherd/client/client";
import { pause } from "./output.ts";

interface PipeBinding {
  Pipe: new (type: number) => { fd: number; connect(request: object, path: string): void; close(): void };
  PipeConnectWrap: new () => object;
  constants: { SOCKET: number };
}

const READ_BYTES = 64 * 1024;
/** Most replies come within a few short pauses. A slow one is looked for on a timer, so that other timers can run. */
const BLOCKING_PAUSES = 200;
const PAUSE_MS = 0.05;
const TIMER_MS = 2;

function send(socketPath: string, request: string) {
  try {
    // `--pending-deprecation` would print a warning into the command's output.
    process.noDeprecation = true;
    const binding = (process as unknown as { binding(name: string): PipeBinding }).binding("pipe_wrap");
    const pipe = new binding.Pipe(binding.constants.SOCKET);
    // A Unix socket connects or fails at once, and the write tells which.
    pipe.connect(Object.assign(new binding.PipeConnectWrap(), { oncomplete() {} }), socketPath);
    return writeSync(pipe.fd, request) === Buffer.byteLength(request) ? pipe : pipe.close();
  } catch {
    return undefined;
  }
}

export const bareSocket: Transport = (socketPath, request, { onData, onEnd, onError }) => {
  const pipe = send(socketPath, request);
  if (!pipe) return false;
  let pauses = 0;
  const read = (): unknown => {
    for (;;) {
      const chunk = Buffer.allocUnsafe(READ_BYTES);
      let length: number;
      try {
        length = readSync(pipe.fd, chunk);
      } catch (error) {
        if (codeOf(error) !== "EAGAIN") return onError(error as Error);
        if (++pauses > BLOCKING_PAUSES) return setTimeout(read, TIMER_MS);
        pause(PAUSE_MS);
        continue;
      }
      if (length === 0) onEnd();
      if (length === 0 || onData(chunk.subarray(0, length))) return pipe.close();
    }
  };
  read();
  return true;
};
