// The part of the command table that is in `dist/quick.cjs`, and the flags that other commands share with it.
import { choice, moment, text, toggle, wholeNumber } from "@shepherd/base/commands/flags";
import type { Commands } from "@shepherd/base/commands/table";
import { isPlaces } from "@shepherd/client/hosts/wide-request";

export const count = (help: string, most?: number) => wholeNumber(help, 1, most);
export const outcomeId = (help: string) => ({
  help,
  value: "ID",
  expects: "an outcome id, or HOST/ID",
  read: (typed: string) => (isPlaces(typed) ? typed : wholeNumber("", 0).read(typed)),
});

const ACK = {
  value: "ID|shown",
  help: "Acknowledge up to this outcome, or what was last shown",
  expects: "an outcome id, or the word shown",
  complete: ["shown"],
  read: (typed: string) => (typed.trim() === "shown" ? ("shown" as const) : outcomeId("").read(typed)),
};

export const host = text("NAME", "Another machine, or all", "machines");

export const SCOPE_FLAGS = {
  workspace: text("ID", "One workspace", "workspaces"),
  session: text("NAME", "One Herdr session", "sessions"),
  all: toggle("Every workspace of every session"),
  host,
};

/** For each command that needs all of history. `historyRequest` turns these into its request's fields. */
export const HISTORY_FLAGS = { "no-wait": toggle("Answer at once, from what has been indexed so far") };
export const FOLDER = text("DIR", "Only conversations in this folder or below it", "files");

export const TARGET = { name: "TARGET", complete: "agents" } as const;
export const TARGET_RULE =
  "TARGET is a pane, terminal or Shepherd id, an agent's name, or a kind that is unique in scope.";
export const full = toggle("The exact text, uncut and unmasked");
export const notices = toggle("Include slash commands, compactions, interrupts and API errors");
export const PAGE_FLAGS = {
  limit: count("How many messages (default 20, at most 500)", 500),
  before: text("REF", "The page before this message"),
  after: text("REF", "The page after this message"),
  full,
  notices,
};

export const QUICK_COMMANDS = {
  "agent list": {
    summary: "List live agents and what each last said",
    flags: {
      ended: toggle("The agents that have ended instead, latest first"),
      limit: count("With --ended: how many (default 100, at most 500)", 500),
      ...SCOPE_FLAGS,
    },
    examples: ["", "--all --json", "--ended"],
  },
  "agent get": {
    summary: "Show one agent's state and latest messages",
    details: TARGET_RULE,
    operands: [TARGET],
    flags: SCOPE_FLAGS,
    examples: ["reviewer", "w1:p2 --session default --json"],
  },
  "agent read": {
    summary: "Read an agent's conversation",
    details: `${TARGET_RULE} A message's ref opens the page that ends with that message.`,
    operands: [TARGET],
    flags: { ...PAGE_FLAGS, ...SCOPE_FLAGS },
    examples: ["reviewer", "w1:p2 --limit 1 --full"],
  },
  inbox: {
    summary: "Show your unread outcomes",
    details: "An inbox keeps each outcome in its scope until you acknowledge it.",
    flags: {
      as: text("NAME", "Use a named inbox instead of this pane's"),
      ack: ACK,
      remove: toggle("Give this inbox up, showing what was unread"),
      limit: count("How many outcomes (default 100, at most 500)", 500),
      ...SCOPE_FLAGS,
    },
    examples: ["", "--ack shown", "--as nightly --all --json"],
  },
  search: {
    summary: "Search what live and ended agents said, or all of history",
    details: "QUERY is plain text, in any letter case. Open a hit with `shepherd agent read REF`.",
    operands: [{ name: "QUERY", many: true, isText: true }],
    flags: {
      agent: text("AGENT", "Only this id, name or kind", "agents"),
      role: choice("ROLE", "Only user, assistant or tool_result", ["user", "assistant", "tool_result"]),
      since: moment("No older than 2h, 7d or a date"),
      limit: count("How many hits (default 20, at most 500)", 500),
      history: toggle("Every conversation on this machine, in a pane or not"),
      folder: FOLDER,
      ...HISTORY_FLAGS,
      ...SCOPE_FLAGS,
    },
    examples: ["parseConfig --all", '"race condition" --role assistant --since 2h', "parseConfig --history --folder ."],
  },
  "history list": {
    summary: "List every conversation on this machine, latest first",
    details: "It needs no Herdr. The first use indexes your agents' logs.",
    flags: {
      agent: text("KIND", "Only this kind of agent", "kinds"),
      folder: FOLDER,
      since: moment("Active within 2h, 7d or since a date"),
      limit: count("How many (default 20, at most 500)", 500),
      before: text("ID", "The page after this conversation", "conversations"),
      ...HISTORY_FLAGS,
      host,
    },
    examples: ["", "--folder . --since 7d"],
  },
  version: { summary: "Print the version" },
  // The parser needs this entry, and hands the line on to the whole table.
  help: { summary: "" },
} satisfies Commands;
