// A background subagent writes a log of its own. The parent's says nothing of it between its launch and its report.
import type { LogSummary } from "@shepherd/agents";
import type { SubagentView } from "./evaluation.ts";

/** A subagent's command may run for ten minutes at most, so one that has been silent for longer has died. */
const SILENCE_MS = 11 * 60_000;
const LATELY_MS = 30_000;
/** The report of a subagent that has just finished may still be on its way to the parent. */
const REPORT_MS = 5000;

export interface SubagentLog extends Pick<LogSummary, "turn" | "activity"> {
  path: string;
  /** A timestamp. */
  writtenAt: number;
  size: number;
}

/** Both times are timestamps. Of several with an open call, the one that asks fell silent as the block began. */
export function viewSubagents(logs: SubagentLog[], blockedAt: number, timestamp: number): SubagentView {
  const distance = ({ writtenAt }: SubagentLog) => Math.abs(writtenAt - blockedAt);
  const [asking] = logs.filter(({ activity }) => activity).sort((a, b) => distance(a) - distance(b));
  const hasWrittenWithin = (ms: number) =>
    logs.some(({ turn, writtenAt }) => timestamp - writtenAt < (turn === "working" ? ms : REPORT_MS));
  return {
    isRunning: hasWrittenWithin(SILENCE_MS),
    isWriting: hasWrittenWithin(LATELY_MS),
    activity: asking?.activity ?? null,
  };
}
