// Writes go straight to the descriptor: `process.stdout` is slow to set up, and blocking is what holds back a stream.
import { writeSync } from "node:fs";
import { codeOf, messageOf } from "@shepherd/base/errors";
import { STDERR, STDOUT } from "@shepherd/base/terminal/screen";

/** Blocks the thread. */
function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

export function write(descriptor: number, data: string | Buffer): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      const code = codeOf(error);
      if (code === "EAGAIN") pause(2);
      else if (descriptor === STDERR) return;
      else {
        // A reader that has had enough, as `head` does, is no failure.
        if (code === "EPIPE" || code === "ECONNRESET") process.exit();
        warn(`The output could not be written (${messageOf(error)}).`);
        process.exit(1);
      }
    }
  }
}

export function print(lines: string | string[]): void {
  write(STDOUT, `${typeof lines === "string" ? lines : lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function warn(message: string): void {
  write(STDERR, `shepherd: ${message}\n`);
}

/** Prints `value` for `--json`, and otherwise the same in words. */
export function answer({ json }: { json?: boolean }, value: unknown, words: () => string | string[]): void {
  print(json ? JSON.stringify(value) : words());
}
