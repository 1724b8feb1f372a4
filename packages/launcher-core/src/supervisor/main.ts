// One detached process for each run, so that deadlines, checks and results do not depend on the parent.
import { readFileSync } from "node:fs";
import { messageOf } from "@shepherd/base/errors";
import { isHerdrError } from "@shepherd/herdr";
import { type Failure, hasEnded } from "../records/run.ts";
import { isStopping, mayFallBack } from "../rules/transitions.ts";
import { handoverOf } from "../runs/handover.ts";
import { needsSupervisor } from "../runs/supervisors.ts";
import { writeAtomic } from "../store/files.ts";
import { announce, groupFolder, watchFolder } from "../store/groups.ts";
import { tryLock } from "../store/lock.ts";
import { promptFile, readRun, requestsFolder, supervisorLock } from "../store/runs.ts";
import { closePane, preventResume } from "./close.ts";
import { end, noteWorktree, saveLastWords } from "./finish.ts";
import { ownHold } from "./instructions.ts";
import { launch } from "./launch.ts";
import { watch } from "./monitor.ts";
import { takeRequests } from "./requests.ts";
import { carryOutStop } from "./stop.ts";
import { AttemptFailed, Supervision } from "./supervision.ts";

const SWEEP_MS = 500;

/** Herdr is away for a moment at every handoff, and each step can be taken up again. */
async function attempt(supervision: Supervision): Promise<Failure | undefined> {
  let away = { since: 0, last: 0 };
  for (;;) {
    try {
      await launch(supervision);
      await watch(supervision);
      return undefined;
    } catch (error) {
      if (supervision.signal.aborted) return undefined;
      if (error instanceof AttemptFailed) return error.failure;
      if (!isHerdrError(error, "herdr_unreachable", "herdr_unresponsive", "herdr_disconnected", "server_unavailable")) {
        console.error(error);
        return { cause: supervision.run.child?.agentId ? "uncertain" : "internal", text: messageOf(error) };
      }
      const now = Date.now();
      away = { since: now - away.last < 15_000 ? away.since : now, last: now };
      if (now - away.since > supervision.spec.limits.startup) return { cause: "uncertain", text: error.message };
      await supervision.pause(SWEEP_MS).catch(() => {});
    }
  }
}

/** The next profile starts on whatever the last one left behind, so its task says what that was. */
async function addHandover({ home, run }: Supervision): Promise<void> {
  const note = await handoverOf({ home, env: process.env }, run);
  if (!note) return;
  const task = readFileSync(promptFile(run, 1), "utf8");
  writeAtomic(promptFile(run, 1), `${task.trimEnd()}\n\n${note}`);
}

async function work(supervision: Supervision): Promise<void> {
  const failure = supervision.run.attempts.at(-1)?.failure;
  if (failure && !mayFallBack(supervision.run, failure, supervision.spec.candidates.length)) {
    await saveLastWords(supervision);
    await noteWorktree(supervision);
    if (!supervision.run.cancel) end(supervision, "failed", failure);
  } else if (failure && supervision.run.pane === "open") {
    const { confirmed, text } = await closePane(supervision);
    const stuck = { cause: "uncertain", text: `${failure.text}\nNo other profile was tried: ${text}.` } as const;
    if (!confirmed) supervision.record({ type: "attempt_failed", failure: stuck });
    else if (supervision.run.pane === "open") supervision.record({ type: "pane_closed" });
  } else if (failure || supervision.run.attempts.length === 0) {
    if (failure) await addHandover(supervision);
    const {
      profile = null,
      kind = "pi",
      model = null,
    } = supervision.spec.candidates[supervision.run.attempts.length] ?? {};
    supervision.record({ type: "attempt", profile, kind, model });
  } else {
    const failure = await attempt(supervision);
    if (failure) supervision.record({ type: "attempt_failed", failure });
  }
}

async function supervise(home: string, folder: string): Promise<void> {
  const release = tryLock(supervisorLock({ folder }));
  if (!release) return;
  const supervision = new Supervision(home, readRun({ folder }));
  const group = groupFolder(home, supervision.run.parent.group);
  if (supervision.run.attempts.length > 0 && !hasEnded(supervision.run))
    supervision.record({ type: "supervisor_replaced" });
  const cueIfWaiting = () => supervision.run.state === "waiting" && supervision.cue();
  watchFolder(requestsFolder(supervision.run), () => takeRequests(supervision));
  watchFolder(group, cueIfWaiting);
  watchFolder(ownHold(home, supervision.run), cueIfWaiting);
  setInterval(() => takeRequests(supervision), SWEEP_MS);
  setInterval(() => preventResume(supervision), SWEEP_MS);

  for (takeRequests(supervision); needsSupervisor(supervision.run); takeRequests(supervision)) {
    if (isStopping(supervision.run)) await carryOutStop(supervision);
    else if (hasEnded(supervision.run)) await closePane(supervision);
    else await work(supervision);
  }
  preventResume(supervision);
  release();
  announce(group);
}

const [home = "", folder = ""] = process.argv.slice(2);
await supervise(home, folder);
process.exit(0);
