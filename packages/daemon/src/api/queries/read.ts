import { parseRef } from "@shepherd/archive/present/refs";
import { ShepherdError } from "@shepherd/base/errors";
import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { creditedAgent } from "../../agents/credit.ts";
import { detailedAgentView } from "../../agents/view.ts";
import type { AgentRecord } from "../../store/records.ts";
import type { ApiContext } from "../context.ts";
import { resolveTarget } from "../targets.ts";
import { farBehind, upToDate } from "./agents.ts";
import { readPage } from "./page.ts";

/** The agent that is credited with a ref's message. Undefined when the text is no ref of a conversation that was held. */
async function agentOfRef({ directory, store, archive }: ApiContext, text: string): Promise<AgentRecord | undefined> {
  const ref = parseRef(text);
  const [span] = ref ? store.spans.ofConversation(ref.key) : [];
  if (ref && !span && archive.conversations.get(ref.key)) {
    const message = `"${text}" is in a subagent's conversation, or one that no pane had.`;
    throw new ShepherdError("ref_not_found", `${message} Open it with \`shepherd history read ${text}\`.`);
  }
  if (!ref || !span) return undefined;
  await archive.read(span.location);
  return directory.record(creditedAgent(directory.credits(ref.key), ref.seq) ?? span.agentId);
}

/** The conversation and the place that a ref names, which may be in a conversation that the agent has left. */
async function placeOf({ directory }: ApiContext, { summary }: AgentRecord, text: string) {
  const ref = parseRef(text);
  const span = ref && directory.spanOf(summary.id, ref.key);
  const log = span && (await directory.read(span));
  if (ref && log?.entry(ref.seq)) return { log, seq: ref.seq };
  if (log?.error) throw new ShepherdError("log_unreadable", log.error);
  const advice = "Take one from `shepherd agent read` or `shepherd search`.";
  throw new ShepherdError("ref_not_found", `"${text}" is not the ref of one of this agent's messages. ${advice}`);
}

/** The latest page, without waiting for a long backlog. Undefined if there is none, or the log's end cannot tell. */
async function readFromEnd(context: ApiContext, record: AgentRecord, request: CheckedRequest<"agent/read">) {
  const log = await farBehind(context, record);
  const end = await log?.readEnd(request.limit);
  if (!end) return undefined;
  const { messages, more } = readPage(end, {}, request);
  return { agent: { ...detailedAgentView(record, log, context.activity.of(record.summary.id)), messages }, more };
}

export async function read(
  context: ApiContext,
  request: CheckedRequest<"agent/read">,
): Promise<ResponseOf<"agent/read">> {
  const { target, scope } = request;
  const byRef = await agentOfRef(context, target);
  const found = byRef ?? (await resolveTarget(context, target, scope, { orEnded: true }));
  const latest = byRef || request.before || request.after ? undefined : await readFromEnd(context, found, request);
  if (latest) return latest;
  const { record, log: present } = await upToDate(context, found);
  const [at, before, after] = await Promise.all(
    [byRef && target, request.before, request.after].map((ref) => (ref ? placeOf(context, record, ref) : undefined)),
  );
  const log = (before ?? after ?? at)?.log ?? present;
  if (before && after && before.log.id !== after.log.id) {
    throw new ShepherdError("invalid_request", "`--before` and `--after` name messages of different conversations.");
  }
  if (log?.error && !log.isStored) throw new ShepherdError("log_unreadable", log.error);
  const agent = detailedAgentView(record, present, context.activity.of(record.summary.id));
  if (!log) return { agent: { ...agent, messages: [] }, more: { before: false, after: false } };

  const { messages, more } = readPage(log, { at: at?.seq, before: before?.seq, after: after?.seq }, request);
  return { agent: { ...agent, messages }, more };
}
