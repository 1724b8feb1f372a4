// The rows of Hermes's `state.db`. Its times are in seconds.
import * as z from "zod";
import { CallId, Id, lenient, maybeCallId, maybeId, maybeNumber, maybeText } from "../shared/reduce/fields.ts";

export const DATABASE = "state.db";

/** Releases add columns, so a row is selected whole and takes what it finds. */
export const Session = z.object({
  id: Id,
  title: maybeText,
  model: maybeText,
  cwd: maybeText,
  git_branch: maybeText,
  parent_session_id: maybeId,
  billing_provider: maybeId,
  input_tokens: maybeNumber,
  output_tokens: maybeNumber,
  cache_read_tokens: maybeNumber,
  cache_write_tokens: maybeNumber,
  estimated_cost_usd: maybeNumber,
  actual_cost_usd: maybeNumber,
  api_call_count: maybeNumber,
  rewind_count: maybeNumber,
  isSubagent: maybeNumber,
});
export type Session = z.infer<typeof Session>;

export const Message = z.object({
  id: z
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 2),
  role: z.string(),
  content: maybeText,
  tool_calls: maybeText,
  tool_call_id: maybeCallId,
  tool_name: maybeId,
  finish_reason: maybeText,
  timestamp: z.number().catch(0),
  /** 0 once the row has been undone or compacted. */
  active: maybeNumber,
  compacted: maybeNumber,
});
export type Message = z.infer<typeof Message>;

export const Call = z.object({ id: CallId, function: z.object({ name: Id, arguments: maybeText }) });

/** A tool's result is JSON, whose fields depend on the tool. */
export const Result = z.object({
  output: maybeText,
  content: maybeText,
  user_response: maybeText,
  error: maybeText,
  exit_code: maybeNumber,
  success: lenient(z.boolean()),
  diff: maybeText,
  resolved_path: maybeText,
  status: maybeText,
  /** Of subagents that were started together, and will report together. */
  delegation_id: maybeId,
  goals: lenient(z.array(z.string())),
  todos: z.unknown().optional(),
});

/**
 * A table with columns that earlier releases lack. Where the table has them, the join matches nothing and the table's
 * own values stand. Elsewhere they are null.
 */
const withColumns = (table: string, ...names: string[]) =>
  `(SELECT * FROM ${table} NATURAL LEFT JOIN (SELECT ${names.map((name) => `NULL AS ${name}`)}))`;
export const SESSION_TABLE = withColumns("sessions", "cwd");
export const MESSAGE_TABLE = withColumns("messages", "active", "compacted");

/** Of the session `s`. A branch has a parent too, and so has a session that goes on from a compacted one. */
export const IS_SUBAGENT = `(s.parent_session_id IS NOT NULL AND instr(coalesce(s.model_config, ''), '"_branched_from"') = 0
  AND (instr(coalesce(s.model_config, ''), '"_delegate_from"') > 0 OR NOT EXISTS (
    SELECT 1 FROM sessions p WHERE p.id = s.parent_session_id AND p.end_reason IN ('branched', 'compression'))))`;

/**
 * The folder of the session `s`. One that `/new` or `/branch` made has none, and is in that of the session which it
 * took over from, if only one can be that.
 */
export const FOLDER = `coalesce(s.cwd, (
  WITH RECURSIVE line(id, cwd, parent, started) AS (
    SELECT s.id, s.cwd, s.parent_session_id, s.started_at
    UNION SELECT p.id, p.cwd, p.parent_session_id, p.started_at FROM line JOIN ${SESSION_TABLE} p ON line.cwd IS NULL AND (p.id = line.parent
      OR (line.parent IS NULL AND p.end_reason = 'new_session' AND p.ended_at BETWEEN line.started - 2 AND line.started)))
  SELECT CASE count(DISTINCT cwd) WHEN 1 THEN max(cwd) END FROM line))`;

/** A column of the latest message of the session `s`, by the index on time. */
export const latest = (column: string) =>
  `(SELECT ${column} FROM messages WHERE session_id = s.id ORDER BY timestamp DESC, id DESC LIMIT 1)`;
