// Which conversation a request's ID names, and how a conversation is served.
import { dirname } from "node:path";
import { descriptorOf, labelOf } from "@shepherd/agents/kinds";
import type { ConversationView } from "@shepherd/archive/archive";
import { parseRef } from "@shepherd/archive/present/refs";
import type { CatalogEntry } from "@shepherd/archive/store/conversation-queries";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import { safeText } from "@shepherd/base/excerpt";
import { clip, oneLine } from "@shepherd/base/text";
import { topicOf } from "@shepherd/base/topic";
import type { Conversation, Scope } from "@shepherd/protocol";
import { idOf } from "../agents/state.ts";
import { safe, shortText } from "../agents/view.ts";
import type { AgentRecord } from "../store/records.ts";
import type { ApiContext } from "./context.ts";
import { awaitHistory, type HistoryRequest } from "./history.ts";
import { upToDate } from "./queries/agents.ts";
import { resolveTarget } from "./targets.ts";

const FIRST_PROMPT_CHARS = 400;
const LISTED = 10;
const TOPIC_CHARS = 40;
/** Enough rows to hold more than `LISTED` conversations, even if each has a few copies. */
const PREFIX_ROWS = 100;
/** The failures to find an agent after which a target may still be a conversation's ID. */
const NO_SUCH_AGENT = ["agent_not_found", "scope_required", "herdr_unreachable", "herdr_unresponsive"];
/** Tells generated ids from names. It has a digit, and is Shepherd's id, a ref, or hexadecimal after a word such as `ses_`. */
const LIKE_AN_ID = /^(?=.*\d)(?:[0-9a-z]{9}(?:-\w+)?$|(?:[a-z]+_)?[0-9a-f]{4})/;

export interface Found {
  row: CatalogEntry;
  log: ConversationView;
  /** The message that the ID names, if it was a ref. */
  seq?: number;
  indexing: boolean;
}

const isoTime = (time: number | null) => (time === null ? null : new Date(time).toISOString());

function liveAgentOf({ directory }: ApiContext, conversationId: string): string | null {
  const agent = directory.tracked().find(({ span }) => span?.conversationId === conversationId && span.leftAt === null);
  return agent ? idOf(agent) : null;
}

export function conversationView(context: ApiContext, row: CatalogEntry): Conversation {
  return {
    id: row.id,
    host: null,
    agent: row.kind,
    agentLabel: labelOf(row.kind),
    sessionId: shortText(row.sessionId ?? row.location.sessionId),
    cwd: safe(row.cwd),
    branch: shortText(row.gitBranch),
    title: shortText(row.title),
    firstPrompt: row.firstPrompt ? clip(safeText(row.firstPrompt), FIRST_PROMPT_CHARS) : null,
    model: shortText(row.model),
    startedAt: isoTime(row.startedAt),
    updatedAt: isoTime(row.updatedAt),
    messageCount: row.counts.messages,
    usage: context.archive.usage.of(row.id),
    source: safe(row.location.path),
    parentId: context.archive.conversations.parentOf(row)?.id ?? null,
    relation: row.parentRelation,
    agentId: liveAgentOf(context, row.id),
  };
}

/** A Shepherd id, whether of a conversation, of one of its messages or of the agent that has it. */
function byOwnId({ archive, directory }: ApiContext, text: string): Pick<Found, "row" | "seq"> | undefined {
  const ref = parseRef(text);
  const record = directory.record(text);
  const id = (record && directory.presentSpan(record)?.conversationId) ?? ref?.key ?? text;
  const row = archive.conversations.get(id);
  return row && { row, seq: ref?.key === id ? ref.seq : undefined };
}

function ambiguous(context: ApiContext, text: string, rows: CatalogEntry[]): ShepherdError {
  const isOneId = rows.every(({ sessionId }) => sessionId === rows[0]?.sessionId);
  const lines = rows.slice(0, LISTED).map((row) => {
    const conversation = conversationView(context, row);
    const { id, agent, sessionId, source } = conversation;
    return `\n  ${id}  ${agent}  ${isOneId ? source : `${sessionId}  ${clip(oneLine(topicOf(conversation)), TOPIC_CHARS)}`}`;
  });
  const count = rows.length > LISTED ? `more than ${LISTED}` : rows.length;
  const advice = `Give ${isOneId ? "" : "more of it, or "}an id from the first column.`;
  return new ShepherdError(
    "ambiguous_conversation",
    `"${text}" fits ${count} conversations:${lines.join("")}\n${advice}`,
  );
}

