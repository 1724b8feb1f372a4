import { block } from "@shepherd/base/terminal/layout";
import { show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { scopeOf } from "../scope.ts";
import { hitLines } from "../view/hits.ts";

export const search: Handlers["search"] = (flags, words) => {
  const { agent, role, since, limit } = flags;
  const request = { scope: scopeOf(flags), query: words.join(" "), agent, role, since, limit };
  return show("search", request, flags, ({ hits, indexing }, view) => {
    const nothing = `No matches.${flags.all ? "" : " Add --all to search every workspace."}`;
    const advice = hits.length > 0 ? `Open one with \`shepherd agent read ${hits[0]?.ref}\`.` : nothing;
    const caveat = indexing ? " Some messages are still being indexed." : "";
    return [...hits.flatMap((hit) => [...hitLines(hit, view), ""]), ...block([advice + caveat, "dim"], view)];
  });
};
