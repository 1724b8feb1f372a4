// Turns stored records into those of the API, with every text made safe to show.
import type { Entry } from "@shepherd/agents";
import { labelOf } from "@shepherd/agents/kinds";
import type { ConversationView } from "@shepherd/archive/archive";
import { toMessage } from "@shepherd/archive/present/message";
import { refOf } from "@shepherd/archive/present/refs";
import { excerpt, safeText } from "@shepherd/base/excerpt";
import { memoized } from "@shepherd/base/memoized";
import { clip, EXCERPT_CHARS, oneLine } from "@shepherd/base/text";
import type { Agent, AgentSummary, Excerpt, History, Outcome } from "@shepherd/protocol";
import { asFound } from "../binding/reasons.ts";
import type { AgentRecord, StoredOutcome, StoredSummary } from "../store/records.ts";
import { isBlockOpen } from "./outcomes/blocks.ts";
import { waitingSince } from "./waiting.ts";

const SHORT_TEXT_CHARS = 400;
const REMEMBERED_TEXTS = 4000;

/** What other logs than its own tell of an agent. */
export type LiveFacts = Pick<History, "background" | "conflicts">;

/** Every reply repeats the same names, titles and paths, and masking them would be a third of its cost. */
function remembered(makeSafe: (text: string) => string): (text: string) => string {
  const known = memoized(makeSafe, REMEMBERED_TEXTS);
  return (text) => (text.length <= SHORT_TEXT_CHARS ? known(text) : makeSafe(text));
}

const safeLine = remembered((text) => clip(oneLine(safeText(text)), SHORT_TEXT_CHARS));
export const safePath = remembered(safeText);

/** A short value from a log or from Herdr, made safe to pass on. */
export function shortText(text: string | null | undefined): string | null {
  return text ? safeLine(text) : null;
}

/** A path, or words that may quote one. Any ordinary path stays exactly as it is. */
export function safe(text: string | null | undefined): string | null {
  return typeof text === "string" ? safePath(text) : null;
}

function excerptOf(entry: Entry | undefined, conversationId: string): Excerpt | null {
  if (!entry) return null;
  return {
    ref: refOf(conversationId, entry.seq),
    text: excerpt(entry.text, EXCERPT_CHARS),
    timestamp: new Date(entry.at).toISOString(),
  };
}

function readingOf(log: ConversationView | null) {
  const summary = log?.summary;
  const lastUserMessage = log && excerptOf(log.latest("user"), log.id);
  const lastAssistantMessage = log && excerptOf(log.latest("assistant"), log.id);
  const tip = log?.indexing ? undefined : log?.entry(log.tip);
  const times = [lastUserMessage?.timestamp, lastAssistantMessage?.timestamp, tip && new Date(tip.at).toISOString()];
  return {
    lastUserMessage,
    lastAssistantMessage,
    lastToolResult: null,
    messageCount: log?.messageCount ?? 0,
    updatedAt:
      times
        .filter((time) => time !== undefined)
        .sort()
        .at(-1) ?? null,
    turn: summary?.turn ?? null,
    activity: shortText(summary?.activity),
    failure: shortText(summary?.ending?.outcome === "failed" ? log?.describeEnding(summary.ending).text : null),
    title: shortText(summary?.title),
    model: shortText(summary?.model),
    plan: (summary?.plan ?? []).map(({ text, status }) => ({ text: shortText(text) ?? "", status })),
    usage: log?.usage ?? null,
    limits: (summary?.limits ?? []).map(({ name, usedPercent, resetsAt }) => ({
      name: shortText(name) ?? "",
      usedPercent,
      resetsAt: resetsAt === null ? null : new Date(resetsAt).toISOString(),
    })),
  };
}

// The archive makes a new summary at each commit, so a list reads the index only for agents that have said something new.
const readings = new WeakMap<object, ReturnType<typeof readingOf>>();

/** What a held turn waits for, in the form of a tool call. */
function describeBackground({ summary }: ConversationView): string | undefined {
  const tasks = summary?.background.filter(({ kind }) => kind !== "shell");
  return tasks?.map(({ kind, description }) => (description ? `${kind}: ${description}` : kind)).join(", ");
}

