import { AGENT_STATES } from "@shepherd/base/agent-state";
import * as z from "zod";

const timestamp = z.iso.datetime();
const count = z.int().nonnegative();
const host = z.string().nullable().describe("The name of the host that it is on; null for this machine");

export const AgentStatus = z.enum(["working", "blocked", "idle", "done", "unknown"]);
export type AgentStatus = z.infer<typeof AgentStatus>;

export const AgentState = z.enum(AGENT_STATES);
export type AgentState = z.infer<typeof AgentState>;

export const Role = z.enum(["user", "assistant", "tool_result", "notice"]);
export type Role = z.infer<typeof Role>;

export const TurnState = z.enum(["working", "waiting", "finished", "failed", "interrupted"]);
export type TurnState = z.infer<typeof TurnState>;

export const Excerpt = z.object({ ref: z.string(), text: z.string(), timestamp }).meta({ id: "Excerpt" });
export type Excerpt = z.infer<typeof Excerpt>;

export const Message = z
  .object({
    ...Excerpt.shape,
    role: Role,
    toolName: z.string().optional(),
    input: z.string().optional().describe("The tool call, on one line"),
    arguments: z
      .unknown()
      .optional()
      .describe("With `full`, the call's whole input as the log has it; as text if masked"),
    compact: z
      .object({
        isError: z.boolean(),
        text: z.string(),
        compaction: z.object({ mode: z.string(), originalChars: count, returnedChars: count }),
      })
      .optional(),
  })
  .meta({ id: "Message" });
export type Message = z.infer<typeof Message>;

export const Usage = z.object({
  inputTokens: count.describe("Input that no cache served"),
  outputTokens: count,
  cacheReadTokens: count,
  cacheWriteTokens: count,
  totalTokens: count,
  replies: count.optional().describe("How many replies the model has given"),
  contextTokens: count.nullable().describe("Context in use after the latest reply"),
  contextWindow: count.nullable(),
  costUsd: z.number().nullable().describe("Null where neither the log nor the table of models has a price"),
  costSource: z.enum(["log", "estimate"]).nullable().describe("An estimate if any part of the cost is one"),
});
export type Usage = z.infer<typeof Usage>;

const BindingCode = z.enum([
  "registered",
  "pid_file",
  "background_session",
  "open_file",
  "pane_title",
  "herdr_report",
  "arguments",
  "typed_input",
  "on_screen",
  "observed_write",
  "start_up_log",
  "only_log",
  "log_not_written",
  "log_deleted",
  "no_log_yet",
  "no_session_open",
  "session_changed",
  "logging_off",
  "ambiguous",
  "outside_agent",
  "unproven",
  "report_rejected",
  "process_hidden",
  "unknown_format",
  "unsupported_agent",
  "lookup_failed",
  "not_checked",
  "unrecorded",
]);

export const Binding = z.object({
  by: z.enum(["registration", "process", "herdr", "arguments", "folder", "none"]),
  code: BindingCode.describe("The reason, for programs. Later releases may add codes"),
  reason: z.string().describe("The evidence or, when nothing is bound, what would settle it"),
  fix: z.string().nullable().describe("The end of the reason, where that says what the person can do"),
});
export type Binding = z.infer<typeof Binding>;

export const PlanStep = z.object({ text: z.string(), status: z.enum(["pending", "in_progress", "completed"]) });
export type PlanStep = z.infer<typeof PlanStep>;

export const BackgroundWork = z.object({
  kind: z.enum(["subagent", "shell", "goal"]),
  description: z.string(),
  conversationId: z.string().nullable().describe("A subagent's own conversation, once its log has been found"),
  activity: z.string().nullable().describe("A subagent's open tool call, or else what it last did or said"),
  updatedAt: timestamp.nullable(),
});
export type BackgroundWork = z.infer<typeof BackgroundWork>;

export const Conflict = z.object({
  path: z.string(),
  at: timestamp.describe("Of the latest edit that followed another agent's"),
  agents: z
    .array(z.object({ id: z.string(), name: z.string().nullable(), agent: z.string(), paneId: z.string() }))
    .describe("The other live agents that changed it"),
});
export type Conflict = z.infer<typeof Conflict>;

