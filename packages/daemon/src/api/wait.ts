import { ShepherdError } from "@shepherd/base/errors";
import { Notifier } from "@shepherd/base/notifier";
import type { CheckedRequest, Outcome, OutcomeNote, WaitMark } from "@shepherd/protocol";
import type { AgentRecord } from "../agents/agent-record.ts";
import type { Services } from "../services.ts";
import { summaryView } from "../views/agent-view.ts";

const REFRESH_MS = 1000;

/** The id after which the outcome to wait for comes: the next if one is on its way, and otherwise the latest. */
async function placeOf({ fleet, detector, outcomes }: Services, record: AgentRecord): Promise<number> {
  const live = fleet.find(record.summary.id);
  if (live?.isShown) {
    await fleet.catchUp(live);
    await detector.refresh(live);
  }
  const latest = live && !record.summary.endedAt ? detector.latestOutcome(live) : record.summary.lastOutcome;
  return latest ? latest.id - 1 : outcomes.latestId();
}

export async function mark(services: Services, request: CheckedRequest<"agent/mark">): Promise<WaitMark[]> {
  // A wait often follows its prompt more closely than Herdr's event does.
  if (request.after === undefined) await services.fleet.refresh(REFRESH_MS);
  const named = new Map<string, { target: string; record: AgentRecord }>();
  for (const target of request.targets) {
    const record = await services.targets.agent(target, request.scope);
    named.set(record.summary.id, { target, record });
  }
  return Promise.all(
    [...named].map(async ([agentId, { target, record }]) => {
      if (request.after !== undefined) return { agentId, target, after: request.after };
      return { agentId, target, after: await placeOf(services, record), orLatest: true };
    }),
  );
}

function outcomeFor(
  { outcomes, fleet, detector }: Services,
  { agentId, after, orLatest }: WaitMark,
): Outcome | undefined {
  const next = outcomes.nextOf(agentId, after);
  const live = fleet.find(agentId);
  if (!orLatest || !live) return next;
  const { pastOutcome, summary } = live.record;
  const withAgent = (note: OutcomeNote) => ({ ...note, agent: summaryView(summary) });
  if (pastOutcome?.id === after + 1) return withAgent(pastOutcome);
  // What looked like a turn can come to rest with no outcome, as a start-up or a slash command does.
  const latest = !next && live.isShown && detector.latestOutcome(live);
  return latest ? withAgent(latest) : next;
}

function endedInSilence({ targets }: Services, agentId: string): ShepherdError {
  const summary = targets.byId(agentId)?.summary;
  if (!summary) return new ShepherdError("agent_not_found", `No agent has the id "${agentId}".`);
  const message = `${summary.name ?? summary.agent} in ${summary.paneId} (${agentId}) has ended, and no outcome will follow.`;
  return new ShepherdError("agent_ended", `${message} \`shepherd agent read ${agentId}\` shows what it said.`);
}

export async function wait(
  services: Services,
  { marks, any, now }: CheckedRequest<"agent/wait">,
  signal: AbortSignal,
): Promise<Outcome[]> {
  const { changes, fleet } = services;
  const found = new Map<WaitMark, Outcome>();
  const notifier = new Notifier(signal);
  const onAgent = ({ id }: { id: string }) => fleet.find(id) ?? notifier.notify();
  changes.on("outcome", notifier.notify).on("rest", notifier.notify).on("agent", onAgent);
  try {
    do {
      for (const each of marks) {
        const outcome = found.get(each) ?? outcomeFor(services, each);
        if (outcome) found.set(each, outcome);
      }
      if (now || found.size >= (any ? 1 : marks.length)) return marks.flatMap((each) => found.get(each) ?? []);
      // With a full disk an ended agent's outcome may be still to be stored.
      const hopeless = services.health.failure
        ? []
        : marks.filter((each) => !found.has(each) && !fleet.find(each.agentId));
      if (hopeless[0] && (!any || hopeless.length === marks.length))
        throw endedInSilence(services, hopeless[0].agentId);
    } while (await notifier.wait());
    throw new ShepherdError("daemon_lost", "The wait was given up.");
  } finally {
    changes.off("outcome", notifier.notify).off("rest", notifier.notify).off("agent", onAgent);
  }
}
