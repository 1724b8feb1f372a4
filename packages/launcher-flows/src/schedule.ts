// What a flow does next is worked out from its start each time, so a resumed flow needs nothing but its records.
import { clip, oneLine } from "@shepherd/base/text";
import { hasEnded } from "@shepherd/launcher-core";
import { slicesOf } from "./answers.ts";
import {
  concurrencyOf,
  type Definition,
  MOST_SLICES,
  type PlacedStep,
  placedStepsOf,
  type Repeat,
  reviewersOf,
  type Stage,
  stagesOf,
} from "./definition.ts";
import type { Ending, Grant, StepRecord } from "./records.ts";
import { fill } from "./template.ts";

type StepProgress = Pick<StepRecord, "key" | "state" | "verdict" | "problem" | "retry">;

export interface FlowProgress<Record extends StepProgress> {
  definition: Definition;
  task: string;
  steps: Record[];
  grants: Grant[];
  /** What a finished step passes on. */
  outputOf(step: Record): string;
}

/** A step at one round and slice. */
export interface Job extends PlacedStep {
  key: string;
  label: string;
  round: number | null;
  /** Its place among those that run beside it, from 1. */
  index: number;
  isReviewer: boolean;
  /** What its placeholders stand for. */
  values: Map<string, string>;
}

/** Jobs to start now, which are none while others have to finish first; or how the flow ends. */
export type Next = { start: Job[] } | { end: Ending };

interface Finished {
  job: Job;
  verdict: StepRecord["verdict"];
  output: string;
}

export function schedule<Record extends StepProgress>(progress: FlowProgress<Record>): Next {
  return new Scheduler(progress).run();
}

/** How the key of each job at this place begins. */
export function placeKeyOf({ keys }: PlacedStep): string {
  return `${keys.join(".")}/`;
}

function joined(results: Finished[]): string {
  if (results.length === 1) return results[0]?.output ?? "";
  return results.map(({ job, output }) => `## ${job.label}\n\n${output}`).join("\n\n");
}

class Scheduler<Record extends StepProgress> {
  readonly #progress: FlowProgress<Record>;
  readonly #places: PlacedStep[];
  readonly #records: Map<string, Record>;
  readonly #values: Map<string, string>;

  constructor(progress: FlowProgress<Record>) {
    this.#progress = progress;
    this.#places = placedStepsOf(progress.definition);
    this.#records = new Map(progress.steps.filter((step) => step.retry !== "yes").map((step) => [step.key, step]));
    this.#values = new Map([["task", progress.task]]);
  }

  run(): Next {
    for (const [index, entry] of this.#progress.definition.stages.entries()) {
      const next = this.#runRounds(entry, index);
      if (next) return next;
    }
    return this.#end("done", null, this.#values.get("previous"));
  }

  /** Goes through the rounds of a repeat, or the one round of a plain stage. Returns nothing once the flow may go on. */
  #runRounds(entry: Stage | Repeat, entryIndex: number): Next | undefined {
    const isRepeat = "repeat" in entry;
    const stages = stagesOf(entry);
    const reviewers = reviewersOf(entry);
    const lastReview = this.#places.findLast(({ step }) => reviewers.includes(step))?.stage;
    const allowance = isRepeat ? entry.rounds : 1;
    const input = this.#values.get("previous") ?? "";
    let lastRound = allowance;

    for (let round = 1; ; round++) {
      if (!isRepeat) this.#values.set("previous", input);
      const objections: Finished[] = [];
      for (const [stageIndex, stage] of stages.entries()) {
        const results = this.#runStage(stage, round, isRepeat || round > 1);
        if (!Array.isArray(results)) return results;
        objections.push(...results.filter(({ job, verdict }) => job.isReviewer && verdict !== "clean"));

        const gate = `${entryIndex}.${stageIndex}/${round}`;
        const isGranted = this.#progress.grants.some((grant) => grant.gate === gate);
        const questions = results.filter(({ job, verdict }) => job.isReviewer && verdict === "decision");
        if (isGranted) lastRound = round + allowance;
        else if (questions.length > 0)
          return this.#end("needs_decision", `${names(questions)} needs a decision`, joined(questions), gate);
        if (stage !== lastReview) continue;
        if (objections.length === 0) return undefined;
        // What follows a review is for fixing, and a fix that nobody would review is not made.
        if (round < lastRound) continue;
        const reason = objections
          .map(({ job, verdict }) => `${job.label} ${verdict ? "reports a blocker" : "gave no verdict"}`)
          .join("; ");
        return this.#end(
          isRepeat ? "capped" : "rejected",
          isRepeat ? `${reason} in round ${round}, the last` : reason,
          joined(objections),
          gate,
        );
      }
      if (!lastReview) return undefined;
    }
  }

  #runStage(stage: Stage, round: number, showRound: boolean): Finished[] | Next {
    const slices = this.#slicesOf(stage);
    if (slices && (slices.length === 0 || slices.length > MOST_SLICES)) {
      return this.#end("failed", `\`each\` was given ${slices.length} slices, and takes 1 to ${MOST_SLICES}`);
    }
    const places = this.#places.filter((place) => place.stage === stage);
    const jobs = places
      .flatMap((place) => (slices ?? [undefined]).map((item) => ({ place, item })))
      .map(({ place, item }, at, all): Job => {
        const { label, as, name, role = "step" } = place.step;
        const own =
          item === undefined
            ? (label ?? as ?? name ?? (all.length > 1 ? `${role} ${at + 1}` : role))
            : clip(oneLine(item), 60);
        return {
          ...place,
          key: `${placeKeyOf(place)}${round}/${at + 1}`,
          label: own,
          round: showRound ? round : null,
          index: at + 1,
          isReviewer: reviewersOf(place.entry).includes(place.step),
          values: new Map([...this.#values, ["item", item ?? ""], ["index", String(at + 1)]]),
        };
      });

    const begun = jobs.flatMap((job) => {
      const record = this.#records.get(job.key);
      return record ? [{ job, record }] : [];
    });
    const open = begun.filter(({ record }) => !hasEnded(record)).length;
    const failures = begun.filter(({ record }) => hasEnded(record) && record.state !== "done");
    if (failures.length > 0) {
      // Steps that are under way finish first, so that a resume need not pay for them again.
      const reason = failures.map(({ job, record }) => `${job.label}: ${record.problem ?? record.state}`).join("; ");
      return open > 0 ? { start: [] } : this.#end("failed", reason);
    }
    if (open > 0 || begun.length < jobs.length) {
      return {
        start: jobs.filter((job) => !this.#records.has(job.key)).slice(0, Math.max(0, concurrencyOf(stage) - open)),
      };
    }

    const results = begun.map(({ job, record }) => ({
      job,
      verdict: record.verdict,
      output: this.#progress.outputOf(record),
    }));
    for (const { job, output } of results) if (job.step.as) this.#values.set(`outputs.${job.step.as}`, output);
    this.#values.set("previous", joined(results));
    if (stage.as) this.#values.set(`outputs.${stage.as}`, joined(results));
    return results;
  }

  #slicesOf(stage: Stage): string[] | undefined {
    if (!("each" in stage)) return undefined;
    return Array.isArray(stage.each) ? stage.each : slicesOf(fill(stage.each, (name) => this.#values.get(name) ?? ""));
  }

  #end(state: Ending["state"], reason: string | null, answer = "", gate: string | null = null): Next {
    return { end: { state, reason, answer, gate } };
  }
}

function names(results: Finished[]): string {
  return results.map(({ job }) => job.label).join(", ");
}
