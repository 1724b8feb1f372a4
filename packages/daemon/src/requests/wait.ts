import { Bell, type CheckedRequest, type Outcome, ShepherdError, type WaitMark } from "@shepherd/protocol";
import type { Services } from "../services.ts";

/** For each target: the next outcome if one is on its way, else its latest. */
export async function mark(services: Services, request: CheckedRequest<"agent/mark">): Promise<WaitMark[]> {
  const { targets, fleet, announcer } = services;
  const marks = new Map<string, WaitMark>();
  for (const target of request.targets) {
    const record = await targets.agent(target, request.scope);
    const agentId = record.summary.id;
    const live = fleet.find(agentId);
    const latestBefore = record.summary.lastOutcome?.id ?? 0;
    await live?.log?.catchUp();
    const latest = record.summary.lastOutcome?.id ?? 0;
    const isExpected = latest === latestBefore && live !== undefined && announcer.expectsOutcome(live);
    marks.set(agentId, { agentId, after: request.after ?? (isExpected ? latest : Math.max(latest - 1, 0)) });
  }
  return [...marks.values()];
}

function endedInSilence({ targets }: Services, agentId: string): ShepherdError {
  const summary = targets.byId(agentId)?.summary;
  if (!summary) return new ShepherdError("agent_not_found", `No agent has the id "${agentId}".`);
  const message = `${summary.name ?? summary.agent} in ${summary.paneId} has ended, and no outcome will follow.`;
  return new ShepherdError("agent_ended", `${message} \`shepherd agent read ${agentId}\` shows what it said.`);
}

export async function wait(
  services: Services,
  { marks, any }: CheckedRequest<"agent/wait">,
  signal: AbortSignal,
): Promise<Outcome[]> {
  const { changes, outcomes, fleet } = services;
  const found = new Map<WaitMark, Outcome>();
  const bell = new Bell(signal);
  const onAgent = ({ id }: { id: string }) => fleet.find(id) ?? bell.ring();
  changes.on("outcome", bell.ring).on("agent", onAgent);
  try {
    do {
      for (const each of marks) {
        const outcome = found.get(each) ?? outcomes.nextOf(each.agentId, each.after);
        if (outcome) found.set(each, outcome);
      }
      if (found.size >= (any ? 1 : marks.length)) return marks.flatMap((each) => found.get(each) ?? []);
      // With a full disk an ended agent's outcome may be still to be stored.
      const hopeless = services.health.failure
        ? []
        : marks.filter((each) => !found.has(each) && !fleet.find(each.agentId));
      if (hopeless[0] && (!any || hopeless.length === marks.length))
        throw endedInSilence(services, hopeless[0].agentId);
    } while (await bell.next());
    throw new ShepherdError("daemon_lost", "The wait was given up.");
  } finally {
    changes.off("outcome", bell.ring).off("agent", onAgent);
  }
}
