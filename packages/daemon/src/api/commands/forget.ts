import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import type { ApiContext } from "../context.ts";
import { resolveConversation } from "../conversations.ts";
import { awaitHistory } from "../history.ts";

export async function forget(
  context: ApiContext,
  request: CheckedRequest<"history/forget">,
  signal: AbortSignal,
): Promise<ResponseOf<"history/forget">> {
  const { archive, store, runner } = context;
  // Its subagents and the copies of its log can only be erased once they are known.
  const indexing = await awaitHistory(context, request, signal);
  const { row } = await resolveConversation(context, request, signal);
  const copies = row.sessionId === null ? [] : archive.conversations.withSessionId(row.sessionId);
  const erased: string[] = [];
  for (const id of new Set([row.id, ...copies.flatMap((copy) => (copy.kind === row.kind ? copy.id : []))])) {
    const ids = await archive.history.forget(id);
    const spans = ids.flatMap((each) => store.spans.ofConversation(each));
    for (const span of spans) runner.dispatch({ type: "forgotten", span });
    store.forget(spans);
    erased.push(...ids);
  }
  archive.pin(store.spans.pins());
  return { forgotten: row.id, related: erased.filter((id) => id !== row.id), indexing };
}
