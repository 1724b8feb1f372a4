import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { codeOf, messageOf } from "@shepherd/base/errors";
import { clip, oneLine } from "@shepherd/base/text";
import {
  freeName,
  hasEnded,
  isLive,
  type Notice,
  type Run,
  readGroup,
  startRun,
  stopRun,
  type Worktree,
} from "@shepherd/launcher-core";
import { Config } from "@shepherd/launcher-core/settings";
import { Mailbox } from "@shepherd/launcher-core/storage";
import { writeAtomic } from "@shepherd/system/files";
import { processRef } from "@shepherd/system/processes";
import { placedStepsOf } from "./definition.ts";
import { type Ending, groupsOf, noticeIdOf, type StepRecord } from "./records.ts";
import { requestOf, withVariedModel } from "./request.ts";
import { type Job, placeKeyOf, schedule } from "./schedule.ts";
import { type Execution, outputOf, promptOf, recordOf } from "./steps.ts";
import { saveFlow, stopFile } from "./store.ts";
import { crashNoteOf, summaryOf, titleOf } from "./view.ts";

const ANSWER_IN_NOTICE = 8000;

/** Starts a flow's steps and records their results. All that it knows is on disk, so it may be killed at any point. */
export class Runner {
  readonly #execution: Execution;
  readonly #outputs = new Map<string, string>();
  readonly #noticeId: string;

  constructor(execution: Execution) {
    this.#execution = execution;
    this.#noticeId = noticeIdOf(execution.flow);
    // A process that is killed cannot say so. So this notice is delivered once it dies, unless a result replaces it.
    this.#notifyParent({ state: "crashed", text: crashNoteOf(execution.flow), after: processRef(process.pid) });
  }

