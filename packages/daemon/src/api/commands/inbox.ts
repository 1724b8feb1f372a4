// `inbox` is a command: it creates an inbox on first use, and can acknowledge outcomes or remove it.
import { ShepherdError } from "@shepherd/base/errors";
import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import type { Inbox } from "../../store/records.ts";
import type { ApiContext } from "../context.ts";
import { hasScopeFlags, locateCaller, resolveScope } from "../scopes.ts";

/** A turn that has just ended is confirmed within this time, which is worth waiting for. */
const CONFIRMATION_MS = 150;

async function openInbox(context: ApiContext, { scope, as: name }: CheckedRequest<"inbox">): Promise<Inbox> {
  const { inboxes, directory } = context;
  if (name !== undefined) {
    const holder = { kind: "name", name } as const;
    const [only, another] = inboxes.heldBy(holder);
    const isImplied = only && !another && !hasScopeFlags(scope) && !scope.caller;
    return inboxes.open(holder, isImplied ? only.scope : await resolveScope(context, scope), 0);
  }
  const pane = scope.caller && (await locateCaller(context, scope.caller));
  if (!pane) {
    const message = "It is unclear whose inbox is meant, since this is no known Herdr pane. Name one with `--as NAME`.";
    throw new ShepherdError("scope_required", message);
  }
  const since = directory.inPane(pane)?.record.firstSeenAt ?? 0;
  return inboxes.open({ kind: "pane", pane }, hasScopeFlags(scope) ? await resolveScope(context, scope) : null, since);
}

/** A name has one inbox for each scope in which it was used, and all of them are removed. */
function removeNamed({ inboxes }: ApiContext, name: string, limit: number): ResponseOf<"inbox"> {
  const named = inboxes.heldBy({ kind: "name", name });
  if (named.length === 0) throw new ShepherdError("inbox_not_found", `No inbox is called "${name}".`);
  const unread = new Map(named.flatMap((each) => inboxes.unread(each, -1).outcomes).map((each) => [each.id, each]));
  for (const each of named) inboxes.remove(each);
  return { outcomes: [...unread.values()].sort((a, b) => a.id - b.id).slice(0, limit), unread: unread.size };
}

/** A full disk must not keep anyone from reading. `--ack shown` then covers only what an earlier reply held. */
function noteRead({ inboxes, health }: ApiContext, opened: Inbox, shownThrough: number | undefined): void {
  try {
    inboxes.noteRead(opened, shownThrough);
  } catch (error) {
    health.fault(error);
  }
}

export async function inbox(context: ApiContext, request: CheckedRequest<"inbox">): Promise<ResponseOf<"inbox">> {
  const { inboxes, store, runner } = context;
  const { limit, remove } = request;
  await runner.awaitDueOutcomes(CONFIRMATION_MS);
  if (remove && request.as !== undefined) return removeNamed(context, request.as, limit);
  const opened = await openInbox(context, request);
  const ack = request.ack === "shown" ? opened.shownThrough : request.ack;
  if (ack !== undefined && ack > store.outcomes.ids.latest) {
    throw new ShepherdError("invalid_request", `There is no outcome ${ack} yet. Acknowledge an id that you have read.`);
  }
  if (ack !== undefined) inboxes.acknowledge(opened, ack);
  const reply = inboxes.unread(opened, limit);
  if (remove) inboxes.remove(opened);
  else noteRead(context, opened, request.peek ? undefined : reply.outcomes.at(-1)?.id);
  return reply;
}
