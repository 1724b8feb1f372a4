import { writeFileSync } from "node:fs";
import { stopMarkerOf } from "@shepherd/client/environment";
import type { CallName, CheckedRequest, EventOf, ResponseOf, StreamName } from "@shepherd/protocol";
import { isSameTerminal } from "../agents/area.ts";
import type { Services } from "../services.ts";
import { agentView, detailedAgentView } from "../views/agent-view.ts";
import { inbox } from "./inbox.ts";
import { admit, ownerStream } from "./owner-stream.ts";
import { read } from "./read.ts";
import { search } from "./search.ts";
import { skipped, status } from "./status.ts";
import { mark, wait } from "./wait.ts";
import { watch } from "./watch.ts";

type Handler<Name extends CallName | StreamName, Result> = (
  request: CheckedRequest<Name>,
  signal: () => AbortSignal,
) => Result | Promise<Result>;

export type Handlers = { [Name in CallName]: Handler<Name, ResponseOf<Name>> } & {
  [Name in StreamName]: Handler<Name, AsyncIterable<EventOf<Name>>>;
};

export function createHandlers(services: Services, stop: () => void): Handlers {
  const { fleet, scopes, targets, owners, settings } = services;
  return {
    "daemon/status": () => status(services),
    "daemon/skipped": () => skipped(services),
    "daemon/stop": () => {
      setImmediate(stop);
      writeFileSync(stopMarkerOf(services.home), "");
      return { pid: process.pid };
    },

    "agent/list": async ({ scope }) => {
      const area = await scopes.area(scope);
      const agents = fleet.shown(area).map((agent) => agentView(agent.record, agent.log));
      if (agents.length === 0) fleet.assertResponsive(area);
      const unresponsive = fleet.unresponsive(area);
      return unresponsive.length > 0 ? { agents, unresponsive } : { agents };
    },
    "agent/get": async ({ target, scope }) => {
      const record = await targets.agent(target, scope);
      return { agent: detailedAgentView(record, await targets.log(record)) };
    },
    "agent/self": async ({ caller }) => {
      const seat = await scopes.seat(caller);
      const agent = seat && fleet.shown().find((each) => isSameTerminal(each.seat, seat));
      return { agent: agent ? agentView(agent.record, agent.log) : null };
    },
    "agent/read": (request) => read(targets, request),
    "agent/mark": async (request) => ({ marks: await mark(services, request) }),
    "agent/wait": async (request, signal) => ({ outcomes: await wait(services, request, signal()) }),
    watch: async (request, signal) => watch(services, request, await scopes.area(request.scope), signal()),
    inbox: (request) => inbox(services, request),

    search: (request, signal) => search(services, request, signal()),

    sidebar: async ({ on }) => {
      if (on !== undefined) await services.sidebar.turn(on);
      return { on: settings.isOn("sidebar") };
    },

    "owner/connect": async (request, signal) =>
      ownerStream(services, request, await admit(services, request), signal()),
    "owner/claim": ({ connection }) => owners.claim(owners.connection(connection)),
    "owner/release": ({ connection }) => owners.release(owners.connection(connection)),
    "owner/status": ({ connection }) => owners.ownership(owners.connection(connection)),
    "owner/ack": ({ connection, ids }) => {
      owners.acknowledge(owners.connection(connection), ids);
      return {};
    },
  };
}
