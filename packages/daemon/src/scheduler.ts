// The daemon's periodic work.
import { DAY_MS } from "@shepherd/base/duration";
import type { Services } from "./services.ts";

/** What Herdr does not announce must still show within a second, or within two when nothing else is going on. */
const POLL_MS = 750;
/** Polling is all that an idle daemon does, so after this many polls with no change or work it skips every other one. */
const POLLS_UNTIL_IDLE = 8;
const EXPIRE_MS = 3_600_000;

async function expire({ store, inboxes, archive, config, clock }: Services): Promise<void> {
  const before = clock.now() - config.retentionDays * DAY_MS;
  try {
    store.expire(before);
    inboxes.expire(before);
  } finally {
    // This also makes a rebuilt index read ended agents' logs again, which must not wait for a full disk to have room.
    archive.pin(store.spans.pins());
  }
  await archive.expire(before);
}

/** Runs until `signal` aborts. */
export function startScheduler(services: Services, signal: AbortSignal): void {
  const { runner, activity, directory, sessions, owners, paneMoves, archive, health, clock } = services;
  const guarded = (job: () => unknown) => async () => {
    try {
      if (!signal.aborted) await job();
    } catch (error) {
      if (!signal.aborted) health.fault(error);
    }
  };
  const every = (ms: number, job: () => unknown) => {
    const timer = setInterval(guarded(job), ms);
    signal.addEventListener("abort", () => clearInterval(timer));
  };

  let quietPolls = 0;
  runner.on("agent", () => {
    quietPolls = 0;
  });
  every(POLL_MS, () => {
    const isWorking = directory.tracked().some(({ record }) => record.summary.agentStatus === "working");
    if (isWorking || runner.panes.hasNews) quietPolls = 0;
    if (++quietPolls > POLLS_UNTIL_IDLE && quietPolls % 2 === 0) return;
    runner.poll();
    activity.poll();
    owners.expire(clock.monotonic());
  });
  sessions.on("snapshot", guarded(paneMoves.follow));

  void guarded(() => expire(services))();
  void guarded(() => archive.history.resume())();
  every(EXPIRE_MS, async () => {
    // An agent may write a log and delete it between two commands, and its usage must still count.
    await guarded(() => archive.history.refresh())();
    await expire(services);
  });
}
