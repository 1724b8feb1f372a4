import * as z from "zod";
import {
  CallId,
  Id,
  lenient,
  listOf,
  maybeCallId,
  maybeFlag,
  maybeId,
  maybeNumber,
  maybeText,
} from "../shared/reduce/fields.ts";

const Blocks = listOf(z.object({ type: z.string(), text: maybeText }));

export const SessionMeta = z.object({
  id: maybeId,
  cli_version: maybeId,
  model_provider: maybeId,
  cwd: maybeText,
  git: lenient(z.object({ branch: maybeText })),
  forked_from_id: maybeId,
  parent_thread_id: maybeId,
  source: lenient(z.object({ subagent: z.object({ thread_spawn: z.object({ parent_thread_id: Id }) }) })),
  history_base: lenient(
    z.object({
      thread_id: Id,
      end_ordinal_exclusive: z.int().nonnegative(),
      end_byte_offset: z
        .int()
        .min(0)
        .max(2 ** 34)
        .catch(0),
    }),
  ),
});

export const TurnContext = z.object({ model: maybeText, turn_id: maybeId, cwd: maybeText });

export const Call = z.object({
  call_id: CallId,
  name: maybeId,
  arguments: maybeText,
  input: maybeText,
  action: z.unknown().optional(),
});

export const CallOutput = z.object({
  call_id: CallId,
  output: z.union([z.string(), Blocks, z.object({ content: z.string() }).transform(({ content }) => content)]),
});

/** How old releases wrap the output of a command or patch. */
export const WrappedOutput = z.object({ output: z.string(), metadata: z.object({ exit_code: z.number() }) });

export const MessageItem = z.object({ id: maybeCallId, content: Blocks, delivery: maybeText });

/** A file that is added or deleted has its content, and one that is updated has a diff. */
const FileChange = z.object({ type: maybeText, content: maybeText, unified_diff: maybeText, move_path: maybeText });

export const WorkItem = z.object({
  id: maybeCallId,
  call_id: maybeCallId,
  status: maybeText,
  success: maybeFlag,
  result: lenient(z.object({ Err: z.unknown().optional(), Ok: lenient(z.object({ isError: maybeFlag })) })),
  exit_code: maybeNumber,
  source: maybeText,
  command: lenient(z.array(z.string())),
  aggregated_output: maybeText,
  changes: lenient(z.record(z.string(), FileChange)),
  text: maybeText,
});

export type WorkItem = z.infer<typeof WorkItem>;

export const SubagentTarget = z.object({ target: maybeId, id: maybeId });

export const SubagentOutput = z.object({
  agent_id: maybeId,
  task_name: maybeId,
  message: maybeText,
  timed_out: maybeFlag,
  status: lenient(z.record(z.string(), z.unknown())),
});

export const SubagentActivity = z.object({
  id: maybeCallId,
  kind: maybeId,
  agent_thread_id: maybeId,
  agent_path: maybeId,
});

export const AgentMail = z.object({
  author: Id,
  recipient: Id,
  content: listOf(z.object({ text: maybeText, encrypted_content: maybeText })),
});

export const MessageEvent = z.object({ message: z.string(), phase: maybeText, kind: maybeText });

export const WebSearch = z.object({
  status: maybeText,
  action: lenient(z.object({ query: maybeText, url: maybeText })),
});

export const Review = z.object({ target: lenient(z.object({ instructions: maybeText })), user_facing_hint: maybeText });

export const ThreadName = z.object({ thread_name: maybeText });

export const TurnEvent = z.object({
  turn_id: maybeId,
  error: lenient(z.object({ message: maybeText })),
  num_turns: maybeNumber,
  turn_attribution: lenient(z.object({ turn_trigger: maybeText })),
});

export const GoalUpdate = z.object({
  turnId: maybeId,
  goal: lenient(z.object({ objective: z.string(), status: z.string(), tokensUsed: maybeNumber })),
});

const TokenUsage = z.object({
  input_tokens: maybeNumber,
  cached_input_tokens: maybeNumber,
  cache_write_input_tokens: maybeNumber,
  output_tokens: maybeNumber,
  total_tokens: maybeNumber,
});

export type TokenUsage = z.infer<typeof TokenUsage>;

export const TokenCount = z.object({
  info: lenient(
    z.object({
      total_token_usage: TokenUsage,
      last_token_usage: lenient(TokenUsage),
      model_context_window: maybeNumber,
    }),
  ),
});

export const ThreadSettings = z.object({ thread_settings: lenient(z.object({ service_tier: maybeId })) });

export const IndexEntry = z.object({ id: Id, thread_name: z.string() });
