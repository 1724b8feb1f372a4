import { descriptorOf } from "@shepherd/agents/kinds";
import type { FindRequest, Match } from "@shepherd/archive/search/finder";
import { memoized } from "@shepherd/base/memoized";
import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { creditedAgent } from "../../agents/credit.ts";
import { idOf } from "../../agents/state.ts";
import { summaryView } from "../../agents/view.ts";
import type { ApiContext } from "../context.ts";
import { conversationView } from "../conversations.ts";
import { awaitHistory } from "../history.ts";
import { filterOf, fits, hitOf } from "./search.ts";

/** Up to this many conversations are named in a search. With more, it is cheaper to ask for extra hits and filter them. */
const FEW_CONVERSATIONS = 300;
const OVERFETCH = 3;

type Request = CheckedRequest<"search">;

/** The conversations of the agents that a request names by name, id, session or workspace. Undefined if it names none. */
async function heldBy(context: ApiContext, request: Request): Promise<string[] | undefined> {
  const { directory, store } = context;
  const { agent, scope } = request;
  const isPlaced = Boolean(scope.session || scope.workspace);
  if (!isPlaced && (agent === undefined || descriptorOf(agent))) return undefined;
  const filter = await filterOf(context, { ...request, scope: isPlaced ? scope : { all: true } });
  const live = directory.tracked().filter(({ record }) => fits(record, filter));
  return [...store.agents.conversationsOfEnded(filter, -1), ...store.spans.conversationsOf(live.map(idOf))];
}

async function findMatches(
  { archive }: ApiContext,
  request: Request,
  held: string[] | undefined,
  signal: AbortSignal,
): Promise<Match[]> {
  const { query, role, limit, folder } = request;
  const since = request.since === undefined ? undefined : Date.parse(request.since);
  const find = (more: Partial<FindRequest>) => archive.search.find({ query, role, since, limit, ...more }, signal);
  const filter = { kind: held ? undefined : request.agent, folder, since };
  if (!held && !filter.kind && !folder) return find({});

  const few = archive.conversations.ids(filter, FEW_CONVERSATIONS + 1, held);
  if (few.length <= FEW_CONVERSATIONS) return find({ conversationIds: few });
  const matches = await find({ limit: limit * OVERFETCH });
  const found = matches.map(({ conversationId }) => conversationId).filter((id) => !held || held.includes(id));
  const fitting = new Set(archive.conversations.ids(filter, -1, found));
  const kept = matches.filter(({ conversationId }) => fitting.has(conversationId));
  if (kept.length >= limit || matches.length < limit * OVERFETCH) return kept.slice(0, limit);
  return find({ conversationIds: archive.conversations.ids(filter, -1, held) });
}

export async function searchHistory(
  context: ApiContext,
  request: Request,
  signal: AbortSignal,
): Promise<ResponseOf<"search">> {
  const { directory, archive } = context;
  const held = await heldBy(context, request);
  const find = () => findMatches(context, request, held, signal);
  // The logs seldom hold anything new, so they are checked while the other thread searches, and not before.
  const { writes, history } = archive;
  const isReady = history.status.isOn && !history.status.indexing;
  const [early, indexing] = await Promise.all([isReady && find(), awaitHistory(context, request, signal)]);
  const matches = early && archive.writes === writes ? early : await find();

  const creditsOf = memoized((id: string) => directory.credits(id));
  const conversationOf = memoized((id: string) => {
    const row = archive.conversations.get(id);
    return row && conversationView(context, row);
  });
  const hits = matches.flatMap((match) => {
    const conversation = conversationOf(match.conversationId);
    const agentId = creditedAgent(creditsOf(match.conversationId), match.seq);
    const record = agentId ? directory.record(agentId) : undefined;
    return conversation ? { ...hitOf(match, record ? summaryView(record.summary) : null), conversation } : [];
  });
  return { hits, indexing };
}
