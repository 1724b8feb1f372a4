import { monotonicNow } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import { DAY_MS } from "@shepherd/base/duration";
import type { Services } from "./services.ts";
import { forgetBefore } from "./store/janitor.ts";

/** What Herdr does not announce must still show within a second, or within two when nothing else is going on. */
const POLL_MS = 750;
/** Polling is all that an idle daemon does, so after this many polls with no change or work it skips every other. */
const POLLS_UNTIL_CALM = 8;
const FORGET_MS = 3_600_000;

/** Starts all that runs on a timer, until `signal` aborts. */
export function startChores(services: Services, signal: AbortSignal): void {
  const { fleet, binder, archive, recorder, owners, inboxes, seats, changes, health, config } = services;
  const guarded = (chore: () => unknown) => async () => {
    try {
      if (!signal.aborted) await chore();
    } catch (error) {
      if (!signal.aborted) health.fault(error);
    }
  };
  const every = (ms: number, chore: () => unknown) => {
    const timer = setInterval(guarded(chore), ms);
    signal.addEventListener("abort", () => clearInterval(timer));
  };

  let stillPolls = 0;
  changes.on("agent", () => {
    stillPolls = 0;
  });
  every(POLL_MS, () => {
    if (binder.hasNews || fleet.all.some((agent) => agent.record.summary.agentStatus === "working")) stillPolls = 0;
    if (++stillPolls > POLLS_UNTIL_CALM && stillPolls % 2 === 0) return;
    fleet.poll();
    const working = new Set(fleet.all.filter((agent) => agent.record.tracker.worked).map((agent) => agent.log));
    archive.sweep((log) => working.has(log));
    recorder.retry();
    owners.lapse(monotonicNow());
  });

  const followPanes = coalesced(async () => {
    await seats.moveInboxes(inboxes);
    for (const connection of owners.connections) {
      const before = connection.seat;
      connection.seat = await seats.current(before);
      if (connection.seat !== before) changes.emit("inbox");
    }
  });
  changes.on("session", guarded(followPanes));

  const forget = () => {
    const before = Date.now() - config.retentionDays * DAY_MS;
    forgetBefore(before, services);
    archive.pin(services.agents.logs().map(({ location }) => ({ location, messageCount: 0 })));
    return archive.expire(before);
  };
  void guarded(forget)();
  every(FORGET_MS, forget);
}
