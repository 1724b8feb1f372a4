import { descriptorOf } from "@shepherd/agents/kinds";
import { refOf } from "@shepherd/archive/present/refs";
import { waitAtMost } from "@shepherd/base/concurrency";
import type { AgentSummary, CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { contains } from "../agents/area.ts";
import type { Services } from "../services.ts";
import { summaryView } from "../views/agent-view.ts";
import { matchTarget, targetNotFound } from "./target-rules.ts";

const CATCH_UP_MS = 1000;

type Request = CheckedRequest<"search">;

/** The logs of the live and ended agents that a request means. One that several have had goes to the latest. */
async function logsInScope({ agents, fleet, scopes, targets }: Services, { scope, agent: target }: Request) {
  // A Shepherd id names one agent for good, so it needs no scope.
  const area = target !== undefined && targets.byId(target) ? {} : await scopes.area(scope);
  const live = fleet.shown(area);
  // A log with a backlog is not waited for: the reply says that it is still being read.
  await waitAtMost(CATCH_UP_MS, Promise.all(live.map(({ log }) => (log?.indexing ? undefined : log?.catchUp()))));

  const held = agents
    .logs()
    .map(({ key, record }) => ({ key, record: fleet.find(record.summary.id)?.record ?? record }))
    .filter(({ record }) => contains(area, record.socketPath, record.summary));
  const everyone = [...held, ...live].map(({ record }) => record.summary);
  const wanted = new Set(target === undefined ? everyone : matchTarget(target, everyone));
  if (target !== undefined && wanted.size === 0 && !descriptorOf(target)) {
    const everywhere = fleet.shown().map(({ record }) => record.summary);
    throw targetNotFound(target, everyone.map(summaryView), everywhere.map(summaryView));
  }
  const owners = new Map<string, AgentSummary>();
  for (const { key, record } of held) if (wanted.has(record.summary)) owners.set(key, record.summary);
  return { owners, indexing: live.some(({ record, log }) => wanted.has(record.summary) && log?.indexing) };
}

export async function search(services: Services, request: Request, signal: AbortSignal): Promise<ResponseOf<"search">> {
  const { query, role, limit } = request;
  const { owners, indexing } = await logsInScope(services, request);
  const within = [...owners.keys()].map((conversationId) => ({ conversationId }));
  const since = request.since === undefined ? undefined : Date.parse(request.since);
  const matches = await services.archive.search.find({ query, within, role, since, limit }, signal);
  const hits = matches.flatMap(({ conversationId: key, seq, role, at, snippet, highlights }) => {
    const agent = owners.get(key);
    const timestamp = new Date(at).toISOString();
    return agent ? { agent: summaryView(agent), ref: refOf(key, seq), role, timestamp, snippet, highlights } : [];
  });
  return { hits, indexing };
}
