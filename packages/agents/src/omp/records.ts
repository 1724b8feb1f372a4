// What Oh My Pi adds to Pi's records.
import * as z from "zod";
import { ToolResult as PiResult } from "../pi/records.ts";
import { Id, lenient, listOf, maybeFlag, maybeId, maybeText } from "../shared/reduce/fields.ts";

const Phases = lenient(listOf(z.object({ tasks: z.array(z.unknown()) })));
export type Phases = z.infer<typeof Phases>;

const FileResult = z.object({ path: maybeText, sourcePath: maybeText, diff: maybeText, isError: maybeFlag });

export const ToolResult = PiResult.extend({
  details: lenient(
    FileResult.extend({
      perFileResults: lenient(listOf(FileResult)),
      resolvedPath: maybeText,
      phases: Phases,
      /** The call has left work running. */
      async: lenient(z.object({ state: maybeText, jobId: maybeId, type: maybeText })),
      /** The subagents that it started. */
      progress: lenient(listOf(z.object({ id: Id, assignment: maybeText }))),
      /** Background work that it looked at or stopped. */
      jobs: lenient(listOf(z.object({ id: Id, status: maybeText }))),
      cancelled: lenient(listOf(z.object({ id: Id }))),
    }),
  ),
});
export type ToolResult = z.infer<typeof ToolResult>;

export const Entry = z.object({
  title: maybeText,
  model: maybeText,
  role: maybeText,
  customType: maybeText,
  content: maybeText,
  data: lenient(z.object({ phases: Phases })),
  details: lenient(
    z.object({ name: maybeText, args: maybeText, prompt: maybeText, jobs: lenient(listOf(z.object({ jobId: Id }))) }),
  ),
  attribution: maybeText,
});
export type Entry = z.infer<typeof Entry>;

export const Message = z.object({
  role: maybeText,
  synthetic: maybeFlag,
  errorMessage: maybeText,
  code: maybeText,
  output: maybeText,
});
