import * as z from "zod";
import {
  Id,
  lenient,
  listOf,
  maybeCallId,
  maybeFlag,
  maybeId,
  maybeNumber,
  maybeText,
  maybeTime,
} from "../shared/reduce/fields.ts";

const TextBlock = z.object({ type: z.string(), text: maybeText });
const Text = z.union([z.string(), listOf(TextBlock)]);
const Origin = lenient(z.object({ kind: maybeText }));

/** What every conversation record has. */
export const Link = z.object({
  uuid: Id,
  parentUuid: maybeId,
  timestamp: maybeTime,
  sessionId: maybeId,
  version: maybeId,
  cwd: maybeText,
  gitBranch: maybeText,
  agentId: maybeId,
  forkedFrom: lenient(z.object({ sessionId: maybeId })),
});

export type Link = z.infer<typeof Link>;

/** Null at the start of a chain, and undefined where a record does not say. */
export type Parent = Link["parentUuid"];

const Tokens = z.object({
  input_tokens: maybeNumber,
  output_tokens: maybeNumber,
  cache_read_input_tokens: maybeNumber,
  cache_creation_input_tokens: maybeNumber,
});
export type Tokens = z.infer<typeof Tokens>;

const Usage = Tokens.extend({
  iterations: lenient(listOf(Tokens.extend({ type: maybeText }))),
  cache_creation: lenient(z.object({ ephemeral_1h_input_tokens: maybeNumber })),
  speed: maybeId,
});
export type Usage = z.infer<typeof Usage>;

/** A subagent's reply, as some releases repeat it in the parent's log. */
export const RelayedReply = z.object({
  message: z.object({ timestamp: maybeText, message: z.object({ id: Id, model: Id, usage: Usage }) }),
});

export const Assistant = z.object({
  message: z.object({
    id: maybeId,
    model: maybeText,
    stop_reason: maybeText,
    content: z.union([
      listOf(z.object({ ...TextBlock.shape, id: maybeCallId, name: maybeId, input: z.unknown().optional() })),
      z.string(),
    ]),
    usage: lenient(Usage),
  }),
  isApiErrorMessage: maybeFlag,
  isAbortedMidStream: maybeFlag,
  requestSessionId: maybeId,
});

const UserBlock = z.object({
  ...TextBlock.shape,
  tool_use_id: maybeCallId,
  content: lenient(Text),
  is_error: maybeFlag,
});
export type UserBlock = z.infer<typeof UserBlock>;

export const User = z.object({
  message: z.object({ content: z.union([listOf(UserBlock), z.string()]) }),
  isMeta: maybeFlag,
  isCompactSummary: maybeFlag,
  origin: Origin,
  promptSource: maybeText,
  toolUseResult: z.unknown().optional(),
});
export type User = z.infer<typeof User>;

export const QueuedCommand = z.object({ prompt: Text, commandMode: maybeText, origin: Origin, isMeta: maybeFlag });

export const GoalStatus = z.object({ met: z.boolean(), condition: maybeText, sentinel: maybeFlag });

export const SkillLaunch = z.object({ agentId: Id, description: maybeText });

/** The fields of a `toolUseResult` that concern background tasks. */
export const TaskResult = z.object({
  status: maybeText,
  description: maybeText,
  summary: maybeText,
  agentId: maybeId,
  resumedAgentId: maybeId,
  taskId: maybeId,
  backgroundTaskId: maybeId,
  task_id: maybeId,
  shell_id: maybeId,
  task: lenient(z.object({ task_id: maybeId, status: maybeText })),
});

/** The `toolUseResult` of an edit. A new file has an empty patch, and its whole content. */
export const EditResult = z.object({
  filePath: z.string(),
  type: maybeText,
  content: maybeText,
  structuredPatch: z.array(z.object({ lines: z.array(z.string()) })),
});

/** The input of `TaskCreate` or `TaskUpdate`. */
export const TaskChange = z.object({
  taskId: lenient(z.union([Id, z.number()])),
  subject: maybeText,
  status: maybeText,
});

export const System = z.object({
  subtype: maybeText,
  content: maybeText,
  logicalParentUuid: maybeId,
  pendingBackgroundAgentCount: maybeNumber,
  pendingWorkflowCount: maybeNumber,
  compactMetadata: lenient(z.object({ trigger: maybeText, postTokens: maybeNumber })),
});
export type System = z.infer<typeof System>;

export const Bookkeeping = z.object({
  customTitle: maybeText,
  aiTitle: maybeText,
  summary: maybeText,
  leafUuid: maybeId,
});
