import { pluralize } from "@shepherd/base/quantities";
import { block, type Column, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import { topicOf } from "@shepherd/base/topic";
import type { Conversation } from "@shepherd/protocol/records";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { age, folderName, indexingNote } from "./words.ts";

/** Below this, the title needs the room of the count. */
const NARROW = 72;

function conversationColumns(screen: Screen): Column<Conversation>[] {
  return [
    { title: "id", cell: ({ id }) => [id, "bold"] },
    { title: "agent", most: 12, cell: ({ agent }) => [agent] },
    { title: "age", cell: (row) => (row.agentId ? ["live", "green"] : [row.updatedAt && age(row.updatedAt, screen)]) },
    {
      title: "folder",
      most: screen.width < 100 ? 14 : 24,
      optional: true,
      cell: ({ cwd }) => [folderName(cwd), "dim"],
    },
    { title: "msgs", optional: true, cell: (row) => [screen.width < NARROW ? "" : String(row.messageCount), "dim"] },
    { title: "title", share: 1, cell: (row) => [`${row.relation === "fork" ? "(fork) " : ""}${topicOf(row)}`] },
  ];
}

export function historyList(
  { conversations, more, indexing, unreadable }: ResponseOf<"history/list">,
  isFiltered: boolean,
  screen: Screen,
): string[] {
  const [first, last] = [conversations[0], conversations.at(-1)];
  const nothing = isFiltered
    ? "No conversation fits."
    : "No conversations were found. If your agents keep their logs elsewhere, add `roots` to config.json.";
  const advice = [
    first ? `Open one with \`shepherd history read ${first.id}\`.` : !indexing && nothing,
    more && `For earlier ones, add \`--before ${last?.id}\`.`,
    unreadable && `${pluralize(unreadable, "log")} could not be read; \`shepherd doctor\` says why.`,
  ];
  const text = advice.filter(Boolean).join(" ");
  return [
    ...(first ? [...table(conversations, conversationColumns(screen), screen), ""] : []),
    ...(text ? block([text, "dim"], screen) : []),
    ...indexingNote(indexing, screen).slice(text ? 0 : 1),
  ];
}
