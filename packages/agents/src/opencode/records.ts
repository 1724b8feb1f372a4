import * as z from "zod";
import { Id, lenient, listOf, maybeFlag, maybeId, maybeNumber, maybeText } from "../shared/reduce/fields.ts";

const Revert = z.object({ messageID: Id, partID: maybeId });

export const Session = z.object({
  id: Id,
  /** The major version of OpenCode whose shapes its messages have. */
  major: z.literal([1, 2]).default(1),
  title: maybeText,
  directory: maybeText,
  /** Where an export of version 2 has the directory. */
  location: lenient(z.object({ directory: maybeText })),
  parentID: maybeId,
  version: maybeText,
  time: lenient(z.object({ created: maybeNumber, updated: maybeNumber })),
  revert: lenient(Revert),
});
export type Session = z.infer<typeof Session>;

export const Tokens = lenient(
  z.object({
    input: maybeNumber,
    output: maybeNumber,
    reasoning: maybeNumber,
    cache: lenient(z.object({ read: maybeNumber, write: maybeNumber })),
  }),
);

export const Message = z.object({
  role: z.enum(["user", "assistant"]),
  parentID: maybeId,
  providerID: maybeId,
  modelID: maybeText,
  /** An object on a user message; true on the summary that a compaction writes. */
  summary: maybeFlag,
  finish: maybeText,
  time: lenient(z.object({ created: maybeNumber, completed: maybeNumber })),
  error: lenient(z.object({ name: maybeText, data: lenient(z.object({ message: maybeText })) })),
  cost: maybeNumber,
  tokens: Tokens,
});
export type Message = z.infer<typeof Message>;

const Span = lenient(z.object({ end: maybeNumber }));

/** What an edit or a patch did to one file. Version 1 names the file of a patch `filePath`. */
const FileDiff = z.object({
  file: maybeText,
  filePath: maybeText,
  movePath: maybeText,
  additions: maybeNumber,
  deletions: maybeNumber,
});
export const FileDiffs = lenient(listOf(FileDiff));

export const Part = z.object({
  type: z.string(),
  text: maybeText,
  synthetic: maybeFlag,
  ignored: maybeFlag,
  time: Span,
  tool: maybeId,
  /** The slash command that a `subtask` part stands for. */
  command: maybeText,
  metadata: lenient(z.object({ compaction_continue: maybeFlag })),
  state: lenient(
    z.object({
      status: maybeText,
      input: z.unknown().optional(),
      output: maybeText,
      error: maybeText,
      metadata: lenient(z.object({ exit: maybeNumber, files: FileDiffs, filediff: lenient(FileDiff) })),
      time: Span,
    }),
  ),
});
export type Part = z.infer<typeof Part> & {
  id: string;
  /** The subagent or command that a call started, which may go on in the background. */
  task?: { id: string; kind: "subagent" | "shell"; isRunning: boolean };
};
