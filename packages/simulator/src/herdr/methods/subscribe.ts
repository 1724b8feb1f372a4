import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { RingEvent } from "../event-ring.ts";
import type { Pane } from "../model.ts";
import { statusChange } from "../records.ts";
import { Refusal } from "../refusal.ts";
import type { Session } from "../session.ts";
import { method, optionalText, text, undecodable } from "./method.ts";

const STATUS = "pane.agent_status_changed";
const named = (subjects: Record<string, string>) =>
  Object.entries(subjects).flatMap(([subject, verbs]) => verbs.split(" ").map((verb) => `${subject}.${verb}`));
const BASELINE_EVENTS = named({
  workspace: "created updated renamed closed focused",
  worktree: "created opened removed",
  tab: "created closed renamed focused",
  pane: "created closed focused moved exited agent_detected",
});
const MODERN_EVENTS = named({
  workspace: "metadata_updated moved reordered",
  tab: "moved",
  pane: "updated",
  layout: "updated",
});

const request = z.object({ type: text, pane_id: optionalText, agent_status: optionalText });

/** Gives a subscription's next line, if it has one. */
type Feed = () => object | undefined;

/** Reads the matching events from the ring buffer, one at each call. */
function reader({ events }: Session, from: number, matches: (event: RingEvent) => boolean) {
  let cursor = from;
  return () => {
    const event = events.after(cursor).find(matches);
    cursor = event?.sequence ?? events.sequence;
    return event;
  };
}

function lifecycleFeed(session: Session, name: string): Feed {
  const from = session.settings.release.liveEvents ? session.events.sequence : 0;
  const next = reader(session, from, (event) => event.name === name);
  const type = name.replace(".", "_");
  return () => {
    const event = next();
    return event && { event: type, data: { type, ...event.data } };
  };
}

/** Events match only the pane id that was given, so a change after a move, or from `done` to `idle`, is found by polling. */
function statusFeed(session: Session, pane: Pane, wanted: string | undefined): Feed {
  const { id } = pane;
  const next = reader(session, session.events.sequence, ({ name, data }) => name === STATUS && data.pane_id === id);
  const gist = (data: Record<string, unknown>) =>
    JSON.stringify([data.agent_status, data.title, data.display_agent, data.state_labels]);
  let last = wanted ? "" : gist(statusChange(pane));
  return function feed(): ReturnType<Feed> {
    const queued = next()?.data;
    const data = queued ?? (pane.tab.panes.includes(pane) ? statusChange(pane) : undefined);
    if (!data || (!queued && gist(data) === last)) return undefined;
    last = gist(data);
    return wanted && data.agent_status !== wanted ? feed() : { event: STATUS, data };
  };
}

function openFeed(session: Session, { type, pane_id, agent_status }: z.infer<typeof request>, index: number): Feed {
  if (BASELINE_EVENTS.includes(type) || (session.settings.release.modern && MODERN_EVENTS.includes(type))) {
    return lifecycleFeed(session, type);
  }
  if (type !== STATUS) throw undecodable(`unknown variant \`${type}\``);
  if (pane_id === undefined) throw undecodable("missing field `pane_id`");
  const pane = session.findPane(pane_id);
  const missing = session.settings.release.modern ? "pane_not_found" : "internal_error";
  if (!pane) throw new Refusal(missing, `pane ${pane_id} not found`, (id) => `${id}:sub:${index}:probe`);
  return statusFeed(session, pane, agent_status);
}

export const subscribe = method({ subscriptions: z.array(request) }, async ({ subscriptions }, call) => {
  const { events, settings } = call.session;
  const batched = settings.release.liveEvents;
  const feeds = subscriptions.map((subscription, index) => openFeed(call.session, subscription, index));
  call.send({ id: call.id, result: { type: "subscription_started" } });

  let polled = events.sequence;
  while (!call.signal.aborted) {
    if (batched && events.hasDroppedAfter(polled)) throw new Refusal("events_lost", "the subscriber fell behind");
    polled = events.sequence;
    for (const feed of feeds) {
      for (let line = feed(); line; line = batched ? feed() : undefined) call.send(line);
    }
    await sleep(settings.timing.pollMs);
  }
  return undefined;
});
