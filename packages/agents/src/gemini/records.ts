import * as z from "zod";
import { Id, lenient, listOf, maybeFlag, maybeId, maybeNumber, maybeText, maybeTime } from "../shared/reduce/fields.ts";

const Part = z.union([
  z.object({
    text: maybeText,
    thought: maybeFlag,
    inlineData: z.unknown().optional(),
    functionResponse: z.unknown().optional(),
  }),
  z.string().transform((text) => ({ text, thought: false, inlineData: undefined, functionResponse: undefined })),
]);
const Content = z.union([z.string(), listOf(Part), Part.transform((part) => [part])]);
export type Content = z.infer<typeof Content>;

const Response = z.object({
  functionResponse: lenient(
    z.object({ id: maybeText, response: lenient(z.object({ output: maybeText, error: maybeText })) }),
  ),
  text: maybeText,
});

const ToolCall = z.object({
  id: Id,
  name: Id,
  args: z.unknown().optional(),
  status: maybeText,
  result: lenient(listOf(Response)),
  /** What the screen showed, which for an edit is its diff. */
  resultDisplay: lenient(z.object({ filePath: maybeText, fileDiff: z.string() })),
  /** The session of the subagent that it ran. */
  agentId: maybeId,
});
export type ToolCall = z.infer<typeof ToolCall>;

export const TrackerChange = z.object({ title: maybeText, status: maybeText });

export const Message = z.object({
  id: Id,
  type: z.string(),
  timestamp: maybeTime,
  content: lenient(Content),
  displayContent: lenient(Content),
  model: maybeText,
  tokens: lenient(
    z.object({
      input: maybeNumber,
      output: maybeNumber,
      cached: maybeNumber,
      thoughts: maybeNumber,
      tool: maybeNumber,
    }),
  ),
  toolCalls: lenient(listOf(ToolCall)),
});
export type Message = z.infer<typeof Message>;

/** The header, and the fields that `$set` may change. */
export const Metadata = z.object({ sessionId: maybeId, summary: maybeText, kind: maybeText, startTime: maybeTime });
