import { MAX_PATH_CHARS } from "../shared/reduce/edits.ts";
import { fieldsOf, isObject, type JsonObject, textOf } from "../shared/reduce/fields.ts";
import { readGoal, readPendingCount } from "./background.ts";
import { adoptSummary, readBookkeeping } from "./bookkeeping.ts";
import { readLocalCommand } from "./commands.ts";
import { isCopy } from "./copies.ts";
import { NOISE } from "./record-types.ts";
import * as records from "./records.ts";
import { readReply } from "./reply.ts";
import { showEarlyResults } from "./results.ts";
import { followPerson, noteContext } from "./rewind.ts";
import { readChosenModel, readProgress } from "./spending.ts";
import type { Claude } from "./state.ts";
import { readInput, readUser } from "./user.ts";
import { readEdit, statedEdit } from "./work.ts";

const NOISE_LINE = new RegExp(`^\\{"type":"(?:${NOISE.join("|")})",`);
const CONTEXT_LINE =
  /^\{"parentUuid":"([\w-]{36})","isSidechain":false,"attachment":\{"type":"(?!queued_command"|goal_status"|model")\w+"/;
const CONTEXT_ID = /\},"type":"attachment","uuid":"([\w-]{36})"/y;

/** Bookkeeping and injected context are most of a log's bytes. Of the latter, only the link in the chain matters. */
export function skipNoise(claude: Claude, line: string): boolean {
  if (NOISE_LINE.test(line)) return true;
  const parent = CONTEXT_LINE.exec(line)?.[1];
  // Context that does not follow the latest record, or follows a copy, may be a copy too.
  if (parent !== claude.state.branch.head || claude.own.recent.isReplaying) return false;
  CONTEXT_ID.lastIndex = line.lastIndexOf('},"type":"attachment","uuid":"');
  const id = CONTEXT_ID.exec(line)?.[1];
  if (!id) return false;
  // A slice would keep the whole line in memory.
  claude.remember(Buffer.from(id).toString());
  return true;
}

export function reduceClaude(claude: Claude, record: JsonObject): void {
  if (record.uuid === undefined) {
    readBookkeeping(claude, record);
    return;
  }
  const { own, state } = claude;
  own.subagent ??= record.isSidechain === true && "agentId" in record;
  if (record.isSidechain === true && !own.subagent) {
    // The earliest releases log a subagent among its parent's records. Only its edits count here.
    if (statedEdit(record.toolUseResult)) readEdit(claude, { id: String(record.uuid), details: record.toolUseResult });
    return;
  }
  const link = claude.parse(records.Link, record);
  if (!link) return;
  const at = new Date(link.timestamp ?? Number.NaN).getTime();
  // Progress is often written late, and says nothing, so it is not worth a search.
  if (record.type === "progress" ? own.recent.isReplaying : isCopy(claude, link.uuid, link.parentUuid, at)) {
    // What follows a copy follows the whole conversation so far.
    state.branch.head = link.uuid;
    own.contextParent = null;
    return;
  }
  // Another session that starts in the same file takes nothing back.
  const startsSession = link.parentUuid === null && link.sessionId !== (own.sessionId ?? undefined);
  const parent = startsSession ? undefined : link.parentUuid;
  claude.time(at);
  claude.setFact("version", link.version);
  readOrigin(claude, link);

  if (record.type === "assistant") {
    readReply(claude, record);
  } else if (record.type === "user") {
    const user = claude.parse(records.User, record);
    if (user) readUser(claude, user, parent);
  } else if (record.type === "attachment") {
    readAttachment(claude, record.attachment, parent);
  } else if (record.type === "system") {
    readSystem(claude, fieldsOf(records.System, record), parent);
  } else if (record.type === "progress") {
    readProgress(claude, record);
  } else {
    claude.skipUnknown(record.type);
  }
  if (record.type !== "attachment" && record.isMeta !== true) own.contextParent = null;
  adoptSummary(claude, link.uuid);
  claude.remember(link.uuid);
}

/** A subagent's records name its parent's session, and a fork's copies may name the session that they came from. */
function readOrigin(claude: Claude, link: records.Link): void {
  const { own } = claude;
  claude.setFact("cwd", link.cwd);
  own.cwd = link.cwd?.slice(0, MAX_PATH_CHARS) ?? own.cwd;
  claude.setFact("gitBranch", link.gitBranch);
  own.sessionId = link.sessionId || own.sessionId;
  const subagentId = own.subagent && link.agentId;
  claude.setFact("sessionId", subagentId || (own.subagent && claude.state.facts.sessionId) || link.sessionId);
  if (subagentId) claude.setParent("subagent", link.sessionId);
  else claude.setParent("fork", link.forkedFrom?.sessionId);
}

function readSystem(claude: Claude, system: records.System, parent: records.Parent): void {
  const content = system.content ?? "";
  switch (system.subtype) {
    case "stop_hook_summary":
      // Stop hooks run once the model has stopped, which older releases log in no other way.
      if (claude.own.lastInput !== "objection" && claude.state.turn.calls.length === 0) endTurn(claude);
      break;
    case "turn_duration":
      endTurn(claude);
      readPendingCount(claude, (system.pendingBackgroundAgentCount ?? 0) + (system.pendingWorkflowCount ?? 0));
      break;
    case "compact_boundary":
      // A compaction starts a new chain, but the conversation goes on.
      if (system.compactMetadata?.trigger !== "auto")
        followPerson(claude, parent ?? system.logicalParentUuid ?? undefined);
      claude.compacted(system.compactMetadata?.postTokens);
      break;
    case "local_command":
      if (content.startsWith("<command-")) followPerson(claude, parent);
      readLocalCommand(claude, content);
      break;
    case "informational":
      if (content) claude.notice(content);
      break;
  }
}

function endTurn(claude: Claude): void {
  showEarlyResults(claude);
  claude.confirm();
  claude.complete();
}

/** What is typed while a tool runs exists only as an attachment. Most others are injected context. */
function readAttachment(claude: Claude, attachment: unknown, parent: records.Parent): void {
  const type = isObject(attachment) ? attachment.type : undefined;
  if (type !== "queued_command") {
    noteContext(claude, parent);
    if (type === "goal_status") readGoal(claude, attachment);
    if (type === "model") readChosenModel(claude, attachment);
    return;
  }
  claude.own.contextParent = null;
  const queued = claude.parse(records.QueuedCommand, attachment);
  if (!queued || queued.isMeta) return;
  const typed = (queued.commandMode ?? "prompt") === "prompt";
  readInput(claude, textOf(queued.prompt), typed ? queued.origin?.kind : queued.commandMode);
}
