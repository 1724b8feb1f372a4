import { helpFor } from "@shepherd/base/commands/help";
import { type Invocation, parseCommandLine, runCommand } from "@shepherd/base/commands/parse";
import { usageError } from "@shepherd/base/commands/usage";
import { codeOf, messageOf } from "@shepherd/base/errors";
import { checkNode } from "@shepherd/base/node";
import { VERSION } from "@shepherd/base/release";
import { screen } from "@shepherd/base/terminal/screen";
import { plainText } from "@shepherd/base/text";
import { shepherdHome } from "@shepherd/client/environment";
import { looksLikeFlow } from "../flow-id.ts";
import { type Handlers, HELP_TEXTS, PROGRAM } from "./commands.ts";
import { EXIT_CODES } from "./output.ts";
import type { Shell } from "./shell.ts";

const helpHandlers = (shell: Shell): Handlers => ({
  help(flags, words) {
    const { json, lines } = helpFor(PROGRAM, HELP_TEXTS, words, screen());
    shell.print(flags, json, () => ({ lines }));
  },
  version: (flags) => shell.print(flags, { version: VERSION }, () => VERSION),
});

/** The build makes a bundle of each file in `handlers/`, so that a command loads only the code that it needs. */
async function loadHandlers(firstWord: string): Promise<{ handlers(shell: Shell): Handlers }> {
  switch (firstWord) {
    case "run":
    case "send":
    case "wait":
    case "stop":
      return import("./handlers/runs.ts");
    case "list":
    case "show":
      return import("./handlers/list.ts");
    case "roles":
    case "trust":
      return import("./handlers/settings.ts");
    case "worktree":
      return import("./handlers/worktrees.ts");
    case "flow":
      return import("./handlers/flow.ts");
    case "init":
      return import("./handlers/init.ts");
    case "hook":
      return import("./handlers/claude-hook.ts");
    default:
      return { handlers: helpHandlers };
  }
}

/** `wait`, `show` and `stop` take a flow's id as they take a run's name. `wait` handles several names itself. */
async function isAboutFlow({ env }: Shell, { name, operands: [target = "", ...others] }: Invocation): Promise<boolean> {
  if (!["wait", "show", "stop"].includes(name) || others.length > 0 || !looksLikeFlow(target)) return false;
  return (await import("./handlers/flow.ts")).flowExists(shepherdHome(env), target);
}

async function run(shell: Shell, args: string[]): Promise<unknown> {
  const parsed = parseCommandLine(PROGRAM, args);
  if ("problem" in parsed) throw usageError(PROGRAM, parsed);
  const [firstWord = ""] = parsed.name.split(" ");
  // The hook runs with whatever Node its agent finds, and must not fail that agent's tool call.
  if (firstWord !== "hook") checkNode();
  if (await isAboutFlow(shell, parsed)) return run(shell, ["flow", ...args]);
  return runCommand((await loadHandlers(firstWord)).handlers(shell), parsed);
}

function explain(error: unknown): { code: string; message: string } {
  const code = codeOf(error) ?? "internal";
  const isDenied = code === "EPERM" || code === "EACCES" || code === "EROFS";
  const advice = "\nIf this runs in a sandbox, run it outside: it needs Herdr's socket and Shepherd's home.";
  return { code, message: messageOf(error) + (isDenied ? advice : "") };
}

/** Runs one command line and gives its exit code. */
export async function runCommandLine(shell: Shell, args: string[]): Promise<number> {
  try {
    const exitCode = await run(shell, args);
    return typeof exitCode === "number" ? exitCode : EXIT_CODES.done;
  } catch (thrown) {
    const error = explain(thrown);
    shell.stderr.write(`shepherd-launch: ${plainText(error.message)}\n`);
    if (args.includes("--json")) shell.print({ json: true }, { error }, () => "");
    return error.code === "usage" ? EXIT_CODES.usage : EXIT_CODES.failed;
  }
}
