import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { setAsideDatabases } from "../../process/home.ts";
import type { ApiContext } from "../context.ts";
import { resolveConversation } from "../conversations.ts";
import { awaitHistory } from "../history.ts";

export async function forget(
  context: ApiContext,
  request: CheckedRequest<"history/forget">,
  signal: AbortSignal,
): Promise<ResponseOf<"history/forget">> {
  const { archive, store, runner } = context;
  // Its subagents and its other logs can only be erased once they are known.
  const indexing = await awaitHistory(context, request, signal);
  const hasOnlyUsage = archive.conversations.hasOnlyUsage(request.id);
  const { id: forgotten } = hasOnlyUsage ? request : (await resolveConversation(context, request, signal)).row;
  const erased = await archive.history.forget(forgotten);
  const spans = erased.flatMap((id) => store.spans.ofConversation(id));
  for (const span of spans) runner.dispatch({ type: "forgotten", span });
  store.forget(spans);
  archive.pin(store.spans.pins());
  // Such a file cannot be edited, and may be the only copy of other conversations, so deleting it is left to the user.
  const setAside = setAsideDatabases(context.home).map(({ path }) => path);
  return { forgotten, related: erased.filter((id) => id !== forgotten), setAside, indexing };
}
