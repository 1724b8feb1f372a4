import { ShepherdError } from "@shepherd/base/errors";
import { isNewerRelease, RELEASE_HEADER } from "@shepherd/base/release";
import {
  type CallName,
  type CheckedRequest,
  calls,
  type EventOf,
  type ResponseOf,
  type StreamName,
  streams,
} from "@shepherd/protocol";
import { type Context, Hono } from "hono";
import { stream } from "hono/streaming";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type * as z from "zod";
// Importing this through `z.core` would bring every locale into the bundle.
import { toDotPath } from "zod/v4/core";
import { type Body, encode, encodeReply } from "./encode.ts";
import { limitBodies, limitRequests } from "./limits.ts";

const STATUS_BY_CODE: Record<string, ContentfulStatusCode> = {
  invalid_request: 400,
  scope_required: 400,
  agent_not_found: 404,
  conversation_not_found: 404,
  ref_not_found: 404,
  host_not_found: 404,
  inbox_not_found: 404,
  session_not_found: 404,
  unknown_route: 404,
  request_too_large: 413,
  too_many_requests: 429,
  internal: 500,
  host_unreachable: 502,
  daemon_lost: 503,
  storage_failed: 507,
};

type RouteName = CallName | StreamName;
type Results = { [Name in CallName]: ResponseOf<Name> } & { [Name in StreamName]: AsyncIterable<EventOf<Name>> };

/** The signal aborts when the client leaves. It is made on demand, since that costs more than a quick request's own work. */
export type Handlers = {
  [Name in RouteName]: (
    request: CheckedRequest<Name>,
    signal: () => AbortSignal,
  ) => Results[Name] | Promise<Results[Name]>;
};

const ROUTES: { [Name in RouteName]: { request: z.ZodType<CheckedRequest<Name>> } } = { ...calls, ...streams };

function namesOf<Name extends string>(routes: Record<Name, unknown>): Name[] {
  return Object.keys(routes).filter((name): name is Name => name in routes);
}

export interface AppParts {
  handlers: Handlers;
  /** Settles once Herdr and its agents' logs have first been read. */
  ready: Promise<unknown>;
  fault(error: unknown): ShepherdError;
}

function reply(c: Context, body: Body, status: ContentfulStatusCode = 200): Response {
  return c.body(body, status, { "content-type": "application/json" });
}

async function checkedRequest<Request>(c: Context, schema: z.ZodType<Request>): Promise<Request> {
  const body = await c.req.text();
  let request: unknown;
  try {
    request = JSON.parse(body || "{}");
  } catch {
    throw new ShepherdError("invalid_request", "The request's body is not JSON.");
  }
  const result = schema.safeParse(request);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 5).map((issue) => `${toDotPath(issue.path) || "body"}: ${issue.message}`);
  throw new ShepherdError("invalid_request", `The request is not valid. ${faults.join("; ")}.`);
}

export function createApp({ handlers, ready, fault }: AppParts): Hono {
  const app = new Hono();
  app.use(limitRequests(), limitBodies());

  const handle = async <Name extends RouteName>(c: Context, name: Name): Promise<Results[Name]> => {
    if (isNewerRelease(c.req.header(RELEASE_HEADER))) {
      throw new ShepherdError(
        "daemon_outdated",
        "The daemon is older than this command. Run `shepherd daemon restart`.",
      );
    }
    const request = await checkedRequest(c, ROUTES[name].request);
    if (!name.startsWith("daemon/")) await ready;
    try {
      return await handlers[name](request, () => c.req.raw.signal);
    } catch (error) {
      // Whatever stops the work for a client that has left is no fault, and nobody will read this reply.
      throw c.req.raw.signal.aborted ? new ShepherdError("daemon_lost", "The request was given up.") : error;
    }
  };
  for (const name of namesOf(calls))
    app.post(`/v1/${name}`, async (c) => reply(c, encodeReply(name, await handle(c, name))));
  for (const name of namesOf(streams)) {
    app.post(`/v1/${name}`, async (c) => {
      const events = await handle(c, name);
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
    return reply(c, encode({ error: { code, message } }), STATUS_BY_CODE[code] ?? 409);
  });
  return app;
}
