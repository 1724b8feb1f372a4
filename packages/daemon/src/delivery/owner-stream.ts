// What a connected Pi is sent: its ownership and, while it owns its workspace, the other agents and its unread outcomes.
import { Notifier } from "@shepherd/base/notifier";
import type { Outcome, OwnerEvent } from "@shepherd/protocol";
import type { Directory } from "../agents/directory.ts";
import { isAnsweredBlock } from "../agents/outcomes/blocks.ts";
import type { Runner } from "../agents/runner/runner.ts";
import { isInScope, paneOf } from "../agents/state.ts";
import { isSameTerminal, scopeAround } from "../panes/location.ts";
import type { Inbox } from "../store/records.ts";
import type { Inboxes } from "./inboxes.ts";
import type { Connection, Owners } from "./owners.ts";

const PENDING_AT_ONCE = 100;

interface Parts {
  runner: Runner;
  directory: Directory;
  inboxes: Inboxes;
  owners: Owners;
}

/** An answered block is only left out, not acknowledged, since one that flickers comes back with no new outcome. */
function pendingOf({ inboxes, directory }: Parts, inbox: Inbox): { outcomes: Outcome[]; unread: number } {
  const all = inboxes.unread(inbox, PENDING_AT_ONCE);
  const outcomes = all.outcomes.filter(
    (outcome) => !isAnsweredBlock(outcome, directory.live(outcome.agent.id)?.record),
  );
  return { outcomes, unread: all.unread - (all.outcomes.length - outcomes.length) };
}

/** Everything that a Pi should know at present. */
function eventsFor(parts: Parts, connection: Connection): OwnerEvent[] {
  const { owners, directory } = parts;
  const ownership = { type: "ownership", ...owners.ownership(connection) } as const;
  const inbox = owners.inboxOf(connection);
  if (!inbox) return [ownership];
  const others = directory
    .shown(scopeAround(connection.pane))
    .filter(({ record }) => !isSameTerminal(paneOf(record), connection.pane));
  return [
    ownership,
    { type: "snapshot", agents: others.map(({ record }) => directory.view(record)) },
    { type: "pending", ...pendingOf(parts, inbox) },
  ];
}

/** Sends each of those events whenever it differs from the last one sent. */
export async function* ownerStream(
  parts: Parts,
  pi: Omit<Connection, "id">,
  signal: AbortSignal,
): AsyncGenerator<OwnerEvent> {
  const { owners, inboxes, runner, directory } = parts;
  const connection = owners.connect(pi);
  const notifier = new Notifier(signal);
  let listed = new Set<string>();
  const onAgent = (id: string) => {
    const record = directory.live(id)?.record;
    // An agent that has no live record has just ended, perhaps with an outcome.
    const isNear = !record || listed.has(id) || isInScope(record, scopeAround(connection.pane));
    if (isNear && owners.inboxOf(connection)) notifier.notify();
  };
  runner.on("agent", onAgent);
  inboxes.on("change", notifier.notify);
  owners.on("moved", notifier.notify);
  try {
    // The connection names the Pi's log, which is new evidence for its binding.
    void runner.panes.bind();
    const ownership = owners.ownership(connection);
    let sent = [JSON.stringify({ type: "ownership", ...ownership })];
    yield { type: "ready", connection: connection.id, ...ownership };
    do {
      const events = eventsFor(parts, connection);
      listed = new Set(events.flatMap((event) => (event.type === "snapshot" ? event.agents.map(({ id }) => id) : [])));
      const before = sent;
      sent = events.map((event) => JSON.stringify(event));
      // A Pi forgets the other two when it is told of its ownership, so they are then sent again.
      yield* events.filter((_, index) => sent[index] !== before[index] || sent[0] !== before[0]);
    } while (await notifier.wait());
  } finally {
    runner.off("agent", onAgent);
    inboxes.off("change", notifier.notify);
    owners.off("moved", notifier.notify);
    owners.disconnect(connection);
  }
}
