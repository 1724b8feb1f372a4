import { existsSync } from "node:fs";
import { join } from "node:path";
import { Notifier } from "@shepherd/base/notifier";
import { reconnecting, startThroughCommand } from "@shepherd/client/reconnect";
import type { HerdrPane } from "@shepherd/herdr";
import { HerdrController } from "@shepherd/herdr/controller";
import { writeAtomic } from "@shepherd/system/files";
import { type Lock, tryLock } from "@shepherd/system/lock";
import { Daemon, runningDaemon } from "../clients/daemon.ts";
import { findPane } from "../clients/panes.ts";
import type { Attention, Child, Failure, Prompt, Run } from "../records/run.ts";
import type { AgentChoice, Spec } from "../records/spec.ts";
import { childAsMember } from "../rules/groups.ts";
import type { RunEvent } from "../rules/transitions.ts";
import { escapeMentions } from "../runs/mentions.ts";
import { kindNamed, type LaunchableKind } from "../settings/kinds.ts";
import { Mailbox } from "../store/mailbox.ts";
import { promptFile, recordEvent } from "../store/runs.ts";
import { readSpec } from "../store/specs.ts";

const DAEMON_TIMEOUT_MS = 30_000;
const TAKEOVER_GRACE_MS = 8000;

/** How long to pause after waiting this long for something that usually comes soon, but may be slow on a busy machine. */
export const backoffMs = (waitedMs: number) => Math.min(Math.max(30, waitedMs / 20), 1000);

/** Thrown to end the present attempt. */
export class AttemptFailed extends Error {
  readonly failure: Failure;

  constructor(cause: Failure["cause"], text: string) {
    super(text);
    this.failure = { cause, text };
  }
}

/** What the steps of one run share. Each step starts from `run` alone, so a new supervisor can take over anywhere. */
export class Supervisor {
  readonly home: string;
  readonly spec: Spec;
  readonly herdr: HerdrController;
  /** Waits for a daemon that is away, until the run is stopped. */
  readonly daemon = new Daemon((name, request) => this.#whenDaemonRuns((daemon) => daemon.call(name, request)));
  /** The notices for the child, from the agents that it has launched. */
  readonly childMailbox: Mailbox;
  /** A supervisor that takes over after the deadline has until this time to see whether the child finished before it. */
  readonly graceUntil: number;
  run: Run;
  readonly #stopped = new AbortController();
  readonly #notifier = new Notifier();
  /** Ends the present `pause` early. */
  readonly wake = this.#notifier.notify;

  constructor(home: string, run: Run) {
    this.home = home;
    this.run = run;
    this.graceUntil = run.prompts[0]?.sentAt ? Date.now() + TAKEOVER_GRACE_MS : 0;
    this.spec = readSpec(run);
    this.herdr = new HerdrController(run.parent.socketPath);
    this.childMailbox = new Mailbox(home, childAsMember(run));
  }

  /** Aborts when a stop is recorded. */
  get signal(): AbortSignal {
    return this.#stopped.signal;
  }

  /** The agent of the present attempt. */
  get choice(): AgentChoice {
    return this.spec.candidates[Math.max(0, this.run.attempts.length - 1)] as AgentChoice;
  }

  /** The folder for the present attempt's own files. */
  get attemptFolder(): string {
    return join(this.run.folder, `attempt-${this.run.attempts.length}`);
  }

  get kind(): LaunchableKind {
    return kindNamed(this.choice.kind);
  }

  /** Someone who deletes a run's folder wants it gone, and any further write would bring it back. */
  exitIfDeleted(): void {
    if (!existsSync(join(this.run.folder, "status.json"))) process.exit(0);
  }

  record(event: RunEvent): void {
    this.exitIfDeleted();
    this.run = recordEvent(this.home, this.run, event);
    if (event.type === "stop") this.#stopped.abort();
  }

  updateChild(child: Partial<Child>): void {
    this.record({ type: "child", child });
  }

  warn(text: string): void {
    if (!this.run.warnings.includes(text)) this.record({ type: "warning", text });
  }

  /** Tells the parent, unless it knows. Only letters are compared, so a spinner or a countdown is no new question. */
  report(attention: Attention): void {
    const keyOf = (each: Attention | null) =>
      each?.kind === "help" ? "help" : `${each?.kind} ${each?.text.replace(/\P{L}/gu, "")}`;
    if (keyOf(this.run.attention) !== keyOf(attention)) this.record({ type: "attention", attention });
  }

  queuePrompt(why: Prompt["why"], text: string, request: string | null = null): void {
    const quotesOthers = why === "check" || why === "results";
    const file = promptFile(this.run, this.run.prompts.length + 1);
    writeAtomic(file, quotesOthers ? escapeMentions(text, [this.run.cwd]) : text);
    this.record({ type: "prompt_queued", why, request });
  }

  /** Waits this long, or until `wake` is called. Throws once a stop is recorded. */
  async pause(ms: number): Promise<void> {
    await this.#notifier.wait(ms);
    this.signal.throwIfAborted();
  }

  /** Waits for a lock for as long as it takes, unless a stop is recorded. */
  async takeLock(folder: string): Promise<Lock> {
    for (; ; await this.pause(100)) {
      const lock = tryLock(folder);
      if (lock) return lock;
    }
  }

  /** The child's pane as it is now, or undefined once it has gone. */
  async pane(): Promise<HerdrPane | undefined> {
    return this.run.child ? findPane(this.herdr, this.run.child) : undefined;
  }

  /** For a run that is ending, which must not wait for a daemon that is away. */
  daemonIfRunning(): Daemon {
    return runningDaemon(this.home, AbortSignal.timeout(DAEMON_TIMEOUT_MS));
  }

  #whenDaemonRuns<Answer>(ask: (daemon: Daemon) => Promise<Answer>): Promise<Answer> {
    const { home, signal } = this;
    const since = Date.now();
    const onAway = () => {
      this.exitIfDeleted();
      if (Date.now() - since < this.spec.limits.startup || this.run.attention) return;
      this.report({ kind: "stalled", text: "Shepherd's daemon is not running. Run `shepherd daemon start`." });
    };
    const start = () => startThroughCommand(home);
    return reconnecting(() => ask(runningDaemon(home, signal)), { home, signal, start, onAway });
  }
}
