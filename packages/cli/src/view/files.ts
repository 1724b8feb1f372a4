import { dirname } from "node:path";
import { relativeTo } from "@shepherd/base/activity";
import { isWithin } from "@shepherd/base/paths";
import { pluralize } from "@shepherd/base/quantities";
import { block, type Column, type Span, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import { keepFileNames } from "@shepherd/base/terminal/short-paths";
import type { ChangedFile } from "@shepherd/protocol/activity";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { age, homeRelative, indexingNote, nameOf } from "./words.ts";

const SHELL_NOTE = "Edits made through a shell are not seen.";

/** The deepest folder that holds them all. Null if that is the root. */
function commonFolder(files: ChangedFile[]): string | null {
  let folder = dirname(files[0]?.path ?? "/");
  while (folder !== dirname(folder) && !files.every(({ path }) => isWithin(folder, path))) folder = dirname(folder);
  return folder === dirname(folder) ? null : folder;
}

/** Such as `+12 -3`. */
export function linesChanged(files: ChangedFile[]): string {
  const total = (side: "added" | "removed") => files.reduce((sum, file) => sum + file[side], 0);
  return `+${total("added")} -${total("removed")}`;
}

/** The names of its agents or, where no pane had it, its conversations. */
function authorsOf({ agents, agentNames = agents.map(nameOf), conversationIds }: ChangedFile): Span {
  if (agentNames.length > 0) return [[...new Set(agentNames)].join(", ")];
  return [conversationIds.length > 1 ? pluralize(conversationIds.length, "conversation") : conversationIds[0], "dim"];
}

export function renderFiles({ files, more, indexing }: ResponseOf<"files">, screen: Screen, target?: string): string[] {
  if (files.length === 0)
    return [
      ...block([`No changed files${target ? ` for ${target}` : ""}. ${SHELL_NOTE}`], screen),
      ...indexingNote(indexing, screen),
    ];
  const folder = commonFolder(files);
  const pathOf = ({ path, conflict }: ChangedFile): Span => [
    `${conflict ? "! " : ""}${homeRelative(relativeTo(folder, path))}`,
    conflict ? "red" : undefined,
    keepFileNames,
  ];
  const columns: Column<ChangedFile>[] = [
    { title: "file", least: 20, share: 3, cell: pathOf },
    { title: "added", cell: ({ added }) => [`+${added}`, added ? "green" : "dim"] },
    { title: "removed", cell: ({ removed }) => [`-${removed}`, removed ? "red" : "dim"] },
    { title: "by", most: 32, least: screen.width < 72 ? 10 : 16, share: 1, cell: authorsOf },
    { title: "age", optional: true, cell: ({ at }) => [age(at, screen)] },
    { title: "ref", optional: true, cell: ({ ref }) => [ref, "dim"] },
  ];
  const count = `${more ? "The latest " : ""}${pluralize(files.length, "file")}`;
  const place = folder ? ` in ${homeRelative(folder)}` : "";
  const conflict = "! marks a conflict: two live agents changed the file within 30 minutes of each other.";
  return [
    ...table(files, columns, screen),
    "",
    ...block([`${count}${place}, ${linesChanged(files)}.${more ? " Raise --limit to see more." : ""}`], screen),
    ...(files.some((file) => file.conflict) ? block([conflict, "red"], screen) : []),
    ...block([SHELL_NOTE, "dim"], screen),
    ...indexingNote(indexing, screen),
  ];
}
