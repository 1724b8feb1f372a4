import * as z from "zod";
import { activityCalls } from "./activity.ts";
import { folder, historyCalls, MorePages, paging, waiting } from "./history.ts";
import { hostCalls, viaHost } from "./hosts.ts";
import { notifyCalls } from "./notify.ts";
import { Agent, Hit, Message, Outcome, Role } from "./records.ts";
import { Caller, Scope } from "./scope.ts";
import { usageCalls } from "./usage.ts";

const text = z.string().min(1).max(4096);
const outcomeId = z.int().nonnegative();
const nothing = z.object({});
const scope = Scope.default({});

/** One agent, and the id that its awaited outcome must exceed. */
export const WaitMark = z.object({
  agentId: text,
  after: outcomeId,
  orLatest: z
    .boolean()
    .optional()
    .describe("If the agent comes to rest with no newer outcome, take its last turn's end"),
  target: text.optional().describe("As it was asked for"),
});
export type WaitMark = z.infer<typeof WaitMark>;

const DaemonStatus = z.object({
  state: z.literal("running"),
  pid: z.int(),
  version: z.string(),
  node: z.string(),
  startedAt: z.iso.datetime(),
  home: z.string(),
  socketPath: z.string(),
  sessions: z.array(
    z.object({
      name: z.string(),
      socketPath: z.string(),
      version: z.string().nullable(),
      agents: z.int(),
      error: z.string().nullable(),
    }),
  ),
  agents: z.int(),
  indexing: z.int().describe("Logs that are still being caught up with"),
  history: z
    .object({ done: z.int(), total: z.int() })
    .nullable()
    .describe("How far the backfill of history has got, in bytes, while it runs"),
  lastOutcomeId: outcomeId,
  sidebar: z.boolean(),
  storageError: z.string().nullable().describe("Why nothing can be stored at present"),
  pollingReason: z.string().nullable().describe("Why logs are polled and not watched, if they are"),
  setAside: z
    .array(z.object({ name: z.string(), path: z.string(), at: z.iso.datetime() }))
    .describe("Databases that were found corrupt and replaced, for as long as the old files are kept"),
  work: z.object({ bytesRead: z.int(), herdrCalls: z.int(), watchedFiles: z.int() }).describe("Since the start"),
});

const Ownership = z.object({
  owner: z.boolean().describe("Whether this Pi is the owner"),
  ownerPaneId: z.string().nullable(),
  herdrSessionName: z.string(),
  workspaceId: z.string(),
});
export type Ownership = z.infer<typeof Ownership>;

const connection = z.object({ connection: text });

/** Each call is `POST /v1/<name>` with a JSON body, and answers with one JSON object. */
export const calls = {
  "daemon/status": { request: nothing, response: DaemonStatus },
  "daemon/stop": { request: nothing, response: z.object({ pid: z.int() }) },
  "daemon/skipped": {
    request: nothing,
    response: z.object({
      skipped: z.array(
        z.object({ agent: z.string(), version: z.string().nullable(), why: z.string(), count: z.int() }),
      ),
      unreadable: z
        .array(z.object({ path: z.string(), error: z.string() }))
        .describe("The logs and folders that history could not read at its last look"),
      lost: z
        .object({ conversations: z.int(), messages: z.int() })
        .describe("What a rebuilt index could not read again, because the logs no longer hold it"),
    }),
  },

  "agent/list": {
    request: z.object({
      scope,
      ended: z.boolean().default(false).describe("The agents that have ended instead, latest first"),
      limit: z.int().min(1).max(500).default(100).describe("With `ended`"),
    }),
    response: z.object({
      agents: z.array(Agent),
      more: z.boolean().optional().describe("With `ended`: the limit left earlier ones out"),
      unresponsive: z
        .array(z.string())
        .optional()
        .describe("Herdr sessions that do not answer; their agents are as last known"),
    }),
  },
  "agent/get": { request: z.object({ scope, target: text }), response: z.object({ agent: Agent }) },
  "agent/self": { request: z.object({ caller: Caller }), response: z.object({ agent: Agent.nullable() }) },
  "agent/read": {
    request: z.object({
      scope,
      target: text.describe("As for `agent/get`, or a ref: the page then ends with that message"),
      ...paging,
    }),
    response: z.object({
      agent: z.object({ ...Agent.shape, messages: z.array(Message) }),
      more: MorePages,
    }),
  },
  /** Fixes what a wait is for, so that `agent/wait` can be repeated across a restart of the daemon. */
  "agent/mark": {
    request: z.object({ scope, targets: z.array(text).min(1).max(1000), after: outcomeId.optional() }),
    response: z.object({ marks: z.array(WaitMark) }),
  },
  /** Answers once every mark, or with `any` one of them, has an outcome. Disconnect to give up. */
  "agent/wait": {
    request: z.object({
      marks: z.array(WaitMark).min(1).max(1000),
      any: z.boolean().default(false),
      now: z.boolean().default(false).describe("Answer at once, with the outcomes that there are"),
    }),
    response: z.object({ outcomes: z.array(Outcome) }),
  },

  /** Acknowledges up to `ack`, if given, and returns the oldest outcomes that remain. */
  inbox: {
    request: z.object({
      scope,
      as: text.optional(),
      ack: z
        .union([outcomeId, z.literal("shown")])
        .optional()
        .describe("An id, or `shown` for the last outcome that this inbox returned"),
      peek: z.boolean().default(false).describe("This reply does not count as `shown`"),
      remove: z.boolean().default(false).describe("Gives the inbox up, and returns what it had not acknowledged"),
      limit: z.int().min(1).max(500).default(100),
    }),
    response: z.object({ outcomes: z.array(Outcome), unread: z.int() }),
  },

  search: {
    request: z.object({
      scope,
      query: z.string().trim().min(1).max(1000),
      agent: text.optional().describe("An id, a name or a kind"),
      role: Role.exclude(["notice"]).optional(),
      since: z.iso.datetime().optional(),
      limit: z.int().min(1).max(500).default(20),
      history: z.boolean().default(false).describe("Every conversation, with no need of a scope. `folder` implies it"),
      folder: folder.optional(),
      ...waiting,
    }),
    response: z.object({ hits: z.array(Hit), indexing: z.boolean().describe("Some messages are not searchable yet") }),
  },

  ...activityCalls,
  ...historyCalls,
  ...usageCalls,
  ...hostCalls,

  sidebar: { request: z.object({ on: z.boolean().optional() }), response: z.object({ on: z.boolean() }) },
  ...notifyCalls,

  "owner/claim": { request: connection, response: Ownership },
  "owner/release": { request: connection, response: Ownership },
  "owner/status": { request: connection, response: Ownership },
  /** Refused with `not_owner` unless this connection's terminal owns its workspace. */
  "owner/ack": { request: z.object({ ...connection.shape, ids: z.array(outcomeId).max(500) }), response: nothing },
};

