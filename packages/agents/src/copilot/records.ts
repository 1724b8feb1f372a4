// The `data` of each event.
import * as z from "zod";
import {
  CallId,
  Id,
  lenient,
  listOf,
  maybeFlag,
  maybeId,
  maybeNumber,
  maybeText,
  maybeTime,
} from "../shared/reduce/fields.ts";

export const Event = z.object({ type: z.string(), id: maybeId, timestamp: maybeTime, agentId: maybeId });

const Context = z.object({ cwd: maybeText, branch: maybeText });

/** Those of the `session.*` events that matter. */
export const Session = Context.extend({
  sessionId: maybeId,
  copilotVersion: maybeText,
  startTime: maybeText,
  selectedModel: maybeText,
  newModel: maybeText,
  context: lenient(Context),
  infoType: maybeText,
  message: maybeText,
  summary: maybeText,
  success: maybeFlag,
});

const Tokens = z.object({
  model: maybeText,
  /** Includes what a cache served or took. */
  inputTokens: maybeNumber,
  outputTokens: maybeNumber,
  cacheReadTokens: maybeNumber,
  cacheWriteTokens: maybeNumber,
  maxPromptTokens: maybeNumber,
});
export type Tokens = z.infer<typeof Tokens>;

export const Shutdown = z.object({
  modelMetrics: lenient(
    z.record(Id, z.object({ requests: lenient(z.object({ count: maybeNumber })), usage: lenient(Tokens) })),
  ),
  currentTokens: maybeNumber,
});

export const Spending = z.object({
  usage: lenient(Tokens),
  compactionTokensUsed: lenient(Tokens),
  postCompactionTokens: maybeNumber,
});

export const User = z.object({
  content: z.string(),
  source: maybeText,
  isAutopilotContinuation: maybeFlag,
  attachments: lenient(z.array(z.unknown())),
});

export const Assistant = z.object({
  content: maybeText,
  model: maybeText,
  toolRequests: lenient(listOf(z.object({ toolCallId: CallId, name: Id, arguments: z.unknown().optional() }))),
});

export const Result = z.object({
  toolCallId: CallId,
  success: maybeFlag,
  isUserRequested: maybeFlag,
  result: lenient(z.object({ content: maybeText, detailedContent: maybeText })),
  error: lenient(z.object({ message: maybeText })),
  shellExecution: lenient(z.object({ exitCode: maybeNumber })),
  fileEdits: lenient(listOf(z.object({ path: z.string() }))),
});
export type Result = z.infer<typeof Result>;

export const Subagent = z.object({ agentDescription: maybeText, executionMode: maybeText });

export const Notification = z.object({ content: maybeText, kind: lenient(z.object({ agentId: maybeId })) });
