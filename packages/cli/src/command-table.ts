// The one description of the command line: parsing, help and completion all read it.
import { choice, duration, moment, text, toggle } from "@shepherd/base/commands/flags";
import type { Command, Handlers as HandlersOf, Program } from "@shepherd/base/commands/table";
import { USAGE_GROUPINGS } from "@shepherd/base/quantities";
import type { BundleName } from "./bundles.ts";
import {
  count,
  FOLDER,
  full,
  HISTORY_FLAGS,
  host,
  notices,
  outcomeId,
  PAGE_FLAGS,
  QUICK_COMMANDS,
  SCOPE_FLAGS,
  TARGET,
  TARGET_RULE,
} from "./quick-table.ts";

/** A command without a bundle is part of `dist/quick.cjs` or of `dist/dispatch.cjs`. */
export type BundledCommand = Command & { bundle?: BundleName };

const ID = { name: "ID", complete: "conversations" } as const;
const ID_RULE = "ID is Shepherd's id, the agent's own id or a unique prefix of it, or a ref.";

const COMMANDS = {
  "agent list": QUICK_COMMANDS["agent list"],
  "agent get": QUICK_COMMANDS["agent get"],
  "agent read": QUICK_COMMANDS["agent read"],
  "agent wait": {
    summary: "Wait until agents finish, fail or block",
    details: `Gives each target's next outcome if it is working, and otherwise its latest. ${TARGET_RULE}`,
    operands: [{ ...TARGET, many: true }],
    flags: {
      any: toggle("Return when the first target has an outcome"),
      after: outcomeId("Only an outcome newer than this one"),
      timeout: duration("Give up with exit code 124, after 90s or 5m, say"),
      ...SCOPE_FLAGS,
    },
    examples: ["reviewer --timeout 10m", "reviewer tester --any --json"],
    bundle: "commands",
  },
  watch: {
    summary: "Follow agents, messages and outcomes as they happen",
    details: "Runs until interrupted, and resumes by itself after a restart of the daemon.",
    flags: { after: outcomeId("First replay the outcomes after this one"), ...SCOPE_FLAGS },
    examples: ["", "--all --json --after 0"],
    bundle: "commands",
  },
  inbox: QUICK_COMMANDS.inbox,
  search: QUICK_COMMANDS.search,
  "history list": QUICK_COMMANDS["history list"],
  "history read": {
    summary: "Read any conversation",
    details: ID_RULE,
    operands: [ID],
    flags: { ...PAGE_FLAGS, ...HISTORY_FLAGS, host },
    examples: ["k3x9q0a1b", "0199a213 --limit 1 --full"],
    bundle: "commands",
  },
  "history resume": {
    summary: "Print the line that resumes a conversation",
    details: `It names the folder and the account, and starts nothing. ${ID_RULE}`,
    operands: [ID],
    flags: HISTORY_FLAGS,
    examples: ["k3x9q0a1b"],
    bundle: "commands",
  },
  "history forget": {
    summary: "Erase Shepherd's copy of a conversation, for good",
    details: `Its subagents go too. The agent's own log stays, and is never indexed again. ${ID_RULE}`,
    operands: [ID],
    flags: HISTORY_FLAGS,
    examples: ["k3x9q0a1b"],
    bundle: "commands",
  },
  export: {
    summary: "Print a whole conversation as Markdown",
    details: `${TARGET_RULE} ${ID_RULE}`,
    operands: [{ name: "TARGET|ID", complete: "agents and conversations" }],
    flags: { full: toggle("Whole tool calls and results, unmasked"), ...HISTORY_FLAGS, ...SCOPE_FLAGS },
    examples: ["reviewer", "k3x9q0a1b --full"],
    bundle: "commands",
  },
  files: {
    summary: "List the files that agents changed, and their conflicts",
    details: "Without TARGET or a conversation's ID, it covers the live and ended agents in scope.",
    operands: [{ name: "TARGET|ID", optional: true, complete: "agents and conversations" }],
    flags: {
      path: text("TEXT", "Only paths that contain this", "files"),
      since: moment("No older than 2h, 7d or a date"),
      limit: count("How many files (default 50; with --json, all)"),
      history: toggle("Every conversation on this machine"),
      ...HISTORY_FLAGS,
      ...SCOPE_FLAGS,
    },
    examples: ["reviewer", "--history --path src/checkout.ts"],
  },
  digest: {
    summary: "Sum up what happened while you were away",
    flags: {
      since: moment("From 2h ago or a date (default 8h)"),
      turns: count("How many turns to show of each agent", 100),
      ...SCOPE_FLAGS,
    },
    examples: ["", "--since 1h --all"],
  },
  usage: {
    summary: "Show the tokens and cost of all agents on this machine",
    details: "It covers all of history, with subagents, and needs no Herdr. ~ marks an estimate at list prices.",
    flags: {
      by: choice("WHAT", "day (the default), model, agent, folder or conversation", [...USAGE_GROUPINGS]),
      since: moment("From today, 2h or 7d ago, or a date"),
      until: moment("Only before this"),
      folder: FOLDER,
      agent: text("KIND", "Only this kind of agent", "kinds"),
      limit: count("Only the latest days, or the dearest rows", 500),
      ...HISTORY_FLAGS,
      host,
    },
    examples: ["--since 7d", "--since today --by conversation"],
  },
  log: {
    summary: "Read any agent's log, without Herdr or the daemon",
    details:
      "The format is told from the content. FILE may be gzipped, or - for standard input. For a database of sessions, leave out --session-id to list its sessions.",
    operands: [{ name: "FILE", complete: "files" }],
    flags: {
      limit: count("Only the last N messages"),
      "session-id": text("ID", "The session, in a database"),
      full,
      notices,
    },
    examples: ["session.jsonl --limit 10", "sessions.db --session-id ses_4f2a --json"],
    bundle: "log",
  },
  top: {
    summary: "Show a live board of agents",
    details:
      "It covers every workspace of your session. f goes to the selected agent's pane, n selects the next in need, w narrows to one workspace, Enter opens a conversation, / searches, q quits. Without a terminal it prints once.",
    flags: { popup: toggle("Quit after going to a pane, and on Esc"), ...SCOPE_FLAGS },
    examples: ["", "--all"],
    bundle: "top",
  },
  sidebar: {
    summary: "Show what agents last said in Herdr's sidebar",
    details: "The choice is remembered. With no argument, it says which it is.",
    operands: [{ name: "on|off", optional: true, complete: ["on", "off"] }],
    flags: { long: toggle("Print the layout of four rows an agent, not that of two") },
    examples: ["on", "on --long"],
    bundle: "commands",
  },
  notify: {
    summary: "Tell you when an agent needs you, and what it asks",
    details: "The choice is remembered. With no argument, it says which it is. A test is sent even while it is off.",
    operands: [{ name: "on|off|test", optional: true, complete: ["on", "off", "test"] }],
    examples: ["on", "test"],
    bundle: "commands",
  },
  mcp: {
    summary: "Serve agents and history over MCP on stdio",
    details: "Scope flags set the default for calls that give no scope of their own.",
    flags: SCOPE_FLAGS,
    examples: ["--all"],
    bundle: "mcp",
  },
  "host add": {
    summary: "Add another machine, which is reached with ssh",
    details:
      "DESTINATION is what you give ssh. Shepherd must be installed there. NAME/TARGET then names an agent on it.",
    operands: [{ name: "NAME" }, { name: "DESTINATION" }],
    flags: { path: text("PATH", "Where shepherd is there, if ssh does not find it") },
    examples: ["box dev@box.example"],
    bundle: "host",
  },
  "host list": { summary: "List the other machines, and whether each answers", bundle: "host" },
  "host remove": { summary: "Remove a machine", operands: [{ name: "NAME", complete: "hosts" }], bundle: "host" },
  "host serve": { summary: "Answer another machine on standard input", hidden: true, bundle: "host" },
  "daemon start": {
    summary: "Start the daemon; other commands do so when needed",
    flags: { "on-demand": toggle("Pass on none of the variables that move agents' homes") },
    bundle: "lifecycle",
  },
  "daemon stop": { summary: "Stop the daemon", bundle: "lifecycle" },
  "daemon restart": { summary: "Stop the daemon and start it again", bundle: "lifecycle" },
  "daemon status": { summary: "Show whether the daemon runs, and what it follows", bundle: "commands" },
  "daemon run": { summary: "Run the daemon in the foreground", bundle: "lifecycle" },
  doctor: {
    summary: "Check the set-up and each binding, and say how to fix what is wrong",
    details: "The report holds no conversation text, so it can be pasted into a bug report. Exits with 1 on a failure.",
    bundle: "doctor",
  },
  demo: { summary: "Try Shepherd on a simulated Herdr", bundle: "commands" },
  completion: {
    summary: "Print the completion script for bash, zsh or fish",
    details:
      'Load it from your shell\'s start-up file: `eval "$(shepherd completion bash)"`, or the same for zsh; in fish, `shepherd completion fish | source`.',
    operands: [{ name: "SHELL", complete: ["bash", "zsh", "fish"] }],
    bundle: "commands",
  },
  __complete: {
    summary: "Print the candidates for the last word",
    operands: [{ name: "WORD", optional: true, many: true }],
    hidden: true,
    bundle: "commands",
  },
  help: {
    summary: "Show help for a command",
    operands: [{ name: "COMMAND", optional: true, many: true, isText: true, complete: "commands" }],
    examples: ["agent read"],
    bundle: "commands",
  },
  version: QUICK_COMMANDS.version,
} satisfies Record<string, BundledCommand>;

export const SHEPHERD = { name: "shepherd", commands: COMMANDS } satisfies Program;

/** A handler that resolves to a number exits with it. */
export type Handlers = HandlersOf<typeof COMMANDS>;