function bindingView(binding: AgentRecord["binding"], log: ConversationView | null): History["binding"] {
  if (!binding) return { by: "none", code: "not_checked", reason: "Not looked for yet.", fix: null };
  // The archive can read a new log before the binder's next round has seen it, and an agent that ends gets no such round.
  const isOutdated = binding.code === "log_not_written" && log?.isStored;
  const { by, code = "unrecorded", reason, fix = null } = isOutdated ? asFound(binding) : binding;
  return { by, code, reason: safe(reason) ?? "", fix };
}

/** A log that has records but yields no message is not an empty history. */
function formatError({ summary, tip, indexing, location }: ConversationView): string | null {
  if (tip > 0 || indexing || Object.keys(summary?.skipped ?? {}).length === 0) return null;
  return `${location.path} has records that Shepherd cannot read, and no message that it can. Update Shepherd, or report the agent's version.`;
}

function historyOf(
  { binding, summary, tracker }: AgentRecord,
  log: ConversationView | null,
): Omit<History, keyof LiveFacts> {
  const reading = (log?.summary && readings.get(log.summary)) || readingOf(log);
  if (log?.summary) readings.set(log.summary, reading);
  // A turn that waits for its subagents or its goal has ended in the log, and goes on for everyone else.
  const isHeld = log?.summary?.ending?.held && (summary.state === "working" || summary.state === "blocked");
  const turn = isHeld ? "working" : reading.turn;
  const question = summary.state === "blocked" && isBlockOpen(tracker) ? shortText(tracker.block?.activity) : null;
  return {
    ...reading,
    turn: turn === "working" && summary.state === "blocked" ? "waiting" : turn,
    activity: reading.activity ?? (isHeld ? (question ?? shortText(describeBackground(log))) : null),
    // Neither the middle of a log nor its end alone tells the present plan.
    plan: log?.indexing ? [] : reading.plan,
    conversationId: log?.id ?? null,
    source: safe(log?.location.path),
    sessionId: shortText(log?.summary?.sessionId ?? log?.location.sessionId),
    binding: bindingView(binding, log),
    indexing: log?.indexing ?? null,
    error: safe(log && (log.error ?? log.storageError ?? formatError(log))),
  };
}

// A summary is replaced and never changed, so its view holds for as long as it does.
const summaryViews = new WeakMap<StoredSummary, AgentSummary>();

export function summaryView(summary: StoredSummary): AgentSummary {
  const view = summaryViews.get(summary) ?? newSummaryView(summary);
  summaryViews.set(summary, view);
  return view;
}

function newSummaryView(summary: StoredSummary): AgentSummary {
  const { name, cwd, foregroundCwd, agentSession: session } = summary;
  return {
    ...summary,
    host: null,
    name: shortText(name),
    title: shortText(summary.title),
    tabLabel: shortText(summary.tabLabel),
    workspaceLabel: shortText(summary.workspaceLabel),
    branch: shortText(summary.branch),
    agentLabel: labelOf(summary.agent),
    cwd: safe(cwd),
    foregroundCwd: safe(foregroundCwd),
    agentSession: session && { ...session, source: safePath(session.source), value: safePath(session.value) },
  };
}

export function outcomeView(outcome: StoredOutcome): Outcome {
  return { ...outcome, host: null, agent: summaryView(outcome.agent) };
}

export function agentView(record: AgentRecord, log: ConversationView | null, live: LiveFacts): Agent {
  const history = Object.assign(historyOf(record, log), live);
  return { ...summaryView(record.summary), waitingSince: waitingSince(record, history.updatedAt), history };
}

/** Adds the latest tool result, which is too long for a list. */
export function detailedAgentView(record: AgentRecord, log: ConversationView | null, live: LiveFacts): Agent {
  const agent = agentView(record, log, live);
  const result = log?.latest("tool_result");
  if (log && result) agent.history.lastToolResult = toMessage(result, log.id, { full: false });
  return agent;
}