export const History = z
  .object({
    lastUserMessage: Excerpt.nullable(),
    lastAssistantMessage: Excerpt.nullable(),
    lastToolResult: Message.nullable().describe("Null in lists; `agent get` and `agent read` fill it"),
    messageCount: count.describe("Messages on the live branch, without notices"),
    conversationId: z.string().nullable().describe("The id of the conversation, as `history/read` takes it"),
    source: z.string().nullable().describe("Path of the log"),
    sessionId: z.string().nullable(),
    updatedAt: timestamp.nullable(),
    binding: Binding,
    turn: TurnState.nullable(),
    activity: z
      .string()
      .nullable()
      .describe("The open tool call or question, or the background work that the turn awaits"),
    failure: z.string().nullable().describe("The error that the latest turn ended on"),
    title: z.string().nullable(),
    model: z.string().nullable(),
    usage: Usage.nullable(),
    plan: z.array(PlanStep).describe("The agent's own to-do list"),
    background: z.array(BackgroundWork).describe("The subagents, commands and goal that are still running"),
    conflicts: z.array(Conflict).describe("Files that another live agent has changed too, the latest first"),
    limits: z
      .array(z.object({ name: z.string(), usedPercent: z.number(), resetsAt: timestamp.nullable() }))
      .describe("The account's rate limits, as the log last told them"),
    indexing: z.object({ done: count, total: count }).nullable().describe("Progress, while catching up"),
    error: z.string().nullable().describe("Why the log cannot be read at present"),
  })
  .meta({ id: "History" });
export type History = z.infer<typeof History>;

export const OutcomeKind = z.enum(["completed", "blocked", "failed", "interrupted", "exited", "stalled"]);
export type OutcomeKind = z.infer<typeof OutcomeKind>;

/** An outcome without its agent. */
export const OutcomeNote = z.object({
  id: count,
  outcome: OutcomeKind,
  at: timestamp,
  confirmed: z.boolean().describe("False when no log was bound and only Herdr's status says so"),
  text: z.string().nullable(),
  ref: z.string().nullable(),
});
export type OutcomeNote = z.infer<typeof OutcomeNote>;

/** An agent without its history. */
export const AgentSummary = z
  .object({
    id: z.string(),
    host,
    name: z.string().nullable(),
    title: z.string().nullable().describe("Its conversation's title, or else the start of the first prompt"),
    agent: z.string().describe("The kind"),
    agentLabel: z.string().describe("The name that people know the kind by"),
    state: AgentState.describe("The status to show, from the log and Herdr together"),
    agentStatus: AgentStatus.describe("Herdr's own status"),
    paneId: z.string(),
    terminalId: z.string(),
    tabId: z.string(),
    workspaceId: z.string(),
    tabLabel: z.string().nullable().describe("Null for a tab that has only its number"),
    workspaceLabel: z.string().nullable(),
    herdrSessionName: z.string(),
    branch: z.string().nullable().describe("The git branch that is checked out in its folder"),
    cwd: z.string().nullable(),
    foregroundCwd: z.string().nullable(),
    focused: z.boolean(),
    agentSession: z.object({ source: z.string(), agent: z.string(), kind: z.string(), value: z.string() }).nullable(),
    updatedAt: timestamp,
    endedAt: timestamp.nullable(),
    lastOutcome: OutcomeNote.nullable(),
  })
  .meta({ id: "AgentSummary" });
export type AgentSummary = z.infer<typeof AgentSummary>;

export const Agent = z
  .object({
    ...AgentSummary.shape,
    waitingSince: timestamp.nullable().describe("Since when it has been `blocked`, `failed`, `stalled` or `done`"),
    history: History,
  })
  .meta({ id: "Agent" });
export type Agent = z.infer<typeof Agent>;

export const Outcome = z.object({ ...OutcomeNote.shape, host, agent: AgentSummary }).meta({ id: "Outcome" });
export type Outcome = z.infer<typeof Outcome>;

/** What one log holds, whether or not a pane ever had it. */
export const Conversation = z
  .object({
    id: z.string(),
    host,
    agent: z.string().describe("The kind"),
    agentLabel: z.string().describe("The name that people know the kind by"),
    sessionId: z.string().nullable().describe("The agent's own id for it"),
    cwd: z.string().nullable().describe("The folder in which it began"),
    branch: z.string().nullable().describe("The git branch that it last named"),
    title: z.string().nullable(),
    firstPrompt: z.string().nullable().describe("Its first 400 characters"),
    model: z.string().nullable(),
    startedAt: timestamp.nullable(),
    updatedAt: timestamp.nullable(),
    messageCount: count.describe("Messages on the live branch, without notices"),
    usage: Usage.nullable(),
    source: z.string().nullable().describe("Path of the log"),
    parentId: z.string().nullable().describe("The conversation that a subagent or a fork was started from"),
    relation: z.enum(["subagent", "fork"]).nullable().describe("Given even when the parent's log is gone"),
    agentId: z.string().nullable().describe("The live agent that has it"),
  })
  .meta({ id: "Conversation" });
export type Conversation = z.infer<typeof Conversation>;

export const Hit = z.object({
  agent: AgentSummary.nullable().describe("Null only in a search of history, where no pane had the message"),
  conversation: Conversation.optional().describe("In a search of history"),
  ref: z.string(),
  role: Role,
  timestamp,
  snippet: z.string(),
  highlights: z.array(z.tuple([count, count])).describe("Start and end of each match in `snippet`, in UTF-16 units"),
});
export type Hit = z.infer<typeof Hit>;
