// The routes that pass a request on to another machine.
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { isRelayed } from "@shepherd/client/hosts/relay-contract";
import type { EventOf, WatchEvent } from "@shepherd/protocol";
import type { Hosts } from "../hosts/hosts.ts";
import type { Handlers } from "./server/app.ts";

/** A stream cannot refuse once it has begun, so its last line says why it ended. */
async function* untilLost(first: WatchEvent, rest: AsyncGenerator<WatchEvent>): AsyncGenerator<EventOf<"host/watch">> {
  try {
    yield first;
    yield* rest;
  } catch (error) {
    yield { type: "lost", message: messageOf(error) };
  }
}

export function hostHandlers(hosts: Hosts): Pick<Handlers, "host/list" | "host/call" | "host/watch"> {
  return {
    async "host/list"({ only, agentSocket }) {
      const asked = hosts.refresh(agentSocket).filter(({ host }) => only === undefined || host.name === only);
      const options = { hurry: asked.length > 1, isRetry: false };
      return { hosts: await Promise.all(asked.map((connection) => connection.status(options))) };
    },

    "host/call"({ host, agentSocket, route, request, ...options }, signal) {
      if (!isRelayed(route)) throw new ShepherdError("invalid_request", "A host can only be asked what reads.");
      return hosts.named(host, agentSocket).call(route, request, { ...options, signal: signal() });
    },

    async "host/watch"({ host, agentSocket, request, ...options }, signal) {
      const events = hosts.named(host, agentSocket).watch(request, { ...options, signal: signal() });
      const first = await events.next();
      return untilLost(first.value, events);
    },
  };
}
