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

/** What every record has. */
export const Envelope = z.object({
  type: maybeText,
  subtype: maybeText,
  uuid: maybeId,
  parentUuid: maybeId,
  sessionId: maybeId,
  /** Only in a subagent's log, whose `sessionId` is its parent's. */
  agentId: maybeId,
  timestamp: maybeTime,
  cwd: maybeText,
  version: maybeText,
  gitBranch: maybeText,
  forkedFrom: lenient(z.object({ sessionId: maybeId, messageUuid: maybeId })),
});
export type Envelope = z.infer<typeof Envelope>;

const Part = z.object({
  text: maybeText,
  thought: maybeFlag,
  inlineData: z.unknown().optional(),
  functionCall: lenient(z.object({ id: maybeCallId, name: Id, args: z.unknown().optional() })),
  functionResponse: lenient(
    z.object({ id: maybeCallId, name: maybeId, response: lenient(z.object({ output: maybeText, error: maybeText })) }),
  ),
});
export type Part = z.infer<typeof Part>;

const message = z.object({ parts: listOf(Part) });

export const User = z.object({ message, systemPayload: lenient(z.object({ displayText: maybeText })) });

export const Assistant = z.object({
  message,
  model: maybeText,
  contextWindowSize: maybeNumber,
  usageMetadata: lenient(
    z.object({
      promptTokenCount: maybeNumber,
      candidatesTokenCount: maybeNumber,
      cachedContentTokenCount: maybeNumber,
      totalTokenCount: maybeNumber,
    }),
  ),
});

/** What the screen showed of a result. */
const Display = z.object({
  status: maybeText,
  taskDescription: maybeText,
  fileDiff: maybeText,
  filePath: maybeText,
  todos: z.unknown().optional(),
});

export const ToolResult = z.object({
  message,
  toolCallResult: lenient(z.object({ status: maybeText, resultDisplay: lenient(Display) })),
});

const UiEvent = z.object({
  "event.name": maybeText,
  prompt_id: maybeText,
  error_message: maybeText,
  // Those of `request_lifecycle`.
  promptId: maybeText,
  subagentId: maybeText,
  phase: maybeText,
  outcome: maybeText,
});
export type UiEvent = z.infer<typeof UiEvent>;

export const System = z.object({
  systemPayload: lenient(
    z.object({
      customTitle: maybeText,
      phase: maybeText,
      rawCommand: maybeText,
      sentToModel: maybeFlag,
      hiddenInvocation: maybeFlag,
      uiEvent: lenient(UiEvent),
    }),
  ),
});
