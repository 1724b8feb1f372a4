// A request that fails leaves no row in the database. Only Hermes's own log of errors has it.
import { attempt } from "@shepherd/base/attempt";
import { type FileFacts, readRange } from "../shared/tail/files.ts";

export interface Failure {
  /** Epoch milliseconds. */
  at: number;
  message: string;
}

const TAIL_BYTES = 256 * 1024;
const MAX_MESSAGE_CHARS = 2000;
/** The errors after which it gives the turn up. Their times are local. */
const GIVEN_UP =
  /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d),(\d{3}) ERROR \[(\S+)\] agent\.conversation_loop: (.{0,40}(?:Non-retryable|failed after).*)/gm;

/** The session's failed turns among the latest errors, oldest first. */
export function failuresIn(file: FileFacts, sessionId: string): Failure[] {
  const start = Math.max(file.size - TAIL_BYTES, 0);
  const tail = attempt(() => readRange(file.path, start, file.size - start).toString()) ?? "";
  return [...tail.matchAll(GIVEN_UP)].flatMap(([, day, time, milliseconds, id, message = ""]) =>
    id === sessionId
      ? { at: Date.parse(`${day}T${time}.${milliseconds}`), message: message.slice(0, MAX_MESSAGE_CHARS) }
      : [],
  );
}
