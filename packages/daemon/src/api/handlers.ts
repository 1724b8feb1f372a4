import { writeFileSync } from "node:fs";
import { stopMarkerOf } from "@shepherd/client/environment";
import { Watch } from "../delivery/watch/watch.ts";
import { connect } from "./commands/connect.ts";
import { forget } from "./commands/forget.ts";
import { inbox } from "./commands/inbox.ts";
import type { ApiContext } from "./context.ts";
import { hostHandlers } from "./hosts.ts";
import { get, list, self } from "./queries/agents.ts";
import { digest } from "./queries/digest.ts";
import { exportMarkdown } from "./queries/export.ts";
import { files } from "./queries/files.ts";
import { listHistory, readHistory, resume } from "./queries/history.ts";
import { read } from "./queries/read.ts";
import { search } from "./queries/search.ts";
import { searchHistory } from "./queries/search-history.ts";
import { skipped, status } from "./queries/status.ts";
import { usage } from "./queries/usage.ts";
import { mark, wait } from "./queries/wait.ts";
import { resolveScope } from "./scopes.ts";
import type { Handlers } from "./server/app.ts";

export function createHandlers(context: ApiContext, stop: () => void): Handlers {
  const { home, owners, sidebar, notifications } = context;
  return {
    // Queries. One may first ask the runner to catch up with Herdr or a log, but changes nothing itself.
    "daemon/status": () => status(context),
    "daemon/skipped": () => skipped(context),
    "agent/list": (request) => list(context, request),
    "agent/get": (request) => get(context, request),
    "agent/self": (request) => self(context, request),
    "agent/read": (request) => read(context, request),
    "agent/mark": async (request) => ({ marks: await mark(context, request) }),
    "agent/wait": async (request, signal) => ({ outcomes: await wait(context, request, signal()) }),
    files: (request, signal) => files(context, request, signal()),
    digest: (request) => digest(context, request),
    search: (request, signal) =>
      (request.history || request.folder ? searchHistory : search)(context, request, signal()),
    "history/list": (request, signal) => listHistory(context, request, signal()),
    "history/read": (request, signal) => readHistory(context, request, signal()),
    "history/resume": (request, signal) => resume(context, request, signal()),
    export: (request, signal) => exportMarkdown(context, request, signal()),
    usage: (request, signal) => usage(context, request, signal()),
    watch: async (request, signal) =>
      new Watch(context, request, await resolveScope(context, request.scope)).events(signal()),
    "owner/status": ({ connection }) => owners.ownership(owners.connection(connection)),
    ...hostHandlers(context.hosts),

    // Commands.
    "daemon/stop": () => {
      setImmediate(stop);
      writeFileSync(stopMarkerOf(home), "");
      return { pid: process.pid };
    },
    "history/forget": (request, signal) => forget(context, request, signal()),
    inbox: (request) => inbox(context, request),
    sidebar: async ({ on }) => {
      if (on !== undefined) await sidebar.turn(on);
      return { on: sidebar.isOn };
    },
    notify: async ({ on, test }) => {
      if (on !== undefined) notifications.turn(on);
      const tested = test ? await notifications.test() : undefined;
      return { ...notifications.status, test: tested };
    },
    "owner/connect": (request, signal) => connect(context, request, signal()),
    "owner/claim": ({ connection }) => owners.claim(owners.connection(connection)),
    "owner/release": ({ connection }) => owners.release(owners.connection(connection)),
    "owner/ack": ({ connection, ids }) => {
      owners.acknowledge(owners.connection(connection), ids);
      return {};
    },
  };
}
