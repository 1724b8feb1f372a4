import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "@shepherd/base/errors";
import { VERSION } from "@shepherd/base/release";
import { type Logger, pino } from "pino";
import { framesOf } from "./stack.ts";

const MAX_LOG_BYTES = 2 ** 20;

/** An error's message can quote a conversation, so only its type, its code and its place are kept. */
function withoutText(error: unknown) {
  if (!(error instanceof Error)) return { type: typeof error };
  return { type: error.name, code: codeOf(error), frames: framesOf(error) };
}

/** Writes `daemon.log`, which moves to `daemon.log.1` at 1 MiB. It is seldom written, so it is not kept open. */
export function createLogger(home: string): Logger {
  const path = join(home, "daemon.log");
  const write = (line: string) => {
    try {
      appendFileSync(path, line);
      if (statSync(path).size > MAX_LOG_BYTES) renameSync(path, `${path}.1`);
    } catch {
      // A full disk must not end the daemon, and there is nowhere else to say so.
    }
  };
  const options = {
    base: { pid: process.pid, version: VERSION },
    timestamp: pino.stdTimeFunctions.isoTime,
    serializers: { err: withoutText },
  };
  return pino(options, { write });
}
