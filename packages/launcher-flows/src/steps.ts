// Connects a flow's steps with the runs that do them: what each run is told, and what is kept of it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Context,
  describeRun,
  escapeMentions,
  handoverOf,
  hasEnded,
  planRun,
  type Run,
  readResult,
  type Worktree,
} from "@shepherd/launcher-core";
import type { RunRequest } from "@shepherd/launcher-core/settings";
import { writeAtomic } from "@shepherd/system/files";
import { checkoutsOf } from "@shepherd/system/git";
import { VERDICT_REQUEST, verdictOf } from "./answers.ts";
import { type PlacedStep, reviewersOf, type Step } from "./definition.ts";
import { diffOf, quoteDiff } from "./diff.ts";
import type { Flow, FlowSpec, Grant, StepRecord } from "./records.ts";
import { folderOf } from "./request.ts";
import type { Job } from "./schedule.ts";
import { fill, placeholdersIn } from "./template.ts";

export interface Execution {
  context: Context;
  flow: Flow;
  spec: FlowSpec;
}

const outputFile = ({ folder }: Flow, { name }: StepRecord) => join(folder, "outputs", `${name}.md`);

export function outputOf(flow: Flow, step: StepRecord): string {
  return readFileSync(outputFile(flow, step), "utf8");
}

/** Undefined until the worktree has been made. */
async function pathOf(worktree: Worktree): Promise<string | undefined> {
  return (await checkoutsOf(worktree.repository)).find(({ branch }) => branch === worktree.branch)?.path;
}

async function diffFor(
  { context, flow, spec }: Execution,
  step: Step,
  name: string,
  worktree: Worktree | null,
): Promise<string> {
  const file = join(flow.folder, "outputs", `${name}.diff`);
  if (worktree) {
    const path = await pathOf(worktree);
    return quoteDiff(path ? await diffOf(path, worktree.base) : "", file);
  }
  const folder = folderOf(context, step);
  const base = spec.bases[folder];
  if (!base) return `(${folder} is not in git, so there is no diff. Read the files.)`;
  return quoteDiff(await diffOf(folder, base), file);
}

function decisionNote({ question, decision }: Grant, quoted: (text: string) => string): string[] {
  if (!decision) return [];
  const asked = question ? [`Earlier in this work an agent asked the user:\n\n${quoted(question)}`] : [];
  return [...asked, `The user has decided, and this stands:\n\n${decision}`];
}

/** `earlierTries` are the runs of this job that did not finish before a resume. */
export async function promptOf(execution: Execution, job: Job, name: string, request: RunRequest, earlierTries: Run[]) {
  const values = new Map(job.values).set("flow", execution.flow.id);
  const { cwd, worktree, settings } = await planRun(execution.context, request);
  if (placeholdersIn(job.template).includes("diff"))
    values.set("diff", await diffFor(execution, job.step, name, worktree));
  const top = worktree && (await pathOf(worktree));
  const quoted = (text = "") => escapeMentions(text, top ? [top, join(top, settings.subfolder)] : [cwd]);
  const task = fill(job.template, (name) => (name === "task" ? execution.spec.task : quoted(values.get(name))));
  const handovers = (await Promise.all(earlierTries.map((run) => handoverOf(execution.context.daemon, run)))).filter(
    Boolean,
  );
  const notes = [
    ...handovers,
    ...execution.flow.grants.flatMap((grant) => decisionNote(grant, quoted)),
    ...(job.isReviewer ? [VERDICT_REQUEST] : []),
  ];
  return notes.length === 0 ? task : [task.trimEnd(), ...notes].join("\n\n");
}

async function outputToPassOn(execution: Execution, step: Step, run: Run, answer: string): Promise<string> {
  if (step.returns === "path") return run.output ?? run.result?.path ?? "";
  if (step.returns !== "diff") return answer;
  return `${describeRun(run, "")}\n\n${answer}\n\n${await diffFor(execution, step, run.name, run.worktree)}`;
}

/** The record as its run now stands. What a finished step passes on is written first, and never changes. */
export async function recordOf(
  execution: Execution,
  { step, entry }: PlacedStep,
  record: StepRecord,
  run: Run,
): Promise<StepRecord> {
  const attempt = run.attempts.at(-1);
  const current: StepRecord = {
    ...record,
    runId: run.id,
    state: run.state,
    attention: run.attention,
    problem: run.failure?.text ?? null,
    agent: attempt ? [attempt.profile ?? attempt.kind, attempt.model].filter(Boolean).join(" ") : null,
    usage: run.usage,
    output: run.output ?? run.result?.path ?? null,
    worktree: run.worktree?.path ? `${run.worktree.branch} in ${run.worktree.path}` : null,
  };
  if (run.state === "done") {
    const answer = readResult(run);
    writeAtomic(outputFile(execution.flow, record), await outputToPassOn(execution, step, run, answer));
    current.verdict = reviewersOf(entry).includes(step) ? verdictOf(answer) : null;
  } else if (hasEnded(run) && record.retry === "if_lost" && run.state !== "cancelled") {
    current.retry = "yes";
  }
  return current;
}
