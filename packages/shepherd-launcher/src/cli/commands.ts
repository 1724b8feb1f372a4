// The one description of the launcher's command line. Parsing, help and usage errors all read it.
import { LAUNCHABLE_KINDS } from "@shepherd/agents/variable-names";
import { duration, toggle, verbatim, wholeNumber } from "@shepherd/base/commands/flags";
import type { HelpTexts } from "@shepherd/base/commands/help";
import type { Commands, Handlers as HandlersOf } from "@shepherd/base/commands/table";

const NAME = { name: "NAME" };
const ID = { name: "ID" };
const TASK = { name: "TASK", optional: true, isText: true };

const file = verbatim("PATH", "Read the text from a file, or with - from standard input");
const wait = toggle("Wait, and print the result");

const TASK_FLAGS = {
  file,
  check: verbatim("COMMAND", "Run this in its checkout when it finishes"),
  retries: wholeNumber("Send a failed check back this many times (default 0)", 0),
  timeout: verbatim("TIME", "Stop it after this long, such as 30m"),
  output: verbatim("FILE", "Write its answer there, and print only the path"),
  keep: toggle("Leave its pane open afterwards", { negatedHelp: "Close it, even if its role says to keep it" }),
  wait,
};

const RUN_FLOW = {
  summary: "Check a recipe or a file of stages, then start it",
  details: "With no flow, it lists them. The other commands are flow list, check, show, wait, stop and resume.",
  operands: [{ name: "FLOW", optional: true }, TASK],
  flags: {
    file,
    kind: verbatim("KIND", "The agent for steps that name no kind, model or profile"),
    model: verbatim("MODEL", "The model for those steps"),
    thinking: verbatim("LEVEL", "For steps that set none"),
    timeout: verbatim("TIME", "The longest that one step may take"),
    cwd: verbatim("FOLDER", "Where it runs (default: here)"),
    worktree: verbatim("BRANCH", "Do it all in a git worktree of that branch"),
    base: verbatim("COMMIT", "Where {diff} and new worktrees start (default: HEAD)"),
    wait,
  },
};

