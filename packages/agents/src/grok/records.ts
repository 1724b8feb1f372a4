import * as z from "zod";
import { CallId, Id, lenient, listOf, maybeFlag, maybeId, maybeNumber, maybeText } from "../shared/reduce/fields.ts";

export const Line = z.object({
  /** In seconds. */
  timestamp: maybeNumber,
  params: z.object({
    sessionId: maybeId,
    update: z.looseObject({ sessionUpdate: z.string() }),
    _meta: lenient(z.object({ agentTimestampMs: maybeNumber, streamStartMs: maybeNumber, totalTokens: maybeNumber })),
  }),
});

export const Chunk = z.object({
  content: z.object({
    type: maybeText,
    text: maybeText,
    _meta: lenient(z.object({ bash_command: maybeText, displayText: maybeText })),
  }),
  _meta: lenient(z.object({ modelId: maybeText, promptIndex: maybeNumber, hideFromScrollback: maybeFlag })),
});

export const Call = z.object({
  toolCallId: CallId,
  title: maybeId,
  rawInput: z.unknown().optional(),
  _meta: lenient(z.object({ "x.ai/tool": lenient(z.object({ name: maybeId })) })),
});

/** Either text or, with a path, a change to a file. */
const Content = z.object({
  content: lenient(z.object({ text: maybeText })),
  path: maybeText,
  oldText: maybeText,
  newText: maybeText,
});

export const Result = z.object({
  toolCallId: CallId,
  status: maybeText,
  content: lenient(listOf(Content)),
  rawOutput: lenient(
    z.looseObject({ type: maybeText, exit_code: maybeNumber, signal: maybeText, timed_out: maybeFlag }),
  ),
});
export type Result = z.infer<typeof Result>;

const Tokens = z.object({
  /** Includes what a cache served or took. */
  inputTokens: maybeNumber,
  outputTokens: maybeNumber,
  cachedReadTokens: maybeNumber,
  cacheCreationTokens: maybeNumber,
  modelCalls: maybeNumber,
  costUsdTicks: maybeNumber,
  costIsPartial: maybeFlag,
});

export const TurnEnd = z.object({
  prompt_id: maybeId,
  stop_reason: maybeText,
  agent_result: maybeText,
  usage: lenient(Tokens.extend({ modelUsage: lenient(z.record(Id, Tokens)) })),
});

export const Subagent = z.object({ subagent_id: Id, description: maybeText, output: maybeText, will_wake: maybeFlag });

/** A command in the background, as it starts or ends. */
export const Shell = z.object({
  task_id: maybeId,
  command: maybeText,
  task_snapshot: lenient(z.object({ task_id: maybeId })),
});

/** `summary.json`. */
export const Summary = z.object({
  info: lenient(z.object({ cwd: maybeText })),
  generated_title: maybeText,
  head_branch: maybeText,
  created_at: maybeText,
  forked_at: maybeText,
  session_kind: maybeText,
  parent_session_id: maybeId,
});

/** `signals.json`. */
export const Signals = z.object({ contextWindowTokens: maybeNumber });
