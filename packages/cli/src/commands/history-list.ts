import { show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { historyRequest } from "../history-flags.ts";
import { historyList } from "../view/history-list.ts";

export const listHistory: Handlers["history list"] = (flags) => {
  const { agent, folder, since, limit, before } = flags;
  const request = { agent, since, limit, before, ...historyRequest(flags) };
  const isFiltered = Boolean(agent || folder || since || before);
  return show("history/list", request, flags, (reply, screen) => historyList(reply, isFiltered, screen));
};
