import { homedir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { shepherdHome } from "@shepherd/client/environment";
import { Project } from "@shepherd/launcher-core/settings/project";
import { oncePerProcess } from "@shepherd/shepherd-pi/shared";
import type { Update } from "@shepherd/shepherd-pi/wake/message";
import type { WakeQueue } from "@shepherd/shepherd-pi/wake/queue";
import { registerWatchdogCommand } from "./command.ts";
import { linesOf, merge, type Review, tally, verdictOf } from "./findings.ts";
import { createHold } from "./hold.ts";
import { checkTypes } from "./language-server.ts";
import { reviewDiff } from "./reviewer.ts";
import { MAX_ROUNDS } from "./rounds.ts";
import { type Examine, type Report, Watchdog } from "./watchdog.ts";

const RECHECK_MS = 50;
const UNFINISHED = "Watchdog: incomplete\nnot checked: the latest edits, because the watchdog was stopped";
const HINT =
  "The watchdog checked your changes, and may be wrong. Fix each blocker that is real, weigh each concern, and end " +
  "with your whole final answer, saying what you left.";

function updateOf(news: NonNullable<Report["news"]>): Update {
  const text = linesOf(news).join("\n");
  const facts = { round: `${news.round} of ${MAX_ROUNDS}` };
  return { id: crypto.randomUUID(), subject: "watchdog", label: "Watchdog", state: verdictOf(news), text, facts };
}

export function installWatchdog(pi: ExtensionAPI, queue: WakeQueue): void {
  const memory = oncePerProcess("watchdog/1", {
    on: process.env.SHEPHERD_LAUNCH_WATCHDOG === "1",
    reviews: new Map<string, Review>(),
    unsent: [] as Update[],
  });
  const hold = createHold(process.env.SHEPHERD_LAUNCH_HOLD);
  let watchdog: Watchdog | undefined;
  let baseline: Promise<void> | undefined;
  let request = "";
  // Aborted by whatever makes the work under way pointless, the end of the session included.
  let current = new AbortController();

  function callOff(): AbortSignal {
    current.abort();
    current = new AbortController();
    return current.signal;
  }

  function showStatus({ ui }: ExtensionContext, detail?: string) {
    ui.setStatus("watchdog", detail ? `◎ Watchdog · ${detail}` : memory.on ? "◎ Watchdog" : undefined);
  }

  const examiner =
    (ctx: ExtensionContext): Examine =>
    async (change, signal) => {
      signal.throwIfAborted();
      showStatus(ctx, "reviewing");
      const { trusted } = new Project(shepherdHome(), homedir(), change.root);
      const models = { model: ctx.model, modelRegistry: ctx.modelRegistry };
      const types = checkTypes(change, { env: process.env, trusted, signal });
      return merge(await Promise.all([types, reviewDiff(change.patch, request, models, signal)]));
    };

  function conclude(report: Report | undefined, ctx: ExtensionContext) {
    showStatus(ctx, report && tally(report.review));
    if (report?.news) {
      memory.unsent.push(updateOf(report.news));
      return queue.changed();
    }
    const lines = report ? linesOf(report.review) : [];
    const warning = report && lines.length > 0 ? [`Watchdog: ${tally(report.review)}`, ...lines].join("\n") : undefined;
    if (warning) ctx.ui.notify(warning, "warning");
    hold.release(warning);
  }

  async function reviewOnceSettled(answered: boolean, ctx: ExtensionContext) {
    const signal = callOff();
    while (!signal.aborted && !queue.isIdle()) await sleep(RECHECK_MS, undefined, { ref: false });
    await baseline;
    if (signal.aborted) return;
    // Work that was cut short is reviewed with the turn that finishes it.
    const report = answered ? await watchdog?.settle(examiner(ctx), signal) : undefined;
    if (!signal.aborted) conclude(report, ctx);
  }

  async function checkNow(ctx: ExtensionContext) {
    const signal = callOff();
    const report = await watchdog?.check(examiner(ctx), signal);
    if (signal.aborted) return;
    if (!report) ctx.ui.notify("Watchdog: there are no uncommitted changes to check.", "info");
    else if (verdictOf(report.review) === "passed") ctx.ui.notify("Watchdog: passed", "info");
    conclude(report, ctx);
  }

  registerWatchdogCommand(pi, {
    isOn: () => memory.on,
    turn(on, ctx) {
      memory.on = on;
      if (!on) {
        callOff();
        watchdog?.forget();
        memory.unsent = [];
        hold.release(UNFINISHED);
      }
      showStatus(ctx);
    },
    check(ctx) {
      if (!ctx.isIdle()) throw new Error("Pi is still working. Run /watchdog check when it has finished.");
      checkNow(ctx).catch(() => {});
    },
  });
  pi.on("session_start", ({ reason }, ctx) => {
    // Without a UI, Pi ends with its turn, before any finding could go back.
    if (!ctx.hasUI) return;
    watchdog ??= new Watchdog(ctx.cwd, memory.reviews);
    // Findings belong to the conversation that made the change.
    if (reason !== "reload") memory.unsent = [];
    if (memory.on) showStatus(ctx);
    queue.add({
      name: "watchdog",
      hint: HINT,
      pending: () => memory.unsent,
      acknowledge(ids) {
        memory.unsent = memory.unsent.filter(({ id }) => !ids.includes(id));
      },
    });
  });
  pi.on("session_shutdown", () => {
    callOff();
    watchdog?.close();
    hold.release(UNFINISHED);
  });
  pi.on("before_agent_start", ({ prompt }) => {
    request = prompt ?? request;
  });
  pi.on("agent_start", (_event, ctx) => {
    callOff();
    showStatus(ctx);
    if (!memory.on || !watchdog) return;
    hold.take();
    baseline = watchdog.begin();
  });
  // The baseline is taken while the model thinks, and no tool may run ahead of it.
  pi.on("tool_call", () => baseline);
  pi.on("agent_end", ({ messages }, ctx) => {
    const stopReason = messages.findLast((message) => message.role === "assistant")?.stopReason;
    if (memory.on) reviewOnceSettled(stopReason !== "error" && stopReason !== "aborted", ctx).catch(() => {});
    else watchdog?.forget();
  });
}
