import { ShepherdError } from "@shepherd/base/errors";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";

const MAX_BODY_BYTES = 256 * 1024;
export const MAX_CONNECTIONS = 1000;
const MAX_REQUESTS_PER_SECOND = 2000;

export function limitBodies(): MiddlewareHandler {
  const measure = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError() {
      throw new ShepherdError("request_too_large", `A request may hold ${MAX_BODY_BYTES / 1024} KiB at most.`);
    },
  });
  // Node enforces a stated length, so such a body is not measured: that needs a web stream, which costs more than most answers.
  return (c, next) => (Number(c.req.header("content-length")) <= MAX_BODY_BYTES ? next() : measure(c, next));
}

/** Refuses a flood at once, so that the daemon keeps time for the logs. */
export function limitRequests(): MiddlewareHandler {
  let second = 0;
  let requests = 0;
  return (_, next) => {
    const now = Math.floor(performance.now() / 1000);
    requests = now === second ? requests + 1 : 1;
    second = now;
    if (requests <= MAX_REQUESTS_PER_SECOND) return next();
    const advice = "Use `watch` or `agent wait` in place of polling.";
    throw new ShepherdError(
      "too_many_requests",
      `The limit is ${MAX_REQUESTS_PER_SECOND} requests a second. ${advice}`,
    );
  };
}
