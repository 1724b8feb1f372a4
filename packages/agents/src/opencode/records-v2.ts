// The messages of OpenCode 2. A reply is put into the shapes of version 1, so that one piece of code reads both.
import * as z from "zod";
import { fit, lenient, listOf, maybeFlag, maybeId, maybeNumber, maybeText, textOf } from "../shared/reduce/fields.ts";
import { FileDiffs, type Part, Tokens } from "./records.ts";

const Failure = lenient(z.object({ type: maybeText, message: maybeText }));

/** Every type of message in one shape, since most fields are shared. */
export const MessageV2 = z.object({
  type: z.string(),
  time: lenient(z.object({ created: maybeNumber, streamed: maybeNumber, completed: maybeNumber })),
  text: maybeText,
  files: lenient(z.array(z.unknown())),
  /** What the screen shows of a message that OpenCode itself sent to the model. */
  description: maybeText,
  metadata: lenient(
    z.object({
      source: maybeText,
      state: maybeText,
      childID: maybeId,
      shellID: maybeId,
      instruction: z.unknown().optional(),
    }),
  ),
  model: lenient(z.object({ id: maybeText, providerID: maybeId })),
  content: lenient(z.array(z.unknown())),
  finish: maybeText,
  error: Failure,
  cost: maybeNumber,
  tokens: Tokens,
  /** Set on a skill's message. */
  name: maybeText,
  /** Set on the message of a `!` command or a compaction. */
  status: maybeText,
  command: maybeText,
  exit: maybeNumber,
  output: lenient(z.object({ output: maybeText })),
  /** Set on the `idle` message that ends a turn. */
  outcome: maybeText,
});
export type MessageV2 = z.infer<typeof MessageV2>;

const Content = z.object({
  type: z.string(),
  text: maybeText,
  name: maybeId,
  time: lenient(z.object({ completed: maybeNumber })),
  state: lenient(
    z.object({
      status: maybeText,
      input: z.unknown().optional(),
      content: lenient(listOf(z.object({ type: maybeText, text: maybeText }))),
      error: Failure,
      metadata: lenient(
        z.object({
          status: maybeText,
          exit: maybeNumber,
          signal: maybeText,
          timeout: maybeFlag,
          error: maybeFlag,
          files: FileDiffs,
          sessionID: maybeId,
          shellID: maybeId,
        }),
      ),
    }),
  ),
});

/** One item of a reply's content, or undefined if it is damaged. */
export function toPart(id: string, value: unknown): Part | undefined {
  const content = fit(Content, value);
  if (!content?.state) return content && { id, type: content.type, text: content.text };
  const { status, input, error, metadata } = content.state;
  const { exit, signal, timeout, files, sessionID, shellID } = metadata ?? {};
  // The exit code is put ahead of the output, as for version 1.
  const blocks = content.state.content?.filter((block) => block?.text !== `Exited with code ${exit}`);
  const taskId = sessionID ?? shellID;
  return {
    id,
    type: content.type,
    tool: content.name,
    state: {
      // A script that threw is logged as completed.
      status: metadata?.error ? "error" : status,
      // Until the call is whole, its input is the text of unfinished JSON.
      input: status === "streaming" ? undefined : input,
      output: textOf(blocks ?? []),
      error: error?.message,
      metadata: { exit: signal || timeout ? null : exit, files },
      time: { end: content.time?.completed },
    },
    ...(taskId && {
      task: { id: taskId, kind: sessionID ? "subagent" : "shell", isRunning: metadata?.status === "running" },
    }),
  };
}
