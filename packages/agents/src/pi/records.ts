import * as z from "zod";
import { lenient, listOf, maybeFlag, maybeId, maybeNumber, maybeText, maybeTime } from "../shared/reduce/fields.ts";

const Block = z.object({
  type: z.string(),
  text: maybeText,
  id: maybeId,
  name: maybeId,
  arguments: z.unknown().optional(),
});
const Content = z.union([listOf(Block), z.string()]);

/** What every entry has. Format 1 has no ids. */
export const Link = z.object({ id: maybeId, parentId: maybeId, timestamp: maybeTime });

export const Header = z.object({
  id: maybeId,
  timestamp: maybeTime,
  parentSession: maybeText,
  branchedFrom: maybeText,
});

export const Usage = z.object({
  input: maybeNumber,
  output: maybeNumber,
  cacheRead: maybeNumber,
  cacheWrite: maybeNumber,
  cost: lenient(z.object({ total: maybeNumber })),
});

export const UserMessage = z.object({ content: Content });

export const AssistantMessage = z.object({
  content: Content,
  model: maybeText,
  stopReason: maybeText,
  errorMessage: maybeText,
  usage: lenient(Usage),
});

export const ToolResult = z.object({ toolCallId: maybeId, toolName: maybeId, isError: maybeFlag, content: Content });

export const ShellRun = z.object({ command: z.string(), output: maybeText, exitCode: maybeNumber });

export const ExtensionMessage = z.object({ content: Content, display: maybeFlag });

export const Setting = z.object({ name: maybeText, modelId: maybeText });
