import { homedir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { shepherdHome } from "@shepherd/client/environment";
import { Project } from "@shepherd/launcher-core/settings";
import { oncePerProcess } from "@shepherd/shepherd-pi/shared";
import type { Update } from "@shepherd/shepherd-pi/wake/message";
import type { WakeQueue } from "@shepherd/shepherd-pi/wake/queue";
import { gradeOf, linesOf, merge, type Review, summaryOf } from "./findings.ts";
import { checkTypes } from "./language-server.ts";
import { describeReviewer, setModel, setThinking } from "./model-command.ts";
import { reviewDiff } from "./reviewer.ts";
import { MAX_ROUNDS } from "./rounds.ts";
import { createRunLock } from "./run-lock.ts";
import { changeSettings, startsOn } from "./settings.ts";
import { type Examine, type RoundResult, Watchdog } from "./watchdog.ts";

const RECHECK_MS = 50;
const UNFINISHED = "Watchdog: incomplete\nnot checked: the latest edits, because the watchdog was stopped";
const HINT =
  "The watchdog checked your changes, and may be wrong. Fix each blocker that is real, weigh each concern, and end " +
  "with your whole final answer, saying what you left.";

function updateOf(toSend: NonNullable<RoundResult["toSend"]>): Update {
  const text = linesOf(toSend).join("\n");
  const facts = { round: `${toSend.round} of ${MAX_ROUNDS}` };
  return { id: crypto.randomUUID(), subject: "watchdog", label: "Watchdog", state: gradeOf(toSend), text, facts };
}

/** The watchdog of one Pi session. The launcher's extension loads it on demand, and passes Pi's events on to it. */
export class WatchdogSession {
  readonly #queue: WakeQueue;
  /** The user's latest prompt, against which the reviewer judges a change. */
  readonly #request: () => string;
  /** This outlives the session, so that a reload neither turns the watchdog off nor repeats a review. */
  readonly #state = oncePerProcess("watchdog/1", {
    on: startsOn(),
    reviews: new Map<string, Review>(),
    unsent: [] as Update[],
  });
  readonly #runLock = createRunLock(process.env.SHEPHERD_LAUNCH_HOLD);
  #watchdog: Watchdog | undefined;
  #current = new AbortController();
  /** Resolves once the tree from before the turn has been noted. No tool may run until then. */
  baseline: Promise<void> | undefined;

  constructor(queue: WakeQueue, request: () => string) {
    this.#queue = queue;
    this.#request = request;
  }

  start(ctx: ExtensionContext, isReload: boolean): void {
    // Without a UI, Pi ends with its turn, before any finding could be sent back.
    if (!ctx.hasUI) return;
    const state = this.#state;
    this.#watchdog ??= new Watchdog(ctx.cwd, state.reviews);
    // Findings belong to the conversation that made the change.
    if (!isReload) state.unsent = [];
    if (state.on) this.#showStatus(ctx);
    this.#queue.add({
      name: "watchdog",
      hint: HINT,
      pending: () => state.unsent,
      acknowledge(ids) {
        state.unsent = state.unsent.filter(({ id }) => !ids.includes(id));
      },
    });
  }

  beginTurn(ctx: ExtensionContext): void {
    this.#abortReview();
    this.#showStatus(ctx);
    if (!this.#state.on || !this.#watchdog) return;
    this.#runLock.take();
    this.baseline = this.#watchdog.begin();
  }

  endTurn(ctx: ExtensionContext, hasAnswered: boolean): void {
    if (this.#state.on) this.#reviewOnceIdle(ctx, hasAnswered).catch(() => {});
    else this.#watchdog?.forget();
  }

  close(): void {
    this.#abortReview();
    this.#watchdog?.close();
    this.#runLock.release(UNFINISHED);
  }

  /** Carries out `/watchdog`, and returns what to show. */
  command(args: string, ctx: ExtensionContext): string | undefined {
    const [word = "status", name, ...rest] = args.split(/\s+/).filter(Boolean);
    if (word === "model" && rest.length === 0) return setModel(name, ctx);
    if (word === "thinking" && rest.length === 0) return setThinking(name);
    if (word === "default" && (name === "on" || name === "off") && rest.length === 0) {
      changeSettings({ onByDefault: name === "on" });
      return `Each Pi that you start will have it ${name}. ${this.command(name, ctx)}`;
    }
    if (name || !["on", "off", "check", "status"].includes(word)) {
      throw new Error(
        "Use /watchdog on, off, check, status, default on|off, model [PROVIDER/ID | auto], or thinking [LEVEL].",
      );
    }
    if (word === "check") {
      if (!ctx.isIdle()) throw new Error("Pi is still working. Run /watchdog check when it has finished.");
      this.#checkNow(ctx).catch(() => {});
      return undefined;
    }
    if (word !== "status") this.#switch(word === "on", ctx);
    return this.#state.on ? `The watchdog is on. ${describeReviewer(ctx)}` : "The watchdog is off.";
  }

  #switch(on: boolean, ctx: ExtensionContext): void {
    this.#state.on = on;
    if (!on) {
      this.#abortReview();
      this.#watchdog?.forget();
      this.#state.unsent = [];
      this.#runLock.release(UNFINISHED);
    }
    this.#showStatus(ctx);
  }

  /** Aborts any review that is under way, and returns the signal for the next. */
  #abortReview(): AbortSignal {
    this.#current.abort();
    this.#current = new AbortController();
    return this.#current.signal;
  }

  #showStatus({ ui }: ExtensionContext, detail?: string): void {
    ui.setStatus("watchdog", detail ? `◎ Watchdog · ${detail}` : this.#state.on ? "◎ Watchdog" : undefined);
  }

  #examiner(ctx: ExtensionContext): Examine {
    return async (change, signal) => {
      signal.throwIfAborted();
      this.#showStatus(ctx, "reviewing");
      const { trusted } = new Project(shepherdHome(), homedir(), change.root);
      const models = { model: ctx.model, modelRegistry: ctx.modelRegistry };
      const types = checkTypes(change, { env: process.env, trusted, signal });
      return merge(await Promise.all([types, reviewDiff(change.patch, this.#request(), models, signal)]));
    };
  }

  async #reviewOnceIdle(ctx: ExtensionContext, hasAnswered: boolean): Promise<void> {
    const signal = this.#abortReview();
    while (!signal.aborted && !this.#queue.isIdle()) await sleep(RECHECK_MS, undefined, { ref: false });
    await this.baseline;
    if (signal.aborted) return;
    // Work that was cut short is reviewed with the turn that finishes it.
    const result = hasAnswered ? await this.#watchdog?.settle(this.#examiner(ctx), signal) : undefined;
    if (!signal.aborted) this.#conclude(result, ctx);
  }

  async #checkNow(ctx: ExtensionContext): Promise<void> {
    const signal = this.#abortReview();
    const result = await this.#watchdog?.check(this.#examiner(ctx), signal);
    if (signal.aborted) return;
    if (!result) ctx.ui.notify("Watchdog: there are no uncommitted changes to check.", "info");
    else if (gradeOf(result.review) === "passed") ctx.ui.notify("Watchdog: passed", "info");
    this.#conclude(result, ctx);
  }

  /** Sends new findings to the agent. With none to send, it shows what remains and lets the run finish. */
  #conclude(result: RoundResult | undefined, ctx: ExtensionContext): void {
    this.#showStatus(ctx, result && summaryOf(result.review));
    if (result?.toSend) {
      this.#state.unsent.push(updateOf(result.toSend));
      this.#queue.changed();
      return;
    }
    const lines = result ? linesOf(result.review) : [];
    const warning =
      result && lines.length > 0 ? [`Watchdog: ${summaryOf(result.review)}`, ...lines].join("\n") : undefined;
    if (warning) ctx.ui.notify(warning, "warning");
    this.#runLock.release(warning);
  }
}
