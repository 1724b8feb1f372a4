import { block } from "@shepherd/base/terminal/layout";
import { show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { historyRequest } from "../history-flags.ts";
import { scopeOf } from "../scope.ts";
import { hitLines } from "../view/hits.ts";

export const search: Handlers["search"] = (flags, words) => {
  const { agent, role, since, limit, all, folder } = flags;
  const history = Boolean(flags.history || folder);
  const request = { scope: scopeOf(flags), query: words.join(" "), agent, role, since, limit, history };
  return show("search", { ...request, ...(history && historyRequest(flags)) }, flags, ({ hits, indexing }, view) => {
    const wider = ` Add ${all ? "" : "--all to search every workspace, or "}--history to search every conversation on this machine.`;
    const advice = hits[0]
      ? `Open one with \`shepherd ${history ? "history" : "agent"} read ${hits[0].ref}\`.`
      : `No matches.${history ? "" : wider}`;
    const caveat = indexing ? " Some messages are still being indexed." : "";
    return [...hits.flatMap((hit) => [...hitLines(hit, view), ""]), ...block([advice + caveat, "dim"], view)];
  });
};
