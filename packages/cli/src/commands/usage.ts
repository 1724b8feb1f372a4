import { localTimeZone } from "@shepherd/system/time-zone";
import { show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { historyRequest } from "../history-flags.ts";
import { usageReport } from "../view/usage.ts";

/** How many rows a table has, unless they are the days of a period that was asked for. */
const TABLE_ROWS = 30;

export const usage: Handlers["usage"] = (flags) => {
  const { by = "day", since, until, agent } = flags;
  const limit = flags.limit ?? (flags.json || (by === "day" && since) ? undefined : TABLE_ROWS);
  const request = { by, since, until, agent, limit, timeZone: localTimeZone(process.env), ...historyRequest(flags) };
  return show("usage", request, flags, (report, screen) => usageReport(report, by, screen));
};
