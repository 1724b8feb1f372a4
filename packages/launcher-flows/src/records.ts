import { Attention, Member, RunState, RunUsage, Worktree } from "@shepherd/launcher-core";
import * as z from "zod";
import { Definition } from "./definition.ts";

const time = z.iso.datetime();
const text = z.string().nullable();

/** One run of one step. A step that is tried again gets a new record. */
export const StepRecord = z.object({
  key: z.string().describe("The step's place in the flow, its round and its slice"),
  name: z.string(),
  label: z.string(),
  phase: z.string(),
  round: z.int().nullable(),
  runId: text.describe("Null until the run is known to exist"),
  state: RunState,
  attention: z.nullable(Attention),
  problem: text,
  agent: text.describe("The profile or kind, and the model, that ran it"),
  verdict: z.enum(["clean", "blocker", "decision"]).nullable(),
  usage: z.nullable(RunUsage),
  output: text.describe("The file that holds its whole answer"),
  worktree: text,
  retry: z.enum(["no", "if_lost", "yes"]).describe("What a resume has asked for"),
});
export type StepRecord = z.infer<typeof StepRecord>;

/** The user's permission to go on past the verdicts that stopped a flow. `gate` names the stage and round that gave them. */
export const Grant = z.object({ gate: text, question: text, decision: text });
export type Grant = z.infer<typeof Grant>;

/** A flow is `rejected` for a blocker outside a repeat, and `capped` for one that remained after a repeat's last round. */
export const Ending = z.object({
  state: z.enum(["done", "failed", "rejected", "capped", "needs_decision", "cancelled"]),
  reason: text,
  gate: text,
  answer: z.string(),
});
export type Ending = z.infer<typeof Ending>;

/** One execution of a flow: its `status.json`. */
export const Flow = z.object({
  version: z.literal(1),
  id: z.string(),
  name: z.string(),
  source: z.string(),
  folder: z.string(),
  parent: Member,
  formerParents: z.array(Member).describe("Those who ran it before it was resumed from another pane"),
  cwd: z.string(),
  state: z.enum(["running", "blocked", "crashed", ...Ending.shape.state.options]),
  reason: text,
  gate: text,
  createdAt: time,
  endedAt: time.nullable(),
  phases: z.array(z.string()),
  steps: z.array(StepRecord),
  worktrees: z.array(Worktree).default([]).describe("As its steps left them, once it has ended"),
  grants: z.array(Grant),
  usage: z.nullable(RunUsage),
  warnings: z.array(z.string()),
  result: text.describe("The file that holds its answer"),
  report: z.string(),
  sequence: z.int().describe("Events so far"),
});
export type Flow = z.infer<typeof Flow>;

export const CRASH_REASON = "The process that ran it is gone.";

/** Names the notice of the runner that starts from this state of the flow. */
export const noticeIdOf = ({ id, sequence }: Flow) => `${id}.${sequence}`;

/** The groups that its runs are in. */
export function groupsOf({ parent, formerParents }: Flow): string[] {
  return [...new Set([...formerParents, parent].map(({ group }) => group))];
}

export function isOpen({ state }: Pick<Flow, "state">): boolean {
  return state === "running" || state === "blocked";
}

/** What a flow was asked to do, fixed at its start so that editing its file changes no resume: `spec.json`. */
export const FlowSpec = z.object({
  version: z.literal(1),
  definition: Definition,
  task: z.string(),
  bases: z.record(z.string(), z.string()).describe("For each folder, the commit that `{diff}` starts from"),
});
export type FlowSpec = z.infer<typeof FlowSpec>;
