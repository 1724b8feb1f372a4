import { ShepherdError } from "@shepherd/base/errors";
import { Notifier } from "@shepherd/base/notifier";
import type { CheckedRequest, Outcome, WaitMark } from "@shepherd/protocol";
import { isShown, latestOutcome } from "../../agents/state.ts";
import { outcomeView, summaryView } from "../../agents/view.ts";
import type { StoredOutcome } from "../../store/records.ts";
import type { ApiContext } from "../context.ts";
import { resolveTarget } from "../targets.ts";

/** The id that the awaited outcome must exceed. It admits the next one if that is on its way, and otherwise the latest. */
async function idToExceed({ directory, runner, store }: ApiContext, agentId: string): Promise<number> {
  if (directory.live(agentId)) await runner.logs.catchUp(agentId);
  const live = directory.live(agentId);
  const latest = live
    ? live.phase === "running" && latestOutcome(live)
    : directory.record(agentId)?.summary.lastOutcome;
  return latest ? latest.id - 1 : store.outcomes.ids.latest;
}

export async function mark(
  context: ApiContext,
  { targets, scope, after }: CheckedRequest<"agent/mark">,
): Promise<WaitMark[]> {
  // A wait often comes sooner after its prompt than Herdr's event does.
  if (after === undefined) await context.runner.panes.refresh();
  const named = new Map<string, string>();
  for (const target of targets) {
    // A new agent may be starting in the pane, and its predecessor's last answer would then pass for its own.
    const { summary } = await resolveTarget(context, target, scope, { orEnded: false });
    named.set(summary.id, target);
  }
  return Promise.all(
    [...named].map(async ([agentId, target]) => {
      if (after !== undefined) return { agentId, target, after };
      return { agentId, target, after: await idToExceed(context, agentId), orLatest: true };
    }),
  );
}

function outcomeFor(
  { store, directory }: ApiContext,
  { agentId, after, orLatest }: WaitMark,
): StoredOutcome | undefined {
  const next = store.outcomes.nextOf(agentId, after);
  const live = directory.live(agentId);
  if (!orLatest || !live) return next;
  const { pastOutcome, summary } = live.record;
  if (pastOutcome?.id === after + 1) return { ...pastOutcome, agent: summary };
  // What looked like a turn can come to rest with no outcome, as a start-up or a slash command does.
  const latest = !next && isShown(live) && latestOutcome(live);
  return latest ? { ...latest, agent: summary } : next;
}

function noOutcomeError({ directory }: ApiContext, agentId: string): ShepherdError {
  const record = directory.record(agentId);
  if (!record) return new ShepherdError("agent_not_found", `No agent has the id "${agentId}".`);
  const { name, agent, paneId } = summaryView(record.summary);
  const message = `${name ?? agent} in ${paneId} (${agentId}) has ended, and no outcome will follow.`;
  return new ShepherdError("agent_ended", `${message} \`shepherd agent read ${agentId}\` shows what it said.`);
}

export async function wait(
  context: ApiContext,
  { marks, any, now }: CheckedRequest<"agent/wait">,
  signal: AbortSignal,
): Promise<Outcome[]> {
  const { runner, directory } = context;
  const found = new Map<WaitMark, Outcome>();
  const awaited = new Set(marks.map(({ agentId }) => agentId));
  const changed = new Set(awaited);
  const notifier = new Notifier(signal);
  const onAgent = (id: string) => {
    if (!awaited.has(id)) return;
    changed.add(id);
    notifier.notify();
  };
  runner.on("agent", onAgent);
  try {
    do {
      for (const each of marks) {
        const outcome = changed.has(each.agentId) && !found.has(each) && outcomeFor(context, each);
        if (outcome) found.set(each, outcomeView(outcome));
      }
      changed.clear();
      if (now || found.size >= (any ? 1 : marks.length)) return marks.flatMap((each) => found.get(each) ?? []);
      const ended = marks.filter((each) => !found.has(each) && !directory.live(each.agentId));
      if (ended[0] && (!any || ended.length === marks.length)) throw noOutcomeError(context, ended[0].agentId);
    } while (await notifier.wait());
    throw new ShepherdError("daemon_lost", "The wait was given up.");
  } finally {
    runner.off("agent", onAgent);
  }
}
