import type { ConversationView, FollowedConversation } from "@shepherd/archive/archive";
import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { isShown } from "../../agents/state.ts";
import { detailedAgentView } from "../../agents/view.ts";
import type { AgentRecord } from "../../store/records.ts";
import type { ApiContext } from "../context.ts";
import { assertResponsive, locateCaller, resolveScope } from "../scopes.ts";
import { resolveTarget } from "../targets.ts";

export async function list(
  context: ApiContext,
  request: CheckedRequest<"agent/list">,
): Promise<ResponseOf<"agent/list">> {
  const { directory, sessions, store, runner } = context;
  const scope = await resolveScope(context, request.scope);
  if (request.ended) {
    const records = store.agents.ended({ scope }, request.limit + 1);
    const agents = records.slice(0, request.limit).map((record) => directory.view(record));
    return { agents, more: records.length > request.limit };
  }
  await runner.awaitFirstReads();
  const agents = directory.shown(scope).map(({ record }) => directory.view(record));
  if (agents.length === 0) assertResponsive(context, scope);
  const unresponsive = sessions.unresponsive(scope);
  return unresponsive.length > 0 ? { agents, unresponsive } : { agents };
}

export async function self(
  context: ApiContext,
  { caller }: CheckedRequest<"agent/self">,
): Promise<ResponseOf<"agent/self">> {
  const { directory } = context;
  const pane = await locateCaller(context, caller);
  const agent = pane && directory.inPane(pane);
  return { agent: agent && isShown(agent) ? directory.view(agent.record) : null };
}

/** An agent and its present conversation, once the runner has caught up with its log. */
export async function upToDate(
  { directory, runner }: ApiContext,
  known: AgentRecord,
): Promise<{ record: AgentRecord; log: ConversationView | null }> {
  const { id } = known.summary;
  const wasLive = known.summary.endedAt === null;
  if (wasLive) await runner.logs.catchUp(id);
  const record = (wasLive && directory.record(id)) || known;
  const followed = runner.logs.of(id);
  const span = followed ? undefined : directory.presentSpan(record);
  return { record, log: span ? await directory.read(span) : followed };
}

/** A live agent's conversation, if it has such a backlog that an answer should come from its log's end. */
export async function farBehind(
  { runner }: ApiContext,
  { summary }: AgentRecord,
): Promise<FollowedConversation | null> {
  const followed = runner.logs.of(summary.id);
  return followed && (await followed.isFarBehind()) ? followed : null;
}

export async function get(context: ApiContext, request: CheckedRequest<"agent/get">): Promise<ResponseOf<"agent/get">> {
  const found = await resolveTarget(context, request.target, request.scope, { orEnded: true });
  const behind = await farBehind(context, found);
  const { record, log } = behind ? { record: found, log: behind } : await upToDate(context, found);
  const { id } = record.summary;
  await context.activity.catchUp([id], { wait: false });
  return { agent: detailedAgentView(record, log, context.activity.of(id)) };
}