const COMMANDS = {
  run: {
    summary: "Start an agent on a task; with no task, one for you to drive",
    operands: [TASK],
    flags: {
      name: verbatim("NAME", "What to call it (default: its role or kind)"),
      kind: verbatim("KIND", `One of ${LAUNCHABLE_KINDS.join(", ")} (default: your own)`),
      role: verbatim("ROLE", "A role from `shepherd-launch roles`"),
      model: verbatim("MODEL", "A model, several to try in order, or task:NAME from the config"),
      profiles: verbatim("NAMES", "Profiles or pools to try, in order"),
      thinking: verbatim("LEVEL", "A level that the agent has, such as low, medium or high"),
      tools: verbatim("NAMES", "The only tools that it gets"),
      "deny-tools": verbatim("NAMES", "Tools that it does not get"),
      "read-only": toggle("Keep it from changing files, and name any that change"),
      instructions: verbatim("TEXT", "Standing instructions, after those of its role"),
      budget: verbatim("AMOUNTS", "Stop it past these, such as 40turns,2Mtokens,1.5usd"),
      skills: verbatim("NAMES", "Skills to follow, by name or path"),
      cwd: verbatim("FOLDER", "Where it starts (default: here)"),
      fork: toggle("Start from a copy of your own conversation", { negatedHelp: "Do not, even if its role says to" }),
      resume: verbatim("ID", "Go on with a conversation from `shepherd history list`"),
      worktree: verbatim("BRANCH", "Work in a git worktree of that branch"),
      base: verbatim("COMMIT", "Where a new branch starts (default: HEAD)"),
      setup: verbatim("COMMAND", "Run this in a new worktree first, such as npm ci"),
      label: verbatim("TEXT", "The title of its pane"),
      watchdog: toggle("Have a Pi child's changes reviewed"),
      ...TASK_FLAGS,
    },
  },
  send: {
    summary: "Give an agent its next task, or the answer to its question",
    details: "NAME can also be `parent`, to ask for help, or a peer, which gets a signed message.",
    operands: [NAME, { ...TASK, name: "TEXT" }],
    flags: { steer: toggle("Send it even in the middle of a turn"), ...TASK_FLAGS },
  },
  wait: {
    summary: "Wait for results; by default, for all that you have not had",
    details: "Exit codes: 0 done, 1 failed, 3 blocked, 124 timed out.",
    operands: [{ ...NAME, optional: true, many: true }],
    flags: {
      any: toggle("Return with the first"),
      timeout: duration("Give up after this long; the children go on"),
      finished: toggle("Keep waiting while a child is blocked or stalled"),
    },
  },
  list: {
    summary: "List your group's runs, with their states, attempts, tokens and cost",
    flags: {
      peers: toggle("The other agents that you can reach"),
      history: toggle("Each child's earlier tasks too"),
      all: toggle("Every group's runs"),
      follow: toggle("Keep printing changes of state"),
    },
  },
  show: {
    summary: "Show a run and its whole answer, or a peer's last answer, without waking either",
    operands: [NAME],
    flags: {
      offset: wholeNumber("The character at which the page starts", 0),
      limit: wholeNumber("How many characters it has (default 24000)", 0),
      follow: toggle("Print a run's events until it ends"),
    },
  },
  stop: {
    summary: "Cancel a child, and its own children, and close its pane",
    operands: [NAME],
    flags: {
      turn: toggle("Only interrupt it, and leave it in its pane"),
      drain: toggle("Let it finish its task, then close it"),
    },
  },

  flow: RUN_FLOW,
  "flow run": { ...RUN_FLOW, hidden: true },
  "flow list": { summary: "List the flows that can be run, and the latest that have been" },
  "flow check": { summary: "Find the faults in a flow, and start nothing", operands: [{ name: "FLOW" }] },
  "flow show": { summary: "Show a flow's progress by phase, and its answer", operands: [ID] },
  "flow wait": {
    summary: "Wait until a flow ends or needs a person",
    details: "Exit codes: 0 done, 1 not done, 3 blocked or needing a decision, 124 timed out.",
    operands: [ID],
    flags: { timeout: duration("Give up after this long; the flow goes on") },
  },
  "flow stop": { summary: "Cancel a flow's steps, and start no more", operands: [ID] },
  "flow resume": {
    summary: "Go on with a flow, without redoing finished steps",
    operands: [ID, { ...TASK, name: "DECISION" }],
    flags: { wait },
  },

  "worktree list": { summary: "List the worktrees that runs have made, and what is in the way of removing each" },
  "worktree remove": {
    summary: "Remove a worktree by its branch, run or path, or all those of a flow by its id. Branches stay",
    operands: [{ name: "TARGET" }],
    flags: {
      except: verbatim("BRANCH", "Keep this one of a flow's worktrees"),
      preserve: toggle("First commit unsaved work to its branch"),
      "discard-ignored": toggle("Delete its ignored files too, such as .env"),
    },
  },

  roles: { summary: "List each role, its source and any error in it" },
  trust: {
    summary: "Approve a project's config, roles, flows and skills as they are now, or one file",
    operands: [{ name: "PATH", optional: true }],
    flags: { revoke: toggle("Work without the project's files") },
  },
  init: {
    summary: "Propose a config for the agents and accounts that are installed",
    flags: { yes: toggle("Write it without asking", { short: "y" }) },
  },
  "hook install": { summary: "Turn Claude Code's own Agent tool toward the launcher, inside Herdr" },
  "hook uninstall": { summary: "Take that hook out of Claude Code's settings" },
  "hook claude": { summary: "What Claude Code runs for that hook", hidden: true },
  help: {
    summary: "Show help on a command",
    operands: [{ name: "COMMAND", optional: true, many: true, isText: true }],
  },
  version: { summary: "Print the version" },
} satisfies Commands;

export const PROGRAM = { name: "shepherd-launch", commands: COMMANDS };

export type Handlers = HandlersOf<typeof COMMANDS>;

export const HELP_TEXTS: HelpTexts = {
  about: "Delegate to any coding agent in a Herdr pane, and get its real answer back once.",
  firstCommands: ["run", "wait", "send"],
  examples: ['run --name auth "Review src/auth"', "wait auth", 'send auth "Now review src/session"'],
  footer: "Every command takes --json. Exit codes: 0 done, 1 failed, 2 usage, 3 blocked, 124 timed out.",
};