/** The same for the logs of one conversation, of which an agent may write several in one account. */
function identityOf({ id, kind, sessionId, location: { path } }: CatalogEntry): string {
  if (sessionId === null) return id;
  return JSON.stringify([kind, sessionId, descriptorOf(kind)?.resume?.({ path, sessionId }).account ?? dirname(path)]);
}

/** The agent's own id, or a prefix of it. Of a conversation's logs, the latest counts. */
function bySessionId(context: ApiContext, text: string): CatalogEntry | undefined {
  const { conversations } = context.archive;
  const exact = conversations.withSessionId(text);
  const rows = exact.length > 0 ? exact : conversations.withPrefix(text, PREFIX_ROWS);
  const latestFirst = rows.toSorted((one, other) => (other.updatedAt ?? 0) - (one.updatedAt ?? 0));
  const distinct = [...Map.groupBy(latestFirst, identityOf).values()].flatMap((logs) => logs.slice(0, 1));
  if (distinct.length > 1) throw ambiguous(context, text, distinct);
  return distinct[0];
}

function notFound(text: string, indexing: boolean): ShepherdError {
  const caveat = indexing ? " History is still being indexed." : "";
  const message = `No conversation has the id "${text}".${caveat} See them with \`shepherd history list\`.`;
  return new ShepherdError("conversation_not_found", message);
}

/** Takes Shepherd's id, the agent's own id or a unique prefix of it, a ref, or an agent's Shepherd id. */
export async function resolveConversation(
  context: ApiContext,
  { id: text, wait, env }: HistoryRequest & { id: string },
  signal: AbortSignal,
): Promise<Found> {
  const { archive } = context;
  // What a pane has had is stored already, and naming it must not turn on a history that its user may never want.
  const isKnown = !archive.history.status.isOn && byOwnId(context, text) !== undefined;
  const indexing = isKnown ? false : await awaitHistory(context, { wait, env }, signal);
  const own = byOwnId(context, text);
  const row = own?.row ?? bySessionId(context, text);
  if (!row) throw notFound(text, indexing);
  if (wait) await archive.catchUp(row.location);
  const log = archive.view(row.location);
  return {
    row: archive.conversations.get(row.id) ?? row,
    log,
    seq: own?.seq,
    indexing: indexing || log.indexing !== null,
  };
}

/** An agent in scope comes first, and gives what it holds of its conversation. Anything else is an ID, which needs no scope. */
export async function resolveTargetOrId(
  context: ApiContext,
  { target, scope, wait, env }: HistoryRequest & { target: string; scope: Scope },
  signal: AbortSignal,
): Promise<{ record: AgentRecord | null; log: ConversationView | null; indexing: boolean }> {
  let noAgent: unknown;
  try {
    const known = await resolveTarget(context, target, scope, { orEnded: true });
    const { record, log } = await upToDate(context, known);
    if (wait && log?.indexing) await context.archive.catchUp(log.location);
    return { record, log, indexing: Boolean(log?.indexing) };
  } catch (error) {
    if (!NO_SUCH_AGENT.includes(codeOf(error) ?? "")) throw error;
    // A mistyped name must not turn history on.
    if (!context.archive.history.status.isOn && !LIKE_AN_ID.test(target) && !byOwnId(context, target)) throw error;
    noAgent = error;
  }
  try {
    const { log, indexing } = await resolveConversation(context, { id: target, wait, env }, signal);
    return { record: null, log, indexing };
  } catch (error) {
    if (codeOf(error) !== "conversation_not_found") throw error;
    if (codeOf(noAgent) === "scope_required") {
      const advice = "To name an agent from outside Herdr, add `--all`, `--session NAME` or `--workspace ID`.";
      throw new ShepherdError("conversation_not_found", `${messageOf(error)} ${advice}`);
    }
    throw new ShepherdError(codeOf(noAgent) ?? "agent_not_found", `${messageOf(noAgent)}\n${messageOf(error)}`);
  }
}
