import { block, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { age } from "./words.ts";

export function endedList({ agents, more }: ResponseOf<"agent/list">, isAll: boolean, screen: Screen): string[] {
  const [first] = agents;
  if (!first) return [`No agent has ended${isAll ? " lately." : " here. Add --all to look in every workspace."}`];
  const rows = table(
    agents,
    [
      { title: "id", cell: ({ id }) => [id, "bold"] },
      { title: "name", most: 24, optional: true, cell: ({ name }) => [name] },
      { title: "agent", most: 12, cell: ({ agent }) => [agent] },
      { title: "ended", cell: ({ endedAt }) => [endedAt && age(endedAt, screen)] },
      { title: "pane", optional: true, cell: ({ paneId }) => [paneId] },
      { title: "last said", share: 1, cell: ({ history }) => [history.lastAssistantMessage?.text] },
    ],
    screen,
  );
  const advice = `Open one with \`shepherd agent read ${first.id}\`.${more ? " Raise --limit for earlier ones." : ""}`;
  return [...rows, "", ...block([advice, "dim"], screen)];
}
