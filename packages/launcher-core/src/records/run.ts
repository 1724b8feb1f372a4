// These use zod's small build, since loading the full one would take a third of the time of `list`.
import * as z from "zod/mini";

const time = z.iso.datetime();
const text = z.nullable(z.string());

/** Enough to find a pane again after a move, which changes its id, or a handoff, which changes its terminal's id. */
export const PaneRef = z.object({
  paneId: z.string(),
  terminalId: z.string(),
  workspaceId: z.string(),
  shellPid: z.nullable(z.int()),
});
export type PaneRef = z.infer<typeof PaneRef>;

/** A pid alone may have been reused, so it always comes with its start time. */
export const ProcessRef = z.object({ pid: z.int(), start: z.string() });
export type ProcessRef = z.infer<typeof ProcessRef>;

/** Whoever calls the launcher. A main is an agent or a shell that nobody launched; it and its descendants are a group. */
export const Member = z.object({
  /** A main's group, or a child's `childId`. */
  key: z.string(),
  group: z.string(),
  name: z.string(),
  /** Null at a plain shell. */
  kind: text,
  depth: z.int().check(z.nonnegative()),
  socketPath: z.string(),
  pane: PaneRef,
  /** Its model, where it has told that itself. */
  uses: z.optional(z.object({ model: z.string(), thinking: z.optional(z.string()) })),
});
export type Member = z.infer<typeof Member>;

/** Where a group's main was last seen: `main.json`. */
export const Main = z.object({
  version: z.literal(1),
  socketPath: z.string(),
  pane: PaneRef,
  session: z.nullable(z.string()),
});
export type Main = z.infer<typeof Main>;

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
  /** The model's replies. */
  turns: z.optional(z.int()),
  costUsd: z.nullable(z.number()),
  costSource: z.nullish(z.enum(["log", "estimate"])),
});
export type RunUsage = z.infer<typeof RunUsage>;

export const Attempt = z.object({
  profile: text,
  kind: z.string(),
  model: text,
  startedAt: time,
  failure: z.nullable(Failure),
  usage: z.nullable(RunUsage),
});
export type Attempt = z.infer<typeof Attempt>;

export const Child = z.object({
  ...PaneRef.shape,
  stage: z.enum(["pane", "started", "ready"]),
  process: z.nullable(ProcessRef),
  /** Shepherd's id. */
  agentId: text,
  sessionId: text,
  log: text,
  /** The usage in its log from before this run. */
  usageBefore: z.nullable(RunUsage),
});
export type Child = z.infer<typeof Child>;

/** One message for the child. Its text is in the run's `prompt-<number>.md`. */
export const Prompt = z.object({
  number: z.int(),
  why: z.enum(["task", "message", "check", "results"]),
  /** The `send` that it came from. */
  request: text,
  sentAt: z.nullable(time),
  /** How often it was pasted or Enter was pressed for it. */
  sends: z.int(),
  /** Herdr's `state_change_seq` as it was first sent. Null if it went into a turn that was under way. */
  herdrSequence: z.nullable(z.int()),
  /** When it showed in the child's log. */
  deliveredAt: z.nullable(time),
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
  verdict: z.nullable(z.enum(["accepted", "rejected", "error", "skipped"])),
  exitCode: z.nullable(z.int()),
  /** The end of the latest round's output. */
  output: text,
  process: z.nullable(ProcessRef),
});
export type Check = z.infer<typeof Check>;

const WorktreeChanges = z.object({
  head: z.string(),
  commits: z.array(z.object({ id: z.string(), subject: z.string() })),
  /** Since the base, committed or not. */
  changedFiles: z.array(z.string()),
  dirty: z.boolean(),
  /** The shell command that merges them. Null when there are none, or some are in conflict. */
  merge: text,
});

export const Worktree = z.object({
  repository: z.string(),
  branch: z.string(),
  /** The exact commit. */
  base: z.string(),
  path: text,
  /** The checkout that it was asked for from, and so merges into. */
  source: z.optional(z.string()),
  /** This run made it, where others only joined it. */
  created: z.optional(z.boolean()),
  ...z.partial(WorktreeChanges).shape,
  /** Why its state is unknown. */
  error: z.optional(z.string()),
});
export type Worktree = z.infer<typeof Worktree>;

export const Result = z.object({
  /** The start of the answer; all of it is in `path`. */
  text: z.string(),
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
  /** The flow that collects its result in the parent's place. */
  flow: text,
  folder: z.string(),
  role: text,
  /** The start of the task, on one line. */
  task: text,
  cwd: z.string(),
  state: RunState,
  attention: z.nullable(Attention),
  failure: z.nullable(Failure),
  keep: z.boolean(),
  /** It is to be closed once its task has ended. */
  draining: z.boolean(),
  /** A person has typed into it, or it was started for one. */
  handDriven: z.boolean(),
  createdAt: time,
  updatedAt: time,
  endedAt: z.nullable(time),
  deadline: z.nullable(time),
  attempts: z.array(Attempt),
  pane: z.enum(["none", "open", "closing", "closed"]),
  child: z.nullable(Child),
  prompts: z.array(Prompt),
  /** The child's latest outcome before the latest prompt. */
  outcomeId: z.int(),
  activity: text,
  cancel: z.nullable(Cancel),
  check: z.nullable(Check),
  worktree: z.nullable(Worktree),
  usage: z.nullable(RunUsage),
  result: z.nullable(Result),
  output: text,
  warnings: z.array(z.string()),
  /** Events so far. */
  sequence: z.int(),
});
export type Run = z.infer<typeof Run>;

/** A message for a parent, kept until it is acknowledged. `text` quotes the child, so treat it as untrusted. */
export const Notice = z.object({
  version: z.literal(1),
  id: z.string(),
  at: time,
  /** The id of a run or a flow. */
  about: z.string(),
  kind: z.enum(["result", "help", "blocked", "stalled", "recovered"]),
  name: z.string(),
  /** The kind. */
  agent: text,
  agentId: text,
  state: z.string(),
  text: z.string(),
  /** The notice is not delivered while this process lives. */
  after: z.nullish(ProcessRef),
});
export type Notice = z.infer<typeof Notice>;

export function hasEnded(run: Pick<Run, "state">): boolean {
  return (END_STATES as readonly string[]).includes(run.state);
}

export function needsAttention(run: Pick<Run, "state">): boolean {
  return run.state === "blocked" || run.state === "stalled";
}

export const isGoingOn = (run: Run) => !hasEnded(run) && !run.cancel;

/** Whether the message of that request has become one of the run's prompts. */
export const hasQueued = ({ prompts }: Run, request: string) => prompts.some((prompt) => prompt.request === request);

export const hasSentPrompt = ({ prompts }: Run) => prompts.some(({ sentAt }) => sentAt);

/** The oldest prompt that is not in the child's log yet. */
export const undeliveredPrompt = ({ prompts }: Run) => prompts.find(({ deliveredAt }) => !deliveredAt);

/** How long the run has taken so far, in milliseconds. */
export function durationOf({ createdAt, endedAt }: Run): number {
  return (endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(createdAt);
}
