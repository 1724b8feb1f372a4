import { frameUntrusted } from "@shepherd/base/untrusted";
import { hasEnded, undeliveredPrompt } from "../records/run.ts";
import { hasUnknownCost, overspending, UNKNOWN_COST } from "../rules/budget.ts";
import { nextStep, type Observation } from "../rules/next-step.ts";
import { feedbackOf, runCheck } from "./check.ts";
import { Delivery } from "./deliver.ts";
import { end, latestAnswerRef, noteWorktree, saveAnswer } from "./finish.ts";
import { Observer } from "./observer.ts";
import { checkReadOnly } from "./read-only.ts";
import { AttemptFailed, backoffMs, type Supervisor } from "./supervisor.ts";

const POLL_MS = 1000;
/** A child that has the launcher's extension is woken by that, and gets this long to take its notices itself. */
const SELF_WAKE_MS = 10_000;

/** Sends a child the notices of its own children, when it has ended its turn without collecting them. */
function relayNotices(supervisor: Supervisor, { unreadSince, unchangedMs }: Observation): void {
  const unreadMs = Math.min(unchangedMs, Date.now() - Date.parse(unreadSince ?? ""));
  const notices = supervisor.childMailbox.unread();
  if (notices.length === 0 || (supervisor.kind.loadsExtension && unreadMs < SELF_WAKE_MS)) return;
  const quoted = frameUntrusted(notices.map(({ name, text }) => ({ name, text })));
  const advice = "Go on with your task, and end with your whole result.";
  supervisor.queuePrompt("results", `Agents that you launched have reported back.\n${quoted}\n${advice}`);
  supervisor.childMailbox.acknowledge((notice) => notices.some(({ id }) => id === notice.id));
}

/** Stores the answer and runs the check. The run then ends, unless the check's failure goes back to the child. */
async function finish(supervisor: Supervisor, { agent, outcome }: Observation): Promise<void> {
  await saveAnswer(supervisor, supervisor.daemon, outcome?.ref ?? latestAnswerRef(supervisor.run, agent));
  await checkReadOnly(supervisor);
  // A message that came in the meantime will get another answer, and a check of this one would use up a retry.
  if (supervisor.run.check && !undeliveredPrompt(supervisor.run)) await runCheck(supervisor, supervisor.run.check);
  await noteWorktree(supervisor);
  supervisor.signal.throwIfAborted();
  if (undeliveredPrompt(supervisor.run)) return;

  const { check } = supervisor.run;
  if (!check || check.verdict === "accepted") end(supervisor, "done");
  else if (check.verdict === "error")
    end(supervisor, "failed", { cause: "check", text: "Its check could not be completed." });
  else if (check.rounds > check.retries || agent.endedAt) end(supervisor, "rejected");
  else supervisor.queuePrompt("check", feedbackOf(check));
}

/** Records a stop if the run has passed its budget, and says whether it did. */
function stopIfOverBudget(supervisor: Supervisor, { agent }: Observation): boolean {
  const { run, spec } = supervisor;
  if (hasUnknownCost(run, spec.budget)) supervisor.warn(UNKNOWN_COST);
  const text = overspending(run, agent, spec.budget);
  if (!text) return false;
  supervisor.warn(text);
  supervisor.record({ type: "stop", mode: "budget" });
  return true;
}

async function act(supervisor: Supervisor, seen: Observation): Promise<void> {
  const { run, spec, daemon } = supervisor;
  const step = nextStep(run, seen, spec.limits.stall);
  switch (step.action) {
    case "fail":
      throw new AttemptFailed(step.failure.cause, step.failure.text);
    case "finish":
      return finish(supervisor, seen);
    case "report":
      return supervisor.report(step.attention);
    case "await_answer":
      return saveAnswer(supervisor, daemon, latestAnswerRef(run, seen.agent));
    case "work":
      if (run.state !== "working" && run.state !== "starting") supervisor.record({ type: "working" });
      return;
    case "wait":
    case "relay":
      if (run.state !== "waiting") supervisor.record({ type: "waiting" });
      if (step.action === "relay") relayNotices(supervisor, seen);
  }
}

/** Delivers the prompts of a child that is ready, and follows it until its run ends. */
export async function monitor(supervisor: Supervisor): Promise<void> {
  const observer = new Observer(supervisor);
  const delivery = new Delivery(supervisor);
  for (;;) {
    const seen = await observer.observe();
    if (supervisor.run.prompts.length === 0) {
      await noteWorktree(supervisor);
      // A message may have been queued while git was at work.
      if (supervisor.run.prompts.length === 0) return end(supervisor, "ready");
    }
    if (stopIfOverBudget(supervisor, seen)) return;
    const obstacle = await delivery.step(seen);
    if (obstacle) supervisor.report(obstacle);
    else await act(supervisor, seen);
    if (hasEnded(supervisor.run)) return;
    const isDelivering = undeliveredPrompt(supervisor.run) && !supervisor.run.attention;
    await supervisor.pause(isDelivering ? backoffMs(seen.unchangedMs) : POLL_MS);
  }
}
