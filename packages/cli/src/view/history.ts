import { pluralize } from "@shepherd/base/quantities";
import { shellQuote } from "@shepherd/base/shell";
import { block, fields, line } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import { topicOf } from "@shepherd/base/topic";
import type { Conversation } from "@shepherd/protocol/records";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { pageLines } from "./conversation.ts";
import { ago, homeRelative, indexingNote } from "./words.ts";

/** What a terminal would act on, and the backslash, which fish reads as an escape even in single quotes. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they must not reach the terminal as they are
const UNQUOTABLE = /([\\\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069])/;

/** One word that sh, bash, zsh and fish all read alike, and that is safe to print. */
function printableWord(word: string): string {
  const octal = (text: string) => Array.from(Buffer.from(text), (byte) => `\\${byte.toString(8)}`).join("");
  const pieces = word.split(UNQUOTABLE).map((piece, index) => {
    if (index % 2 === 0) return piece && shellQuote(piece);
    return piece === "\\" ? "\\\\" : `"$(printf '${octal(piece)}')"`;
  });
  return pieces.join("") || "''";
}

export function resumeLine({
  cwd,
  command,
  env,
}: Pick<ResponseOf<"history/resume">, "cwd" | "command" | "env">): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${printableWord(value)}`);
  const run = [...variables, ...command.map(printableWord)].join(" ");
  return cwd === null ? run : `cd ${printableWord(cwd)} && ${run}`;
}

export function conversationHeading(conversation: Conversation, screen: Screen): string[] {
  const { id, agent, messageCount, cwd, branch, model, startedAt, sessionId, parentId, relation } = conversation;
  const folder = homeRelative(cwd);
  return [
    line(
      [[id, "bold"], [agent], [pluralize(messageCount, "message"), "dim"], [topicOf(conversation)]],
      screen,
      " · ",
      screen.width,
    ),
    ...fields(
      [
        ["folder", folder && branch ? `${folder} (${branch})` : folder],
        ["model", model],
        ["started", startedAt && ago(startedAt, screen)],
        ["session", sessionId],
        [`${relation} of`, relation && (parentId ?? "a conversation whose log is not there")],
        ["live in", conversation.agentId],
      ],
      screen,
    ),
  ];
}

export function historyPage(
  { conversation, more, subagents, indexing }: ResponseOf<"history/read">,
  paging: { before?: string; after?: string },
  screen: Screen,
): string[] {
  const subagentLines = subagents.map((subagent) =>
    line([[subagent.id], [topicOf(subagent), "dim"]], screen, "  ", screen.width - 2),
  );
  return [
    ...conversationHeading(conversation, screen),
    ...pageLines(conversation.messages, more, paging, screen),
    ...(subagents.length > 0 ? ["", ...block(["Subagents of these messages:", "dim"], screen)] : []),
    ...subagentLines.map((text) => `  ${text}`),
    ...indexingNote(indexing, screen),
  ];
}
