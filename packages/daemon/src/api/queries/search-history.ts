import { descriptorOf } from "@shepherd/agents/kinds";
import { memoized } from "@shepherd/base/memoized";
import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { creditedAgent } from "../../agents/credit.ts";
import { idOf } from "../../agents/state.ts";
import { summaryView } from "../../agents/view.ts";
import type { ApiContext } from "../context.ts";
import { conversationView } from "../conversations.ts";
import { awaitHistory } from "../history.ts";
import { filterOf, fits, hitOf } from "./search.ts";

type Request = CheckedRequest<"search">;

/** The conversations of the agents that a request names by name, id, session or workspace. Undefined if it names none. */
async function heldBy(context: ApiContext, request: Request): Promise<Set<string> | undefined> {
  const { directory, store } = context;
  const { agent, scope } = request;
  const isPlaced = Boolean(scope.session || scope.workspace);
  if (!isPlaced && (agent === undefined || descriptorOf(agent))) return undefined;
  const filter = await filterOf(context, { ...request, scope: isPlaced ? scope : { all: true } });
  const live = directory.tracked().filter(({ record }) => fits(record, filter));
  return new Set([...store.agents.conversationsOfEnded(filter, -1), ...store.spans.conversationsOf(live.map(idOf))]);
}

export async function searchHistory(
  context: ApiContext,
  request: Request,
  signal: AbortSignal,
): Promise<ResponseOf<"search">> {
  const { directory, archive } = context;
  const { query, role, limit, folder } = request;
  const since = request.since === undefined ? undefined : Date.parse(request.since);
  const held = await heldBy(context, request);
  const indexing = await awaitHistory(context, request, signal);

  const kind = held ? undefined : request.agent;
  const isNarrowed = held || kind || folder;
  const conversationIds = isNarrowed
    ? archive.conversations.ids({ kind, folder, since }).filter((id) => !held || held.has(id))
    : undefined;
  const matches = await archive.search.find({ query, role, since, limit, conversationIds }, signal);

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
