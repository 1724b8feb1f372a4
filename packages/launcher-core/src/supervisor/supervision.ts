import { existsSync } from "node:fs";
import { join } from "node:path";
import { Notifier } from "@shepherd/base/notifier";
import { call } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import { reconnecting, startThroughCommand } from "@shepherd/client/reconnect";
import type { HerdrPane } from "@shepherd/herdr";
import { HerdrController } from "@shepherd/herdr/controller";
import type { CallName, RequestOf, ResponseOf } from "@shepherd/protocol";
import { locate } from "../clients/panes.ts";
import type { Attention, Failure, Prompt, Run } from "../records/run.ts";
import type { Candidate, Spec } from "../records/spec.ts";
import type { RunEvent } from "../rules/transitions.ts";
import { withoutMentions } from "../runs/mentions.ts";
import { writeAtomic } from "../store/files.ts";
import { promptFile, readSpec, record } from "../store/runs.ts";

const DAEMON_TIMEOUT_MS = 30_000;
const TAKEOVER_GRACE_MS = 8000;

/** Ends the present attempt. */
export class AttemptFailed extends Error {
  readonly failure: Failure;

  constructor(cause: Failure["cause"], text: string) {
    super(text);
    this.failure = { cause, text };
  }
}

/** What the steps of one run share. Each step starts from `run` alone, so a new supervisor can take over anywhere. */
export class Supervision {
  readonly home: string;
  readonly spec: Spec;
  readonly herdr: HerdrController;
  /** A supervisor that takes over past the deadline first looks whether the child finished in the meantime. */
  readonly graceUntil: number;
  run: Run;
  readonly #work = new AbortController();
  readonly #notifier = new Notifier();
  readonly cue = this.#notifier.notify;

  constructor(home: string, run: Run) {
    this.home = home;
    this.run = run;
    this.graceUntil = run.prompts[0]?.sentAt ? Date.now() + TAKEOVER_GRACE_MS : 0;
    this.spec = readSpec(run);
    this.herdr = new HerdrController(run.parent.socketPath);
  }

  /** Fires when a stop is recorded. */
  get signal(): AbortSignal {
    return this.#work.signal;
  }

  get candidate(): Candidate {
    return this.spec.candidates[Math.max(0, this.run.attempts.length - 1)] as Candidate;
  }

  /** Someone who deletes a run's folder wants nothing more from it, least of all the folder back. */
  exitIfDiscarded(): void {
    if (!existsSync(join(this.run.folder, "status.json"))) process.exit(0);
  }

  record(event: RunEvent): void {
    this.exitIfDiscarded();
    this.run = record(this.home, this.run, event);
    if (event.type === "stop") this.#work.abort();
  }

  /** One question can follow another directly. A spinner or a countdown makes no new one. */
  attend(attention: Attention): void {
    const gist = (each: Attention | null) =>
      each?.kind === "help" ? "help" : `${each?.kind} ${each?.text.replace(/\P{L}/gu, "")}`;
    if (gist(this.run.attention) !== gist(attention)) this.record({ type: "attention", attention });
  }

  queue(why: Prompt["why"], text: string, request: string | null = null): void {
    const quotes = why === "check" || why === "results";
    writeAtomic(
      promptFile(this.run, this.run.prompts.length + 1),
      quotes ? withoutMentions(text, [this.run.cwd]) : text,
    );
    this.record({ type: "prompt_queued", why, request });
  }

  /** Until the next cue at the latest. Throws once a stop is recorded. */
  async pause(ms: number): Promise<void> {
    await this.#notifier.wait(ms);
    this.signal.throwIfAborted();
  }

  /** The child's pane as it is now; undefined once it has gone. */
  async pane(): Promise<HerdrPane | undefined> {
    return this.run.child ? locate(this.herdr, this.run.child) : undefined;
  }

  askOnce<Name extends CallName>(
    name: Name,
    request: RequestOf<Name>,
    signal = AbortSignal.timeout(DAEMON_TIMEOUT_MS),
  ) {
    return call(name, request, { socketPath: socketPathOf(this.home), signal });
  }

  /** Waits for a daemon that is away, and tells the parent if that lasts. */
  ask<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<ResponseOf<Name>> {
    const { home, signal } = this;
    const since = Date.now();
    const onAway = () => {
      this.exitIfDiscarded();
      if (Date.now() - since < this.spec.limits.startup || this.run.attention) return;
      this.attend({ kind: "stalled", text: "Shepherd's daemon is not running. Run `shepherd daemon start`." });
    };
    const start = () => startThroughCommand(home);
    return reconnecting(() => this.askOnce(name, request, signal), { home, signal, start, onAway });
  }
}
