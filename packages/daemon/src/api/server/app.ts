import { ShepherdError } from "@shepherd/base/errors";
import { isNewerRelease, RELEASE_HEADER } from "@shepherd/base/release";
import { calls, streams } from "@shepherd/protocol";
import { type Context, Hono } from "hono";
import { stream } from "hono/streaming";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type * as z from "zod";
// Reached through `z.core`, it would bring every locale into the bundle.
import { toDotPath } from "zod/v4/core";
import type { Handlers } from "../handlers.ts";
import { limitBodies, limitRequests } from "./limits.ts";

const STATUS_BY_CODE: Record<string, ContentfulStatusCode> = {
  invalid_request: 400,
  scope_required: 400,
  agent_not_found: 404,
  ref_not_found: 404,
  inbox_not_found: 404,
  session_not_found: 404,
  unknown_route: 404,
  request_too_large: 413,
  too_many_requests: 429,
  internal: 500,
  daemon_lost: 503,
  storage_failed: 507,
};

export interface AppParts {
  handlers: Handlers;
  /** Settles once the first look at Herdr and its logs is done. */
  ready: Promise<unknown>;
  fault(error: unknown): ShepherdError;
}

/** The newline tells a client that the reply is whole. */
function reply(c: Context, body: unknown, status: ContentfulStatusCode = 200): Response {
  return c.body(`${JSON.stringify(body)}\n`, status, { "content-type": "application/json" });
}

async function checkedRequest(c: Context, schema: z.ZodType): Promise<unknown> {
  const body = await c.req.text();
  let request: unknown;
  try {
    request = JSON.parse(body || "{}");
  } catch {
    throw new ShepherdError("invalid_request", "The request's body is not JSON.");
  }
  const { data, error } = schema.safeParse(request);
  if (!error) return data;
  const faults = error.issues.slice(0, 5).map((issue) => `${toDotPath(issue.path) || "body"}: ${issue.message}`);
  throw new ShepherdError("invalid_request", `The request is not valid. ${faults.join("; ")}.`);
}

export function createApp({ handlers, ready, fault }: AppParts): Hono {
  const app = new Hono();
  app.use(limitRequests(), limitBodies());

  const handle = async (c: Context, name: keyof Handlers, schema: z.ZodType) => {
    if (isNewerRelease(c.req.header(RELEASE_HEADER))) {
      throw new ShepherdError(
        "daemon_outdated",
        "The daemon is older than this command. Run `shepherd daemon restart`.",
      );
    }
    const request = await checkedRequest(c, schema);
    if (!name.startsWith("daemon/")) await ready;
    // The signal is made on first use, which costs a quick request more than its own work.
    return handlers[name](request as never, () => c.req.raw.signal);
  };
  for (const [name, { request }] of Object.entries(calls)) {
    app.post(`/v1/${name}`, async (c) => reply(c, await handle(c, name as keyof Handlers, request)));
  }
  for (const [name, { request }] of Object.entries(streams)) {
    app.post(`/v1/${name}`, async (c) => {
      const events = (await handle(c, name as keyof Handlers, request)) as AsyncIterable<unknown>;
      c.header("content-type", "application/x-ndjson");
      return stream(
        c,
        async (lines) => {
          for await (const event of events) await lines.writeln(JSON.stringify(event));
        },
        async (error) => void fault(error),
      );
    });
  }

  app.notFound((c) => {
    throw new ShepherdError("unknown_route", `There is no route ${c.req.method} ${c.req.path.slice(0, 100)}.`);
  });
  app.onError((error, c) => {
    const { code, message } = error instanceof ShepherdError ? error : fault(error);
    return reply(c, { error: { code, message } }, STATUS_BY_CODE[code] ?? 409);
  });
  return app;
}
