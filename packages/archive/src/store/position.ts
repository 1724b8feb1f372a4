import type { LogSummary } from "@shepherd/agents/model";
import { Role } from "@shepherd/protocol";
import * as z from "zod";

const seq = z.int().nonnegative();

/** A conversation as it stood at one moment. It is plain JSON that a holder can store, and its text is not masked. */
export const Position = z.object({
  /** The last message of the branch, or 0. */
  tip: seq,
  /** The last message written, which is later than the tip if the person had just gone back. */
  lastSeq: seq,
  /** The time of message `lastSeq`, by which the position is found again if a rebuilt index numbers it differently. */
  at: z.number(),
  /** The messages on the branch, without notices. */
  messageCount: z.int().nonnegative(),
  /** The branch's latest message of each role, or 0. */
  latest: z.record(Role, seq),
  summary: z.custom<LogSummary>().nullable(),
});
export type Position = z.infer<typeof Position>;

export const EMPTY_POSITION: Position = {
  tip: 0,
  lastSeq: 0,
  at: 0,
  messageCount: 0,
  latest: { user: 0, assistant: 0, tool_result: 0, notice: 0 },
  summary: null,
};
