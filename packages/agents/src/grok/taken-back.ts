// Ctrl+C before any reply takes a prompt back. The session's log says nothing of that, and Herdr may go on showing work,
// so only the diagnostic log that all sessions share can end the turn.
import { parseAs } from "@shepherd/base/attempt";
import * as z from "zod";
import type { Grok } from "./state.ts";

const TakenBack = z.object({
  ts: z.string(),
  sid: z.string(),
  ctx: z.object({ rewind_disposition: z.literal("rewound") }),
});
const SESSION_LOG = /\/sessions(\/[^/]+){3}$/;

const takenBackIn = (line: string) => (line.includes("rewind_decision") ? parseAs(TakenBack, line) : undefined);

export const diagnosticLog = {
  path: (log: string) => (SESSION_LOG.test(log) ? log.replace(SESSION_LOG, "/logs/unified.jsonl") : undefined),
  sessionOf: (line: string) => takenBackIn(line)?.sid,
  reduce({ own }: Grok, line: string): void {
    own.takenBackAt = Date.parse(takenBackIn(line)?.ts ?? "") || 0;
  },
};

export function endTurnIfTakenBack(grok: Grok): void {
  const { own, state } = grok;
  if (state.turn.open && own.takenBackAt > own.promptAt) {
    grok.time(own.takenBackAt);
    grok.interrupt();
  }
  own.takenBackAt = 0;
}
