// `supervisor.mjs HOME FOLDER`: one detached process for each run, so that its deadline, check and result do not
// depend on the parent.
import { readFileSync } from "node:fs";
import { messageOf } from "@shepherd/base/errors";
import { isHerdrError } from "@shepherd/herdr";
import { writeAtomic } from "@shepherd/system/files";
import { tryLock } from "@shepherd/system/lock";
import { daemonOnDemand } from "../clients/daemon.ts";
import { type Failure, hasEnded } from "../records/run.ts";
import type { AgentChoice } from "../records/spec.ts";
import { isStopping, mayFallBack } from "../rules/transitions.ts";
import { handoverOf } from "../runs/handover.ts";
import { pruneRuns } from "../runs/prune.ts";
import { needsSupervisor } from "../runs/supervisors.ts";
import { groupFolder, notifyGroup, watchOwnFolder } from "../store/groups.ts";
import { promptFile, readRun, requestsFolder, supervisorLock } from "../store/runs.ts";
import { closePane, preventResume } from "./close.ts";
import { end, saveUnfinished } from "./finish.ts";
import { childLock } from "./instructions.ts";
import { monitor } from "./monitor.ts";
import { takeRequests } from "./requests.ts";
import { startChild } from "./start-child.ts";
import { carryOutStop } from "./stop.ts";
import { AttemptFailed, Supervisor } from "./supervisor.ts";

const SWEEP_MS = 500;

/** Runs the present attempt to its end. Herdr is away for a moment at every handoff, so its steps are then repeated. */
async function attempt(supervisor: Supervisor): Promise<Failure | undefined> {
  let away = { since: 0, last: 0 };
  for (;;) {
    try {
      await startChild(supervisor);
      await monitor(supervisor);
      return undefined;
    } catch (error) {
      if (supervisor.signal.aborted) return undefined;
      if (error instanceof AttemptFailed) return error.failure;
      if (!isHerdrError(error, "herdr_unreachable", "herdr_unresponsive", "herdr_disconnected", "server_unavailable")) {
        console.error(error);
        return { cause: supervisor.run.child?.agentId ? "uncertain" : "internal", text: messageOf(error) };
      }
      const now = Date.now();
      away = { since: now - away.last < 15_000 ? away.since : now, last: now };
      if (now - away.since > supervisor.spec.limits.startup) return { cause: "uncertain", text: error.message };
      await supervisor.pause(SWEEP_MS).catch(() => {});
    }
  }
}

/** The next profile starts on whatever the last one left behind, so its task says what that was. */
async function addHandover({ home, run }: Supervisor): Promise<void> {
  const note = await handoverOf(daemonOnDemand({ home, env: process.env }), run);
  if (!note) return;
  const task = readFileSync(promptFile(run, 1), "utf8");
  writeAtomic(promptFile(run, 1), `${task.trimEnd()}\n\n${note}`);
}

/** Takes the run one stage on: it ends it, clears a failed attempt away, begins the next one, or runs the present one. */
async function advance(supervisor: Supervisor): Promise<void> {
  const failure = supervisor.run.attempts.at(-1)?.failure;
  if (failure && !mayFallBack(supervisor.run, failure, supervisor.spec.candidates.length)) {
    await saveUnfinished(supervisor);
    if (!supervisor.run.cancel) end(supervisor, "failed", failure);
  } else if (failure && supervisor.run.pane === "open") {
    const { confirmed, text } = await closePane(supervisor);
    const stuck = { cause: "uncertain", text: `${failure.text}\nNo other profile was tried: ${text}.` } as const;
    if (!confirmed) supervisor.record({ type: "attempt_failed", failure: stuck });
    else if (supervisor.run.pane === "open") supervisor.record({ type: "pane_closed" });
  } else if (failure || supervisor.run.attempts.length === 0) {
    if (failure) await addHandover(supervisor);
    const { profile, kind, model } = supervisor.spec.candidates[supervisor.run.attempts.length] as AgentChoice;
    supervisor.record({ type: "attempt", profile, kind, model });
  } else {
    const failure = await attempt(supervisor);
    if (failure) supervisor.record({ type: "attempt_failed", failure });
  }
}

async function supervise(home: string, folder: string): Promise<void> {
  const lock = tryLock(supervisorLock({ folder }));
  if (!lock) return;
  const supervisor = new Supervisor(home, readRun({ folder }));
  const { group } = supervisor.run.parent;
  if (supervisor.run.attempts.length > 0 && !hasEnded(supervisor.run))
    supervisor.record({ type: "supervisor_replaced" });
  const wakeIfWaiting = () => supervisor.run.state === "waiting" && supervisor.wake();
  watchOwnFolder(requestsFolder(supervisor.run), () => takeRequests(supervisor));
  watchOwnFolder(groupFolder(home, group), wakeIfWaiting);
  watchOwnFolder(childLock(home, supervisor.run), wakeIfWaiting);
  setInterval(() => {
    takeRequests(supervisor);
    preventResume(supervisor);
  }, SWEEP_MS);

  for (takeRequests(supervisor); needsSupervisor(supervisor.run); takeRequests(supervisor)) {
    if (isStopping(supervisor.run)) await carryOutStop(supervisor);
    else if (hasEnded(supervisor.run)) await closePane(supervisor);
    else await advance(supervisor);
  }
  preventResume(supervisor);
  lock.release();
  notifyGroup(home, group);
  await pruneRuns(home);
}

const [home = "", folder = ""] = process.argv.slice(2);
await supervise(home, folder);
process.exit(0);
