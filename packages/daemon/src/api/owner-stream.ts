import { capabilitiesOf } from "@shepherd/agents/kinds";
import { ShepherdError } from "@shepherd/base/errors";
import { Notifier } from "@shepherd/base/notifier";
import type { CheckedRequest, Outcome, OwnerEvent } from "@shepherd/protocol";
import { contains, isSameTerminal, type Seat, workspaceOf } from "../agents/area.ts";
import type { LiveAgent } from "../agents/live-agent.ts";
import { isAnsweredBlock } from "../agents/outcomes/blocks.ts";
import type { Connection } from "../delivery/owners.ts";
import type { Inbox } from "../delivery/rules.ts";
import type { Services } from "../services.ts";
import { agentView } from "../views/agent-view.ts";

const PENDING_AT_ONCE = 100;

/** The seat of the Pi that asks, provided that it is its pane's own agent and not one which that agent started. */
export async function admit(services: Services, { caller, pid }: CheckedRequest<"owner/connect">): Promise<Seat> {
  const { scopes, fleet, owners, binder } = services;
  const seat = await scopes.seat({ ...caller, sessionId: undefined });
  // Herdr may be starting or handing over, so the Pi should keep trying.
  if (!seat) throw new ShepherdError("daemon_lost", "Herdr does not know this Pi's pane at present.");
  const mirror = fleet.sessions.get(seat.socketPath);
  mirror?.doubtProcesses(seat.paneId);
  await mirror?.refresh();
  const agent = fleet.all.find((each) => each.sighting && isSameTerminal(each.seat, seat));
  const isOwnAgent =
    !agent ||
    (capabilitiesOf(agent.record.summary.agent).hasExtension && (await binder.isPaneAgent(pid, agent.facts(null))));
  if (isOwnAgent && (owners.connectionAt(seat)?.pid ?? pid) === pid) return seat;
  throw new ShepherdError(
    "not_pane_agent",
    `This Pi is not the agent of pane ${seat.paneId}, so it cannot own a workspace.`,
  );
}

/**
 * The owner's unread outcomes, without the blocks that have been answered. One that its agent has gone on from is
 * acknowledged. Until then it is only left out, since a block that flickers comes back with no new outcome.
 */
function pendingOf({ inboxes, fleet }: Services, inbox: Inbox): { outcomes: Outcome[]; unread: number } {
  const { outcomes, unread } = inboxes.unread(inbox, PENDING_AT_ONCE);
  const recordOf = ({ agent }: Outcome) => fleet.find(agent.id)?.record;
  const answered = outcomes.filter((outcome) => isAnsweredBlock(outcome, recordOf(outcome)));
  const superseded = answered.filter((outcome) => recordOf(outcome)?.summary.lastOutcome?.id !== outcome.id);
  if (superseded.length > 0)
    inboxes.acknowledge(
      inbox,
      superseded.map(({ id }) => id),
    );
  return { outcomes: outcomes.filter((outcome) => !answered.includes(outcome)), unread: unread - answered.length };
}

/** Everything that a Pi should know at present. The stream sends the parts that have changed. */
function stateOf(services: Services, connection: Connection): OwnerEvent[] {
  const { owners, fleet } = services;
  const ownership = { type: "ownership", ...owners.ownership(connection) } as const;
  const inbox = owners.inboxOf(connection);
  if (!inbox) return [ownership];
  const others = fleet
    .shown(workspaceOf(connection.seat))
    .filter((agent) => !isSameTerminal(agent.seat, connection.seat));
  return [
    ownership,
    { type: "snapshot", agents: others.map((agent) => agentView(agent.record, agent.log)) },
    { type: "pending", ...pendingOf(services, inbox) },
  ];
}

export async function* ownerStream(
  services: Services,
  { pid, sessionFile }: CheckedRequest<"owner/connect">,
  seat: Seat,
  signal: AbortSignal,
): AsyncGenerator<OwnerEvent> {
  const { owners, changes, fleet } = services;
  const connection = owners.connect({ pid, sessionFile, seat });
  const notifier = new Notifier(signal);
  let present = new Set<string>();
  const onAgent = ({ id, record }: LiveAgent) => {
    const isNear = present.has(id) || contains(workspaceOf(connection.seat), record.socketPath, record.summary);
    if (isNear && owners.inboxOf(connection)) notifier.notify();
  };
  changes.on("agent", onAgent).on("inbox", notifier.notify);
  try {
    void fleet.bind();
    const ownership = owners.ownership(connection);
    let sent = [JSON.stringify({ type: "ownership", ...ownership })];
    yield { type: "ready", connection: connection.id, ...ownership };
    do {
      const state = stateOf(services, connection);
      present = new Set(state.flatMap((event) => (event.type === "snapshot" ? event.agents.map(({ id }) => id) : [])));
      const before = sent;
      sent = state.map((event) => JSON.stringify(event));
      // A Pi forgets the rest when it is told of its ownership.
      yield* state.filter((_, place) => sent[place] !== before[place] || sent[0] !== before[0]);
    } while (await notifier.wait());
  } finally {
    changes.off("agent", onAgent).off("inbox", notifier.notify);
    owners.disconnect(connection);
  }
}
