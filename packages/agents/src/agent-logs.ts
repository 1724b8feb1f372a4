import type { LogLocation, LogReader } from "./model.ts";
import type { JsonObject } from "./shared/reduce/fields.ts";
import type { Preview } from "./shared/tail/preview.ts";

/** How one agent's logs are read. */
export interface AgentLogs {
  open(location: LogLocation, checkpoint: string | null): LogReader;
  /** Left out, or null, where the end of a log cannot be read alone. */
  preview?(location: LogLocation): Promise<Preview | null>;
  /** Whether this record, from near the start of a file, could only be this agent's. */
  recognises(record: JsonObject): boolean;
  /** What names the conversation's log wherever it moves. Its path, unless given. */
  identity?(location: LogLocation): string;
}