  /** Does all that can be done now. Returns true once the flow has ended. */
  async advance(): Promise<boolean> {
    const { flow, spec } = this.#execution;
    for (;;) {
      await this.#observe();
      if (existsSync(stopFile(flow))) return this.#stop();
      const next = schedule({
        ...spec,
        steps: flow.steps,
        grants: flow.grants,
        outputOf: (step) => this.#outputOf(step),
      });
      if ("end" in next) return this.end(next.end);
      const [job] = next.start;
      if (!job || this.#mustWaitForRoom() || !(await this.#start(job))) return false;
    }
  }

  end({ answer, ...ending }: Ending): true {
    const { flow } = this.#execution;
    const result = join(flow.folder, "result.md");
    writeAtomic(result, answer);
    Object.assign(flow, ending, { endedAt: new Date().toISOString(), result, worktrees: worktreesOf(this.#runs()) });
    if (flow.state === "done") flow.warnings.push(...uncommittedIn(flow.worktrees));
    const rest = answer.length > ANSWER_IN_NOTICE ? `\n[${answer.length} characters in all: ${result}]` : "";
    const text = summaryOf(flow, clip(answer, ANSWER_IN_NOTICE) + rest);
    // The notice goes first, so that whoever sees the end can acknowledge it.
    this.#notifyParent({ state: flow.state, text });
    this.#save({ type: "ended", state: flow.state, reason: flow.reason });
    return true;
  }

  #notifyParent(content: Pick<Notice, "state" | "text" | "after">): void {
    const { context, flow } = this.#execution;
    const about = { id: this.#noticeId, at: new Date().toISOString(), about: flow.id, name: flow.name };
    new Mailbox(context.home, flow.parent).post({
      version: 1,
      kind: "result",
      agent: null,
      agentId: null,
      ...about,
      ...content,
    });
  }

  #runs(): Run[] {
    const { context, flow } = this.#execution;
    return groupsOf(flow)
      .flatMap((group) => readGroup(context.home, group))
      .filter((run) => run.flow === flow.id);
  }

  async #observe(): Promise<void> {
    const { flow, spec } = this.#execution;
    const [runs, places] = [this.#runs(), placedStepsOf(spec.definition)];
    const events: object[] = [];
    const steps: StepRecord[] = [];
    for (const before of flow.steps) {
      // The name finds a run whose id was never recorded, because a crash came just after its start.
      const run = runs.find(({ id, name }) => (before.runId ? id === before.runId : name === before.name));
      const place = places.find((place) => before.key.startsWith(placeKeyOf(place)));
      let step = before;
      if (!hasEnded(before)) {
        if (!run && !before.runId) continue;
        step = run && place ? await recordOf(this.#execution, place, before, run) : withoutRun(before);
      }
      if (step.state !== before.state) events.push(eventOf(step));
      if (run && hasEnded(step) && !hasEnded(before)) {
        const added = run.warnings.filter((warning) => !flow.warnings.includes(warning));
        flow.warnings.push(...added.map((warning) => `${titleOf(step)}: ${warning}`));
      }
      steps.push(step);
    }
    if (isDeepStrictEqual(steps, flow.steps)) return;
    flow.steps = steps;
    this.#save(...events);
  }

  /** Whether the group is full and some child will leave by itself. Kept ones will not, nor will those that wait for us. */
  #mustWaitForRoom(): boolean {
    const { context } = this.#execution;
    const live = readGroup(context.home, context.self.group).filter(isLive);
    const willLeave = (run: Run) => !run.keep && run.state !== "waiting" && run.childId !== context.self.key;
    return live.length >= new Config(context).limits.children && live.some(willLeave);
  }

  /** Returns false when another launch took the last room first. */
  async #start(job: Job): Promise<boolean> {
    const { context, flow } = this.#execution;
    const { key, label, phase, round, step, stage } = job;
    // Names are unique in a whole Herdr session, where other flows may be at work.
    const stem = step.name ?? `${(step.as ?? step.role ?? "step").slice(0, 22)}-${flow.id.slice(-4)}`;
    const name = freeName(stem, new Set(flow.steps.map((step) => step.name)));
    const unknown = {
      runId: null,
      attention: null,
      problem: null,
      agent: null,
      verdict: null,
      usage: null,
      output: null,
      worktree: null,
    };
    const record: StepRecord = { key, name, label, phase, round, state: "starting", retry: "no", ...unknown };
    try {
      let request = requestOf(job, flow.id, job.index);
      if ("vary" in stage && stage.vary) ({ request } = await withVariedModel(context, request, job.index));
      const earlierTries = this.#runs().filter((run) =>
        flow.steps.some((step) => step.key === key && step.runId === run.id),
      );
      const task = await promptOf(this.#execution, job, name, request, earlierTries);
      flow.steps.push(record);
      this.#save();
      record.runId = (
        await startRun(context, { ...request, name, task, label: clip(oneLine(`${flow.name}: ${label}`), 200) })
      ).id;
    } catch (error) {
      flow.steps = flow.steps.filter((step) => step !== record);
      if (codeOf(error) === "too_many_children" && this.#mustWaitForRoom()) {
        this.#save();
        return false;
      }
      flow.steps.push(Object.assign(record, { state: "failed", problem: messageOf(error) }));
    }
    this.#save(eventOf(record));
    return true;
  }

  async #stop(): Promise<true> {
    const { context } = this.#execution;
    const live = this.#runs().filter((run) => !hasEnded(run));
    const stops = await Promise.allSettled(live.map((run) => stopRun({ ...context, self: run.parent }, run.id, {})));
    await this.#observe();
    const doubtful = live.filter(
      (_, at) => stops[at]?.status !== "fulfilled" || stops[at].value.cancel?.state === "unconfirmed",
    );
    const reason =
      doubtful.length > 0 ? `Not confirmed to have stopped: ${doubtful.map(({ name }) => name).join(", ")}` : null;
    return this.end({ state: "cancelled", reason, gate: null, answer: "" });
  }

  #outputOf(step: StepRecord): string {
    const output = this.#outputs.get(step.name) ?? outputOf(this.#execution.flow, step);
    this.#outputs.set(step.name, output);
    return output;
  }

  #save(...events: object[]): void {
    saveFlow(this.#execution.context.home, this.#execution.flow, this.#execution.spec.task, events);
  }
}

function withoutRun(step: StepRecord): StepRecord {
  const retry = step.retry === "if_lost" ? "yes" : step.retry;
  return { ...step, state: "failed", problem: "Its run's folder is gone.", retry };
}

/** Each worktree as the last run in it left it. */
function worktreesOf(runs: Run[]): Worktree[] {
  const byEnd = runs.toSorted((a, b) => (a.endedAt ?? "").localeCompare(b.endedAt ?? ""));
  const latest = new Map(byEnd.flatMap(({ worktree }) => (worktree?.path ? [[worktree.path, worktree] as const] : [])));
  return [...latest.values()].sort((a, b) => a.branch.localeCompare(b.branch));
}

/** A warning for each worktree with uncommitted work, since whoever merges its branch would not get that. */
function uncommittedIn(worktrees: Worktree[]): string[] {
  return worktrees.flatMap(({ dirty, branch, path }) =>
    dirty ? `The branch ${branch} lacks work that is still uncommitted in ${path}.` : [],
  );
}

function eventOf({ name, label, phase, round, runId, state, verdict, problem }: StepRecord): object {
  return { type: "step", name, label, phase, round, runId, state, verdict, problem };
}
