import { block } from "@shepherd/base/terminal/layout";
import { isPlaces } from "@shepherd/client/hosts/wide-request";
import { show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { scopeOf } from "../scope.ts";
import { outcomeList } from "../view/outcomes.ts";

export const inbox: Handlers["inbox"] = (flags) => {
  const { as, ack, remove, limit } = flags;
  const request = { scope: scopeOf(flags), as, remove, limit, ...(isPlaces(ack) ? { places: ack } : { ack }) };
  return show("inbox", request, flags, ({ outcomes, unread }, view) => {
    const last = outcomes.at(-1);
    if (remove) return [...outcomeList(outcomes, view), ...(last ? [""] : []), "The inbox has been removed."];
    if (!last) return ["No unread outcomes."];
    const count = unread > outcomes.length ? `${outcomes.length} of ${unread}` : unread;
    const advice = `${count} unread. To acknowledge these, repeat this command with --ack shown.`;
    return [...outcomeList(outcomes, view), "", ...block([advice, "dim"], view)];
  });
};
