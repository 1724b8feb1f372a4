import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { KINDS } from "@shepherd/agents/kinds";
import { resumeCommand } from "@shepherd/agents/resume";
import type { ConversationView } from "@shepherd/archive/archive";
import { parseRef } from "@shepherd/archive/present/refs";
import type { CatalogEntry } from "@shepherd/archive/store/conversation-queries";
import { attempt } from "@shepherd/base/attempt";
import { ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { isFolder } from "@shepherd/system/files";
import type { ApiContext } from "../context.ts";
import { conversationView, resolveConversation } from "../conversations.ts";
import { awaitHistory } from "../history.ts";
import { readPage } from "./page.ts";

const SUBAGENTS_IN_PAGE = 50;

export function assertKind(kind: string | undefined): void {
  if (kind === undefined || KINDS.includes(kind)) return;
  const guess = suggestName(kind, KINDS);
  const advice = guess ? `Did you mean ${guess}?` : `The kinds are ${KINDS.join(", ")}.`;
  throw new ShepherdError("invalid_request", `"${kind}" is not a kind of agent. ${advice}`);
}

export async function listHistory(
  context: ApiContext,
  request: CheckedRequest<"history/list">,
  signal: AbortSignal,
): Promise<ResponseOf<"history/list">> {
  const { conversations, history } = context.archive;
  const { agent: kind, folder, limit, wait } = request;
  assertKind(kind);
  const indexing = request.storedOnly ? history.status.indexing : await awaitHistory(context, request, signal);
  const before = request.before ? await resolveConversation(context, { id: request.before, wait }, signal) : undefined;
  const since = request.since === undefined ? undefined : Date.parse(request.since);
  const { earlierThan } = request;
  const elsewhere = earlierThan && { id: earlierThan.id, updatedAt: Date.parse(earlierThan.updatedAt ?? "") || 0 };
  const rows = conversations.list({ kind, folder, since }, limit + 1, before?.row ?? elsewhere);
  return {
    conversations: rows.slice(0, limit).map((row) => conversationView(context, row)),
    more: rows.length > limit,
    indexing,
    unreadable: history.status.unreadable,
  };
}

function seqOf(log: ConversationView, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const ref = parseRef(text);
  if (ref?.key === log.id && log.entry(ref.seq)) return ref.seq;
  const advice = `Take one from \`shepherd history read ${log.id}\`.`;
  throw new ShepherdError("ref_not_found", `"${text}" is not the ref of a message in this conversation. ${advice}`);
}

export async function readHistory(
  context: ApiContext,
  request: CheckedRequest<"history/read">,
  signal: AbortSignal,
): Promise<ResponseOf<"history/read">> {
  const { row, log, seq, indexing } = await resolveConversation(context, request, signal);
  const [at, before, after] = [seq === undefined ? undefined : request.id, request.before, request.after].map((ref) =>
    seqOf(log, ref),
  );
  const { messages, more } = readPage(log, { at, before, after }, request);

  // A subagent starts just before the result of the call that made it, so the page's time begins with the message before.
  const first = parseRef(messages[0]?.ref ?? "")?.seq;
  const from = (first && log.entries({ below: first, from: "newest", limit: 1, notices: false })[0]?.at) || 0;
  const to = more.after ? Date.parse(messages.at(-1)?.timestamp ?? "") : Number.POSITIVE_INFINITY;
  const subagents = (first ? context.archive.conversations.subagentsOf(row) : [])
    .filter(({ startedAt }) => startedAt !== null && startedAt >= from && startedAt <= to)
    .sort((one, other) => (one.startedAt ?? 0) - (other.startedAt ?? 0))
    .slice(0, SUBAGENTS_IN_PAGE)
    .map((subagent) => conversationView(context, subagent));
  return { conversation: { ...conversationView(context, row), messages }, more, subagents, indexing };
}

/** No agent opens a subagent's conversation for a person, so this is the one from which it descends. */
function resumable({ archive }: ApiContext, start: CatalogEntry): CatalogEntry {
  const seen = new Set<string>();
  for (let row: CatalogEntry | undefined = start; row && !seen.has(row.id); row = archive.conversations.parentOf(row)) {
    if (row.parentRelation !== "subagent") return row;
    seen.add(row.id);
  }
  throw new ShepherdError("cannot_resume", `${start.id} is a subagent, and its parent's log is not there to resume.`);
}

export async function resume(
  context: ApiContext,
  request: CheckedRequest<"history/resume">,
  signal: AbortSignal,
): Promise<ResponseOf<"history/resume">> {
  const { row: named, indexing } = await resolveConversation(context, request, signal);
  const row = resumable(context, named);
  const { cwd, location } = row;
  const conversation = conversationView(context, row);
  if (!existsSync(location.path)) {
    const advice = `\`shepherd export ${row.id}\` gives Shepherd's copy, which you can hand to a new agent.`;
    throw new ShepherdError("cannot_resume", `Its log ${conversation.source} is gone. ${advice}`);
  }
  const sessionId = row.sessionId ?? location.sessionId;
  const { command, env, warning } = resumeCommand({ ...location, sessionId }, { ...request.env, HOME: homedir() });
  const holder = context.directory.record(conversation.agentId ?? "")?.summary;
  const warnings = [
    row !== named && `${named.id} is a subagent, so this resumes its parent, ${row.id}.`,
    warning,
    holder && `The agent in pane ${holder.paneId} still has it open.`,
    cwd === null && "Its log does not name its folder, so run this in the folder where it was held.",
    cwd !== null && !attempt(() => isFolder(cwd)) && `Its folder ${conversation.cwd} is gone.`,
  ];
  return { cwd, command, env, conversation, warnings: warnings.flatMap((text) => text || []), indexing };
}
