// One detached process for each run, so that deadlines, checks and results do not depend on the parent.
import { isHerdrError } from "@shepherd/herdr";
import { messageOf } from "@shepherd/protocol/errors";
import { needsSupervisor } from "../actions/revive.ts";
import { type Failure, hasEnded } from "../records.ts";
import { isStopping, mayFallBack } from "../rules/transitions.ts";
import { announce, groupFolder, watchFolder } from "../store/groups.ts";
import { tryLock } from "../store/lock.ts";
import { readRun, requestsFolder, supervisorLock } from "../store/runs.ts";
import { ownHold } from "./briefing.ts";
import { closePane } from "./close.ts";
import { end, noteWorktree, saveLastWords } from "./finish.ts";
import { launch } from "./launch.ts";
import { takeRequests } from "./requests.ts";
import { carryOutStop } from "./stop.ts";
import { AttemptFailed, Supervision } from "./supervision.ts";
import { watch } from "./watch.ts";

const SWEEP_MS = 500;

/** Herdr is away for a moment at every handoff, and each step can be taken up again. */
async function attempt(s: Supervision): Promise<Failure | undefined> {
  let away = { since: 0, last: 0 };
  for (;;) {
    try {
      await launch(s);
      await watch(s);
      return undefined;
    } catch (error) {
      if (s.signal.aborted) return undefined;
      if (error instanceof AttemptFailed) return error.failure;
      if (!isHerdrError(error, "herdr_unreachable", "herdr_unresponsive", "herdr_disconnected", "server_unavailable")) {
        console.error(error);
        return { cause: s.run.child?.agentId ? "uncertain" : "internal", text: messageOf(error) };
      }
      const now = Date.now();
      away = { since: now - away.last < 15_000 ? away.since : now, last: now };
      if (now - away.since > s.spec.limits.startup) return { cause: "uncertain", text: error.message };
      await s.pause(SWEEP_MS).catch(() => {});
    }
  }
}

async function work(s: Supervision): Promise<void> {
  const failure = s.run.attempts.at(-1)?.failure;
  if (failure && !mayFallBack(s.run, failure, s.spec.candidates.length)) {
    await saveLastWords(s);
    await noteWorktree(s);
    if (!s.run.cancel) end(s, "failed", failure);
  } else if (failure && s.run.pane === "open") {
    const { confirmed, text } = await closePane(s);
    const stuck = { cause: "uncertain", text: `${failure.text}\nNo other profile was tried: ${text}.` } as const;
    if (!confirmed) s.record({ type: "attempt_failed", failure: stuck });
    else if (s.run.pane === "open") s.record({ type: "pane_closed" });
  } else if (failure || s.run.attempts.length === 0) {
    const { profile = null, kind = "pi", model = null } = s.spec.candidates[s.run.attempts.length] ?? {};
    s.record({ type: "attempt", profile, kind, model });
  } else {
    const failure = await attempt(s);
    if (failure) s.record({ type: "attempt_failed", failure });
  }
}

async function supervise(home: string, folder: string): Promise<void> {
  const release = tryLock(supervisorLock({ folder }));
  if (!release) return;
  const s = new Supervision(home, readRun({ folder }));
  const group = groupFolder(home, s.run.parent.group);
  if (s.run.attempts.length > 0 && !hasEnded(s.run)) s.record({ type: "supervisor_replaced" });
  const cueIfWaiting = () => s.run.state === "waiting" && s.cue();
  watchFolder(requestsFolder(s.run), () => takeRequests(s));
  watchFolder(group, cueIfWaiting);
  watchFolder(ownHold(home, s.run), cueIfWaiting);
  setInterval(() => takeRequests(s), SWEEP_MS);

  for (takeRequests(s); needsSupervisor(s.run); takeRequests(s)) {
    if (isStopping(s.run)) await carryOutStop(s);
    else if (hasEnded(s.run)) await closePane(s);
    else await work(s);
  }
  release();
  announce(group);
}

const [home = "", folder = ""] = process.argv.slice(2);
await supervise(home, folder);
process.exit(0);