const Resume = z.object({
  since: z.iso.datetime(),
  refs: z.record(text, text).describe("By agent id, the last message that the client has"),
});
export type Resume = z.infer<typeof Resume>;

/** It is optional because `shepherd watch --json` prints these events without it. */
const cursor = z.string().optional().describe("Send the latest one when reconnecting, to go on after this event");

export const WatchEvent = z
  .discriminatedUnion("type", [
    z.object({
      type: z.literal("ready"),
      after: outcomeId.describe("Every outcome in scope with a greater id follows"),
      agents: z.array(Agent).optional().describe("With `snapshot`"),
      resume: Resume.optional().describe("With `snapshot`, for a client that resumes by refs and not by `cursor`"),
      cursor,
    }),
    z.object({ type: z.literal("agent"), change: z.enum(["added", "changed", "removed"]), agent: Agent, cursor }),
    z.object({ type: z.literal("message"), ...Message.shape, agent: Outcome.shape.agent, cursor }),
    z.object({ type: z.literal("outcome"), ...Outcome.shape, cursor }),
  ])
  .meta({ id: "WatchEvent" });
export type WatchEvent = z.infer<typeof WatchEvent>;

export const OwnerEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ready"), ...connection.shape, ...Ownership.shape }),
  z.object({ type: z.literal("ownership"), ...Ownership.shape }),
  // The next two go to the owner alone, on becoming it and on every change. Each replaces the one before.
  z.object({ type: z.literal("snapshot"), agents: z.array(Agent) }),
  z.object({
    type: z.literal("pending"),
    outcomes: z.array(Outcome).describe("The oldest unacknowledged outcomes, 100 at most"),
    unread: z.int(),
  }),
]);
export type OwnerEvent = z.infer<typeof OwnerEvent>;

const WatchRequest = z
  .object({
    scope,
    after: outcomeId.optional(),
    snapshot: z.boolean().default(false),
    cursor: z
      .string()
      .regex(/^\d{1,15}\.\d{1,10}$/, "must be the cursor of an earlier event")
      .optional()
      .describe("First replays every message and outcome since the event that carried it"),
    resume: Resume.optional().describe("Without `cursor`: first replays the messages after these refs"),
    rewindMs: z
      .int()
      .nonnegative()
      .optional()
      .describe("Without `cursor`: first replays what happened this long ago or since"),
    types: z.array(z.enum(["agent", "message", "outcome"])).default(["agent", "message", "outcome"]),
  })
  .meta({ id: "WatchRequest" });

/** Each stream is `POST /v1/<name>` with a JSON body, and answers with one JSON object a line until either side leaves. */
export const streams = {
  watch: { request: WatchRequest, event: WatchEvent },
  /** A host's `watch`. It ends with `lost`, after which a client comes back with its cursor. */
  "host/watch": {
    request: z.object({ ...viaHost, request: WatchRequest }),
    event: z.union([WatchEvent, z.object({ type: z.literal("lost"), message: z.string() })]),
  },
  /** A Pi registers its log and stays connected. Refused with `not_pane_agent` unless it is its pane's own agent. */
  "owner/connect": {
    request: z.object({ caller: Caller, pid: z.int().positive(), sessionFile: text.nullable() }),
    event: OwnerEvent,
  },
};

export type CallName = keyof typeof calls;
export type StreamName = keyof typeof streams;
type Routes = typeof calls & typeof streams;
export type RequestOf<Name extends keyof Routes> = z.input<Routes[Name]["request"]>;
/** A request as its handler sees it, with the defaults filled in. */
export type CheckedRequest<Name extends keyof Routes> = z.output<Routes[Name]["request"]>;
export type ResponseOf<Name extends CallName> = z.infer<(typeof calls)[Name]["response"]>;
export type EventOf<Name extends StreamName> = z.infer<(typeof streams)[Name]["event"]>;

/** What a daemon that was spawned with an IPC channel tells its parent, once. */
export type StartReport = { state: "ready" } | { state: "locked" } | { state: "failed"; code: string; message: string };
