import * as z from "zod";

const time = z.iso.datetime();
const text = z.string().nullable();

/** Enough to find a pane again after a move, which changes its id, or a handoff, which changes its terminal's id. */
export const PaneRef = z.object({
  paneId: z.string(),
  terminalId: z.string(),
  workspaceId: z.string(),
  shellPid: z.int().nullable(),
});
export type PaneRef = z.infer<typeof PaneRef>;

/** A pid alone may have been reused, so it always comes with its start time. */
export const ProcessRef = z.object({ pid: z.int(), start: z.string() });
export type ProcessRef = z.infer<typeof ProcessRef>;

/** Whoever calls the launcher. A main is an agent or a shell that nobody launched; it and its descendants are a group. */
export const Member = z.object({
  key: z.string().describe("A main's group, or a child's `childId`"),
  group: z.string(),
  name: z.string(),
  kind: text.describe("Null at a plain shell"),
  depth: z.int().nonnegative(),
  socketPath: z.string(),
  pane: PaneRef,
  uses: z
    .object({ model: z.string(), thinking: z.string().optional() })
    .optional()
    .describe("Its model, where it has told that itself"),
});
export type Member = z.infer<typeof Member>;

const OPEN_STATES = ["starting", "working", "blocked", "stalled", "waiting", "checking", "stopping"] as const;
const END_STATES = ["done", "failed", "rejected", "cancelled", "interrupted", "timed_out", "ready"] as const;
/** A run is `waiting` for its own children, and `ready` if it had no task. Only `done` means that a task succeeded. */
export const RunState = z.enum([...OPEN_STATES, ...END_STATES]);
export type RunState = z.infer<typeof RunState>;
export type EndState = (typeof END_STATES)[number];

export const Attention = z.object({
  kind: z.enum(["startup", "approval", "draft", "help", "interrupted", "stalled"]),
  text: z.string(),
});
export type Attention = z.infer<typeof Attention>;

export const Failure = z.object({
  cause: z.enum(["launch", "provider", "uncertain", "closed", "setup", "check", "internal"]),
  text: z.string(),
});
export type Failure = z.infer<typeof Failure>;

export const RunUsage = z.object({
  tokens: z.number(),
  turns: z.int().optional().describe("The model's replies"),
  costUsd: z.number().nullable(),
  costSource: z.enum(["log", "estimate"]).nullish(),
});
export type RunUsage = z.infer<typeof RunUsage>;

export const Attempt = z.object({
  profile: text,
  kind: z.string(),
  model: text,
  startedAt: time,
  failure: Failure.nullable(),
  usage: RunUsage.nullable(),
});
export type Attempt = z.infer<typeof Attempt>;

export const Child = z.object({
  ...PaneRef.shape,
  stage: z.enum(["pane", "started", "ready"]),
  process: ProcessRef.nullable(),
  agentId: text.describe("Shepherd's id"),
  sessionId: text,
  log: text,
  usageBefore: RunUsage.nullable().describe("The usage in its log from before this run"),
});
export type Child = z.infer<typeof Child>;

/** One message for the child. Its text is in the run's `prompt-<number>.md`. */
export const Prompt = z.object({
  number: z.int(),
  why: z.enum(["task", "message", "check", "results"]),
  request: text.describe("The `send` that it came from"),
  sentAt: time.nullable(),
  sends: z.int().describe("How often it was pasted or Enter was pressed for it"),
  herdrSequence: z.int().nullable().describe("Herdr's `state_change_seq` as it was first sent"),
  deliveredAt: time.nullable().describe("When it showed in the child's log"),
});
export type Prompt = z.infer<typeof Prompt>;

export const StopMode = z.enum(["cancel", "turn", "drain", "deadline", "budget"]);
export type StopMode = z.infer<typeof StopMode>;

export const Cancel = z.object({
  mode: StopMode,
  state: z.enum(["recorded", "requested", "confirmed", "unconfirmed"]),
  at: time,
  evidence: text,
});
export type Cancel = z.infer<typeof Cancel>;

