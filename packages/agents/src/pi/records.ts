import * as z from "zod";
import {
  lenient,
  listOf,
  maybeCallId,
  maybeFlag,
  maybeId,
  maybeNumber,
  maybeText,
  maybeTime,
} from "../shared/reduce/fields.ts";

const Block = z.object({
  type: z.string(),
  text: maybeText,
  id: maybeCallId,
  name: maybeId,
  arguments: z.unknown().optional(),
});
const Content = z.union([listOf(Block), z.string()]);

/** What every entry has. Format 1 has no ids. */
export const Link = z.object({ id: maybeId, parentId: maybeId, timestamp: maybeTime });

export const Header = z.object({
  id: maybeId,
  timestamp: maybeTime,
  cwd: maybeText,
  parentSession: maybeText,
  branchedFrom: maybeText,
});

const Usage = z.object({
  input: maybeNumber,
  output: maybeNumber,
  cacheRead: maybeNumber,
  cacheWrite: maybeNumber,
  cacheWrite1h: maybeNumber,
  cost: lenient(z.object({ total: maybeNumber })),
});

/** A reply, or anything else that paid for a request: a summary, a tool that asks a model, or a warming of the cache. */
export const Spending = z.object({ provider: maybeId, model: maybeId, usage: lenient(Usage) });

export const UserMessage = z.object({ content: Content });

export const AssistantMessage = z.object({
  content: Content,
  model: maybeText,
  stopReason: maybeText,
  errorMessage: maybeText,
});

export const ToolResult = z.object({
  toolCallId: maybeCallId,
  toolName: maybeId,
  isError: maybeFlag,
  content: Content,
  details: lenient(z.object({ diff: maybeText, todos: z.unknown().optional() })),
});

export const ShellRun = z.object({ command: z.string(), output: maybeText, exitCode: maybeNumber });

export const ExtensionMessage = z.object({ content: Content, display: maybeFlag });

export const Setting = z.object({ name: maybeText, modelId: maybeText });
