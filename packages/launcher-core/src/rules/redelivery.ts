import type { Prompt } from "../records/run.ts";

/** What has followed a prompt that was sent but is not in the child's log. */
export interface AfterSend {
  /** How long the child has been at rest since the latest try. */
  restingMs: number;
  /** Herdr has seen it change state since, so it may have taken the prompt. */
  hasReacted: boolean;
  isOnScreen: boolean;
}

/** How long a sent prompt is left alone before anything is done about it. */
export const firstRetryMs = (startupMs: number) => startupMs / 9;

/** What to do about such a prompt. Running a task twice is worse than failing it. */
export function redelivery({ sends }: Prompt, { restingMs, hasReacted, isOnScreen }: AfterSend, startupMs: number) {
  // The paste may lie in the editor unsubmitted, so Enter comes first. It is pasted again only if it left no trace.
  if (sends === 1 && restingMs >= firstRetryMs(startupMs)) return "enter";
  if (sends === 2 && restingMs >= startupMs / 6 && !hasReacted && !isOnScreen) return "resend";
  return restingMs >= startupMs / 3 ? "give_up" : "wait";
}