export const Check = z.object({
  command: z.string(),
  retries: z.int(),
  rounds: z.int(),
  verdict: z.enum(["accepted", "rejected", "error", "skipped"]).nullable(),
  exitCode: z.int().nullable(),
  output: text.describe("The end of the latest round's output"),
  process: ProcessRef.nullable(),
});
export type Check = z.infer<typeof Check>;

const WorktreeChanges = z.object({
  head: z.string(),
  commits: z.array(z.object({ id: z.string(), subject: z.string() })),
  changedFiles: z.array(z.string()).describe("Since the base, committed or not"),
  dirty: z.boolean(),
  merge: text.describe("The shell command that merges them. Null when there are none"),
});

export const Worktree = z.object({
  repository: z.string(),
  branch: z.string(),
  base: z.string().describe("The exact commit"),
  path: text,
  source: z.string().optional().describe("The checkout that it was asked for from, and so merges into"),
  created: z.boolean().optional().describe("This run made it, where others only joined it"),
  ...WorktreeChanges.partial().shape,
  error: z.string().optional().describe("Why its state is unknown"),
});
export type Worktree = z.infer<typeof Worktree>;

export const Result = z.object({
  text: z.string().describe("The start of the answer; all of it is in `path`"),
  chars: z.int(),
  path: z.string(),
  ref: text,
});
export type Result = z.infer<typeof Result>;

/** One task for one child: `status.json`. A follow-up is a new run with the same `name` and `childId`. */
export const Run = z.object({
  version: z.literal(1),
  id: z.string(),
  name: z.string(),
  label: text,
  childId: z.string(),
  follows: text,
  followedBy: text,
  parent: Member,
  flow: text.describe("The flow that collects its result in the parent's place"),
  folder: z.string(),
  role: text,
  task: text.describe("The start of the task, on one line"),
  cwd: z.string(),
  state: RunState,
  attention: Attention.nullable(),
  failure: Failure.nullable(),
  keep: z.boolean(),
  draining: z.boolean().describe("It is to be closed once its task has ended"),
  handDriven: z.boolean().describe("A person has typed into it, or it was started for one"),
  createdAt: time,
  updatedAt: time,
  endedAt: time.nullable(),
  deadline: time.nullable(),
  attempts: z.array(Attempt),
  pane: z.enum(["none", "open", "closing", "closed"]),
  child: Child.nullable(),
  prompts: z.array(Prompt),
  outcomeId: z.int().describe("The child's latest outcome before the latest prompt"),
  activity: text,
  cancel: Cancel.nullable(),
  check: Check.nullable(),
  worktree: Worktree.nullable(),
  usage: RunUsage.nullable(),
  result: Result.nullable(),
  output: text,
  warnings: z.array(z.string()),
  sequence: z.int().describe("Events so far"),
});
export type Run = z.infer<typeof Run>;

/** A message for a parent, kept until it is acknowledged. `text` quotes the child, so treat it as untrusted. */
export const Notice = z.object({
  version: z.literal(1),
  id: z.string(),
  at: time,
  about: z.string().describe("The id of a run or a flow"),
  kind: z.enum(["result", "help", "blocked", "stalled", "recovered"]),
  name: z.string(),
  agent: text.describe("The kind"),
  agentId: text,
  state: z.string(),
  text: z.string(),
  after: ProcessRef.nullish().describe("The notice is not delivered while this process lives"),
});
export type Notice = z.infer<typeof Notice>;

export function hasEnded(run: Pick<Run, "state">): boolean {
  return (END_STATES as readonly string[]).includes(run.state);
}

export function needsAttention(run: Pick<Run, "state">): boolean {
  return run.state === "blocked" || run.state === "stalled";
}

export const hasSentPrompt = ({ prompts }: Run) => prompts.some(({ sentAt }) => sentAt);

/** The oldest prompt that is not in the child's log yet. */
export const undeliveredPrompt = ({ prompts }: Run) => prompts.find(({ deliveredAt }) => !deliveredAt);

/** How long the run has taken so far, in milliseconds. */
export function durationOf({ createdAt, endedAt }: Run): number {
  return (endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(createdAt);
}
