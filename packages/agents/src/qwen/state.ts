import type { ConversationBuilder } from "../shared/reduce/builder.ts";

/** How the latest request that followed a record of the log has fared. */
export interface Request {
  /** The `uuid` of that record, and that of the event which tells this. */
  after: string;
  eventId: string;
  outcome: "running" | "success" | "cancelled" | "error";
  error?: string;
}

export interface QwenState {
  /** The slash command whose expansion is the next prompt. */
  command: string | null;
  /** A request has been answered in full since the last reply was logged. */
  hasResponse: boolean;
  /** From the file of telemetry, oldest first. */
  requests: Request[];
  /** The event in that file which last changed the turn. */
  appliedEventId: string | null;
}

export type Qwen = ConversationBuilder<QwenState>;
