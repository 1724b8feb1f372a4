import { helpFor } from "@shepherd/base/commands/help";
import { type Invocation, parseCommandLine, runCommand } from "@shepherd/base/commands/parse";
import { usageError } from "@shepherd/base/commands/usage";
import { codeOf, messageOf } from "@shepherd/base/errors";
import { checkNode } from "@shepherd/base/node";
import { VERSION } from "@shepherd/base/release";
import { screen } from "@shepherd/base/terminal/screen";
import { plainText } from "@shepherd/base/text";
import { shepherdHome } from "@shepherd/client/environment";
import { isFlowId } from "../flows.ts";
import { type Handlers, HELP_TEXTS, PROGRAM } from "./commands.ts";
import { listHandlers } from "./list.ts";
import { EXIT_CODES, print } from "./output.ts";
import { runHandlers } from "./runs.ts";
import { settingsHandlers } from "./settings.ts";
import { worktreeHandlers } from "./worktrees.ts";

const HANDLERS: Handlers = {
  ...runHandlers,
  ...listHandlers,
  ...worktreeHandlers,
  ...settingsHandlers,
  help(flags, words) {
    const { json, lines } = helpFor(PROGRAM, HELP_TEXTS, words, screen());
    print(flags, json, () => ({ lines }));
  },
  version: (flags) => print(flags, { version: VERSION }, () => VERSION),
};

/** The commands that are loaded only when they are used, by their first word. */
const ON_DEMAND: Record<string, () => Promise<{ handlers: Handlers }>> = {
  flow: () => import("./flow.ts"),
  init: () => import("./init.ts"),
  hook: () => import("./claude-hook.ts"),
};

/** `wait`, `show` and `stop` take a flow's id as they take a run's name. `wait` handles several names itself. */
async function isAboutFlow({ name, operands }: Invocation): Promise<boolean> {
  return ["wait", "show", "stop"].includes(name) && operands.length === 1 && isFlowId(shepherdHome(), operands[0]);
}

async function run(args: string[]): Promise<unknown> {
  const parsed = parseCommandLine(PROGRAM, args);
  if ("problem" in parsed) throw usageError(PROGRAM, parsed);
  const [firstWord = ""] = parsed.name.split(" ");
  // The hook runs with whatever Node its agent finds, and must not fail that agent's tool call.
  if (firstWord !== "hook") checkNode();
  if (await isAboutFlow(parsed)) return run(["flow", ...args]);
  return runCommand((await ON_DEMAND[firstWord]?.())?.handlers ?? HANDLERS, parsed);
}

function explain(error: unknown): { code: string; message: string } {
  const code = codeOf(error) ?? "internal";
  const isDenied = code === "EPERM" || code === "EACCES" || code === "EROFS";
  const advice = "\nIf this runs in a sandbox, run it outside: it needs Herdr's socket and Shepherd's home.";
  return { code, message: messageOf(error) + (isDenied ? advice : "") };
}

// A reader that has had enough, as `head` does, is no failure.
process.stdout.on("error", () => process.exit());

const args = process.argv.slice(2);
try {
  const exitCode = await run(args);
  if (typeof exitCode === "number") process.exitCode = exitCode;
} catch (thrown) {
  const error = explain(thrown);
  console.error(`shepherd-launch: ${plainText(error.message)}`);
  if (args.includes("--json")) print({ json: true }, { error }, () => "");
  process.exitCode = error.code === "usage" ? EXIT_CODES.usage : EXIT_CODES.failed;
}
