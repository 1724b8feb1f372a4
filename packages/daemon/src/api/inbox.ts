import { ShepherdError } from "@shepherd/base/errors";
import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { isSameTerminal } from "../agents/area.ts";
import type { Inbox } from "../delivery/rules.ts";
import type { Services } from "../services.ts";
import { hasScopeFlags } from "./scopes.ts";

const CONFIRMATION_MS = 150;

async function inboxOf(
  { scopes, inboxes, fleet }: Services,
  { scope, as: name }: CheckedRequest<"inbox">,
): Promise<Inbox> {
  // Stored as JSON, which has no undefined, and compared with what was stored.
  const area = async () => JSON.parse(JSON.stringify(await scopes.area(scope)));
  if (name !== undefined) {
    const holder = { kind: "name", name } as const;
    const [only, another] = inboxes.heldBy(holder);
    const isImplied = only && !another && !hasScopeFlags(scope) && !scope.caller;
    return inboxes.open(holder, isImplied ? only.area : await area(), 0);
  }
  const seat = scope.caller && (await scopes.seat(scope.caller));
  if (!seat) {
    const message = "It is unclear whose inbox is meant, since this is no known Herdr pane. Name one with `--as NAME`.";
    throw new ShepherdError("scope_required", message);
  }
  const since = fleet.all.find((agent) => isSameTerminal(agent.seat, seat))?.record.firstSeenAt ?? 0;
  return inboxes.open({ kind: "pane", seat }, hasScopeFlags(scope) ? await area() : null, since);
}

/** A name has one inbox for each scope in which it was used, and all of them go. */
function removeNamed({ inboxes }: Services, name: string, limit: number): ResponseOf<"inbox"> {
  const held = inboxes.heldBy({ kind: "name", name });
  if (held.length === 0) throw new ShepherdError("inbox_not_found", `No inbox is called "${name}".`);
  const unread = new Map(held.flatMap((each) => inboxes.unread(each, -1).outcomes).map((each) => [each.id, each]));
  for (const each of held) inboxes.remove(each);
  return { outcomes: [...unread.values()].sort((a, b) => a.id - b.id).slice(0, limit), unread: unread.size };
}

export async function inbox(services: Services, request: CheckedRequest<"inbox">): Promise<ResponseOf<"inbox">> {
  const { inboxes, outcomes, detector } = services;
  // A turn that has just ended is worth the moment that it takes to confirm.
  await detector.imminent(CONFIRMATION_MS);
  if (request.remove && request.as !== undefined) return removeNamed(services, request.as, request.limit);
  const held = await inboxOf(services, request);
  if (request.ack !== undefined) {
    if (request.ack > outcomes.latestId()) {
      throw new ShepherdError(
        "invalid_request",
        `There is no outcome ${request.ack} yet. Acknowledge an id that you have read.`,
      );
    }
    inboxes.acknowledge(held, request.ack);
  }
  const reply = inboxes.unread(held, request.limit);
  if (request.remove) inboxes.remove(held);
  return reply;
}
