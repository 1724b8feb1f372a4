import { setTimeout as sleep } from "node:timers/promises";
import { Bell, type CheckedRequest, type Outcome, ShepherdError, type WaitMark } from "@shepherd/protocol";
import type { AgentRecord } from "../fleet/agent-record.ts";
import { isAtRest } from "../outcomes/rules.ts";
import type { Services } from "../services.ts";

const REFRESH_MS = 1000;
/** Herdr can show a whole short turn before its first line is in the log. */
const LOG_LAG_MS = 2000;
const LOG_POLL_MS = 25;

/** The id after which the outcome to wait for comes: the next one if one is on its way, else the latest. */
async function placeOf({ fleet, announcer }: Services, record: AgentRecord): Promise<number> {
  const latest = () => record.summary.lastOutcome?.id ?? 0;
  const before = latest();
  const live = fleet.find(record.summary.id);
  while (live?.isShown) {
    await fleet.catchUp(live);
    announcer.review(live);
    if (latest() !== before) break;
    if (announcer.expectsOutcome(live)) return before;
    // Work that the log never explains was a flicker or a slash command.
    const isUnexplained = live.workSince > live.announcedAt && Date.now() < live.statusSince + LOG_LAG_MS;
    if (!isUnexplained || !isAtRest(record.summary.agentStatus)) break;
    await sleep(LOG_POLL_MS);
  }
  if (live && !live.isShown && announcer.expectsOutcome(live)) return before;
  return Math.max(latest() - 1, 0);
}

export async function mark(services: Services, request: CheckedRequest<"agent/mark">): Promise<WaitMark[]> {
  // A wait often follows its prompt more closely than Herdr's event does.
  if (request.after === undefined) await services.fleet.refresh(REFRESH_MS);
  const records = new Map<string, AgentRecord>();
  for (const target of request.targets) {
    const record = await services.targets.agent(target, request.scope);
    records.set(record.summary.id, record);
  }
  return Promise.all(
    [...records].map(async ([agentId, record]) => ({
      agentId,
      after: request.after ?? (await placeOf(services, record)),
    })),
  );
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
