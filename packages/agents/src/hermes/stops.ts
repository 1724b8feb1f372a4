// A turn that fails, or that is interrupted before any reply, leaves no row. Only Hermes's text logs tell of it.
import { attempt } from "@shepherd/base/attempt";
import { type FileFacts, readRange } from "../shared/tail/files.ts";

export interface Stop {
  /** Epoch milliseconds. */
  at: number;
  /** Undefined for an interrupt. */
  error: string | undefined;
}

const TAIL_BYTES = 256 * 1024;
const MAX_ERROR_CHARS = 2000;
/** The errors after which it gives the turn up. */
const GIVEN_UP =
  "Non-retryable|failed after|Invalid API response after|Context overflow|Context length exceeded|payload too large|Output-cap error";
const INTERRUPTED = "Turn ended: reason=interrupted.{0,300} last_msg_role=user ";
/** Its times are local. */
const STOP = new RegExp(
  String.raw`^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d),(\d{3}) (ERROR|INFO) \[(\S+)\] agent\.conversation_loop: ` +
    `(?:${INTERRUPTED}|(.{0,40}(?:${GIVEN_UP}).*))`,
  "gm",
);

/** The session's stops among the latest lines of these logs, oldest first. */
export function stopsIn(logs: FileFacts[], sessionId: string): Stop[] {
  const stops = logs.flatMap(({ path, size }) => {
    const start = Math.max(size - TAIL_BYTES, 0);
    const tail = attempt(() => readRange(path, start, size - start).toString()) ?? "";
    return [...tail.matchAll(STOP)].flatMap(([, day, time, milliseconds, level, id, error]) =>
      id === sessionId && (level === "ERROR" || !error)
        ? { at: Date.parse(`${day}T${time}.${milliseconds}`), error: error?.slice(0, MAX_ERROR_CHARS) }
        : [],
    );
  });
  return stops.sort((a, b) => a.at - b.at);
}
