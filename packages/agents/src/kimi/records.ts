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
  maybeTime,
} from "../shared/reduce/fields.ts";

const Content = z.union([listOf(z.object({ type: maybeText, text: maybeText })), z.string()]);

/** Who put a message into the conversation. */
const Origin = z.object({
  kind: maybeText,
  name: maybeText,
  phase: maybeText,
  isError: maybeFlag,
  trigger: maybeText,
  taskId: maybeId,
  skillName: maybeText,
  skillArgs: maybeText,
  commandName: maybeText,
  commandArgs: maybeText,
});
export type Origin = z.infer<typeof Origin>;

const Called = z.object({ name: maybeId, arguments: maybeText });

export const Message = z.object({
  message: z.object({
    role: z.string(),
    content: Content,
    origin: lenient(Origin),
    /** Protocol 1.0 has a call's name and arguments under `function`. */
    toolCalls: lenient(listOf(Called.extend({ id: CallId, function: lenient(Called) }))),
    toolCallId: maybeCallId,
    isError: maybeFlag,
  }),
});
export type Message = z.infer<typeof Message>["message"];

const Tokens = z.object({
  inputOther: maybeNumber,
  output: maybeNumber,
  inputCacheRead: maybeNumber,
  inputCacheCreation: maybeNumber,
});

/** A step of a turn or, with a scope, a request outside one. */
export const Spending = z.object({ uuid: maybeId, model: maybeText, usage: lenient(Tokens), usageScope: maybeText });
export type Spending = z.infer<typeof Spending>;

export const Words = z.object({ part: z.object({ type: z.string(), text: maybeText }) });

export const Call = z.object({ toolCallId: CallId, name: Id, args: z.unknown().optional() });

export const Approval = z.object({
  request: z.object({ toolCallId: CallId, toolName: Id, action: maybeText, display: z.unknown().optional() }),
});

export const Result = z.object({
  toolCallId: CallId,
  result: z.object({ output: lenient(Content), isError: maybeFlag }),
});

export const TurnEnd = z.object({
  reason: maybeText,
  continuation: maybeText,
  error: lenient(z.object({ message: maybeText })),
});

export const Task = z.object({
  info: z.object({
    taskId: Id,
    kind: maybeText,
    status: maybeText,
    description: maybeText,
    agentId: maybeId,
    detached: maybeFlag,
  }),
});

export const Profile = z.object({ environmentDisclosure: lenient(z.object({ cwd: maybeText })) });

/** `state.json`. */
export const SessionFile = z.object({
  cwd: maybeText,
  workDir: maybeText,
  title: maybeText,
  createdAt: maybeTime,
  forkedFrom: maybeId,
  agents: lenient(z.record(z.string(), z.object({ parentAgentId: maybeId }))),
});
