import { descriptorOf, KINDS } from "@shepherd/agents/kinds";
import { refOf } from "@shepherd/archive/present/refs";
import type { FindRequest, Match } from "@shepherd/archive/search/finder";
import { waitAtMost } from "@shepherd/base/concurrency";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import { memoized } from "@shepherd/base/memoized";
import { TARGET_FIELDS } from "@shepherd/base/targets";
import type { CheckedRequest, Hit, ResponseOf } from "@shepherd/protocol";
import { creditedAgent } from "../../agents/credit.ts";
import { idOf, isInScope } from "../../agents/state.ts";
import { summaryView } from "../../agents/view.ts";
import type { EndedFilter } from "../../store/agent-store.ts";
import type { AgentRecord } from "../../store/records.ts";
import type { ApiContext } from "../context.ts";
import { resolveScope } from "../scopes.ts";
import { notFound } from "../targets.ts";

const CATCH_UP_MS = 1000;
/** Up to this many conversations of ended agents are named in the search. With more, it is cheaper to filter its hits. */
const FEW_CONVERSATIONS = 30;
/** How many times the wanted number of hits is asked for, in turn, when some may be filtered out. */
const OVERFETCH = [1, 8];

type Request = CheckedRequest<"search">;

/** The live and ended agents that a request means. */
export async function filterOf(context: ApiContext, { scope: flags, agent: target }: Request): Promise<EndedFilter> {
  const { directory, store } = context;
  // A Shepherd id names one agent for good, so it needs no scope.
  const scope = target !== undefined && directory.record(target) ? {} : await resolveScope(context, flags);
  if (target === undefined) return { scope };
  const live = directory.tracked(scope).map(({ record }) => record);
  for (const field of TARGET_FIELDS) {
    const filter = { scope, match: { field, value: target } };
    if (live.some((record) => fits(record, filter)) || store.agents.ended(filter, 1).length > 0) return filter;
  }
  if (descriptorOf(target)) return { scope, match: { field: "agent", value: target } };
  throw notFound(context, target, scope, KINDS);
}

export function fits(record: AgentRecord, { scope, match }: EndedFilter): boolean {
  return isInScope(record, scope) && (!match || record.summary[match.field] === match.value);
}

export function hitOf({ conversationId, seq, role, at, snippet, highlights }: Match, agent: Hit["agent"]): Hit {
  return { agent, ref: refOf(conversationId, seq), role, timestamp: new Date(at).toISOString(), snippet, highlights };
}

async function findHits(
  { directory, store, archive }: ApiContext,
  request: Request,
  { filter, liveIds }: { filter: EndedFilter; liveIds: string[] },
  signal: AbortSignal,
): Promise<Hit[]> {
  const { query, role, limit } = request;
  const since = request.since === undefined ? undefined : Date.parse(request.since);
  const creditsOf = memoized((conversationId: string) => directory.credits(conversationId));
  const wantedAgent = memoized((id: string) => {
    const record = directory.record(id);
    return record && fits(record, filter) ? summaryView(record.summary) : undefined;
  });
  const wantedHit = (match: Match): Hit | [] => {
    const agent = wantedAgent(creditedAgent(creditsOf(match.conversationId), match.seq) ?? "");
    return agent ? hitOf(match, agent) : [];
  };
  const find = (more: Pick<FindRequest, "within" | "limit">) =>
    archive.search.find({ query, role, since, ...more }, signal);

  let ended = store.agents.conversationsOfEnded(filter, FEW_CONVERSATIONS + 1);
  if (ended.length > FEW_CONVERSATIONS) {
    for (const factor of OVERFETCH) {
      const matches = await find({ limit: limit * factor });
      const hits = matches.flatMap(wantedHit).slice(0, limit);
      if (hits.length === limit || matches.length < limit * factor) return hits;
    }
    ended = store.agents.conversationsOfEnded(filter, -1);
  }
  const conversations = new Set([...ended, ...store.spans.conversationsOf(liveIds)]);
  const shared = new Set(store.spans.sharedAmong([...conversations]));
  const within = [...conversations].flatMap((conversationId) => {
    if (!shared.has(conversationId)) return { conversationId };
    const wanted = creditsOf(conversationId).filter(({ agentId }) => wantedAgent(agentId));
    return wanted.map(({ after, through }) => ({ conversationId, above: after, upTo: through }));
  });
  return (await find({ within, limit })).flatMap(wantedHit);
}

export async function search(
  context: ApiContext,
  request: Request,
  signal: AbortSignal,
): Promise<ResponseOf<"search">> {
  const { directory, runner, archive } = context;
  const filter = await filterOf(context, request).catch((error) => {
    if (codeOf(error) !== "scope_required") throw error;
    throw new ShepherdError("scope_required", `${messageOf(error)} Or search every conversation with \`--history\`.`);
  });
  const liveIds = directory
    .tracked()
    .filter(({ record }) => fits(record, filter))
    .map(idOf);
  const logs = liveIds.flatMap((id) => runner.logs.of(id) ?? []);
  const wasRestoring =
    archive.status.backlog > directory.tracked().filter((agent) => runner.logs.of(idOf(agent))?.indexing).length;
  const find = () => findHits(context, request, { filter, liveIds }, signal);

  // The logs seldom hold anything new, so they are checked while the other thread searches, and not before.
  const summaries = logs.map(({ summary }) => summary);
  const hasBacklog = logs.map((log) => log.indexing !== null);
  // A log with a backlog is not waited for: the reply says that it is still being read.
  const catchUp = () => Promise.all(logs.map((log, index) => (hasBacklog[index] ? undefined : log.catchUp())));
  const [early] = await Promise.all([find(), waitAtMost(CATCH_UP_MS, catchUp())]);
  const indexing = wasRestoring || logs.some((log) => log.indexing);
  // The archive makes a new summary at each commit.
  const isStale = logs.some(({ summary }, index) => summary !== summaries[index] && !(hasBacklog[index] && indexing));
  return { hits: isStale ? await find() : early, indexing };
}
