// The JSON that `state.db` holds. These schemas are a stored format, so they share nothing with the API's records or with
// the daemon's private state: a change here needs a migration, unless it only adds an optional field.
// All times are timestamps.
import { maskCredentials } from "@shepherd/base/mask";
import * as z from "zod";
import type { PaneBinding } from "../binding/pane.ts";

const text = z.string();
const number = z.number();

export const StoredLocation = z.object({
  kind: text,
  path: text,
  sessionId: text.nullable(),
  layout: z.enum(["lines", "document", "database"]).optional(),
});

/** An outcome without its agent. Its text is masked again when it is read, since the mask improves with each release. */
const StoredNote = z.object({
  id: number,
  outcome: z.enum(["completed", "blocked", "failed", "interrupted", "exited", "stalled"]),
  at: text,
  confirmed: z.boolean(),
  text: text.overwrite(maskCredentials).nullable(),
  ref: text.nullable(),
});
export type StoredNote = z.infer<typeof StoredNote>;

const StoredSummary = z.object({
  id: text,
  name: text.nullable(),
  title: text.nullable().optional(),
  agent: text,
  state: z.enum(["blocked", "failed", "stalled", "done", "working", "idle", "unknown", "ended"]),
  agentStatus: z.enum(["working", "blocked", "idle", "done", "unknown"]),
  paneId: text,
  terminalId: text,
  tabId: text,
  workspaceId: text,
  tabLabel: text.nullable().optional(),
  workspaceLabel: text.nullable().optional(),
  herdrSessionName: text,
  branch: text.nullable().optional(),
  cwd: text.nullable(),
  foregroundCwd: text.nullable(),
  focused: z.boolean(),
  agentSession: z.object({ source: text, agent: text, kind: text, value: text }).nullable(),
  updatedAt: text,
  endedAt: text.nullable(),
  lastOutcome: StoredNote.nullable(),
});
export type StoredSummary = z.infer<typeof StoredSummary>;

export const StoredOutcome = z.object({ ...StoredNote.shape, agent: StoredSummary });
export type StoredOutcome = z.infer<typeof StoredOutcome>;

/** Any text will do, since a later release may add codes. */
const bindingCode = z.custom<NonNullable<PaneBinding["code"]>>((code) => typeof code === "string").optional();

/** `PaneBinding` explains the fields. */
const StoredBinding = z.object({
  log: StoredLocation.nullable(),
  wasFound: z.literal(true).optional(),
  by: z.enum(["registration", "process", "herdr", "arguments", "folder", "none"]),
  code: bindingCode,
  reason: text,
  fix: text.optional(),
  process: z.object({ pid: number, startedAt: number }).nullable(),
  waitingFor: text.nullable(),
  isBusy: z.boolean().optional(),
  memory: z
    .object({
      stamp: text.nullable(),
      since: number,
      session: z.object({ key: text, code: bindingCode, because: text }).nullable(),
      report: text.nullable(),
      inheritedReport: text.nullable(),
      left: z.array(text),
      ignoreUntil: number,
      hadSession: z.literal(true).optional(),
      hadRival: z.literal(true).optional(),
    })
    .optional(),
});

/** The outcome rules' `Tracker` explains the fields. */
const StoredTracker = z.object({
  since: number,
  settled: z.object({ conversationId: text, epoch: text, serial: number }).nullable(),
  settledEarlier: z.object({ serial: number, at: number }).optional(),
  progress: text.nullable(),
  starting: z.boolean(),
  worked: z.boolean(),
  engaged: z.boolean(),
  stalled: z.boolean(),
  block: z.object({ progress: text.nullable(), activity: text.nullable(), leftAt: number.nullable() }).nullable(),
  keepsLogs: z.literal(true).optional(),
});

/** One run of an agent in a terminal. */
export const AgentRecord = z.object({
  summary: StoredSummary,
  socketPath: text,
  firstSeenAt: number,
  /** When it is next found in a conversation, the messages after this time count as its own. */
  joinsAfter: number,
  /** Its environment keeps the pane id that it started with, which Herdr forgets at a handoff. */
  formerPaneIds: z.array(text),
  /** Herdr's count of state changes when it was last listed, which reveals a turn that passed out of sight. */
  stateChange: number.optional(),
  /** Null until the first attempt to bind it. */
  binding: StoredBinding.nullable(),
  tracker: StoredTracker,
  /** The end of a turn that gave no outcome because it was not news. Only a wait returns it. */
  pastOutcome: StoredNote.optional(),
});
export type AgentRecord = z.infer<typeof AgentRecord>;

/** The messages that are credited to a span: those with `after < seq <= through`. */
export const OwnMessages = z.object({
  after: number,
  through: number,
  /** The time of message `through` and the archive's epoch then, by which it is found again in a rebuilt index. */
  at: number,
  epoch: text,
});
export type OwnMessages = z.infer<typeof OwnMessages>;

/** How far notifications have got. */
export const NotifyProgress = z.object({
  /** The id of the last outcome that has been considered. */
  through: number,
  /** Each is due from `at`. `away` is for the command, if the person leaves a question in the focused pane open. */
  unsent: z.array(z.object({ id: number, at: number, to: z.enum(["herdr", "command", "away"]) })),
});
export type NotifyProgress = z.infer<typeof NotifyProgress>;

/** How far the notifications of one host's outcomes have got. */
export const HostProgress = z.object({
  /** When they were turned on for it, by this machine's clock. */
  since: number,
  /** The id of the last outcome that has been considered. Null until the host has first answered. */
  through: number.nullable(),
  unsent: z.array(z.object({ id: number, to: z.enum(["herdr", "command"]) })),
});
export type HostProgress = z.infer<typeof HostProgress>;

const StoredPane = z.object({ socketPath: text, terminalId: text, paneId: text, workspaceId: text });

export const Inbox = z.object({
  id: text,
  /** A Pi that owns its workspace, the caller of `inbox` in a pane, or a script that gave a name. */
  holder: z.discriminatedUnion("kind", [
    z.object({ kind: z.enum(["owner", "pane"]), pane: StoredPane }),
    z.object({ kind: z.literal("name"), name: text }),
  ]),
  /** Null for the holder's own workspace, wherever its pane moves. */
  scope: z.object({ socketPath: text, sessionName: text, workspaceId: text }).partial().nullable(),
  usedAt: number,
  /** The id of the last outcome in its latest reply. */
  shownThrough: number.optional(),
});
export type Inbox = z.infer<typeof Inbox>;
