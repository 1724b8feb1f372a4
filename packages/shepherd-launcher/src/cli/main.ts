import { codeOf, messageOf } from "@shepherd/base/errors";
import { checkNode } from "@shepherd/base/node";
import { VERSION } from "@shepherd/base/release";
import { plainText } from "@shepherd/base/text";
import { shield, unshield, withJsonLast } from "@shepherd/launcher-core/cli/arguments";
import { EXIT_CODES, print, USAGE_EXIT_CODE } from "@shepherd/launcher-core/cli/output";
import { addFlowCommands, withFlowCommand } from "@shepherd/launcher-flows/command";
import { addInitCommand } from "@shepherd/launcher-init/command";
import { Command, CommanderError } from "commander";
import { addHookCommand } from "./claude-hook.ts";
import { addDelegatingCommands } from "./delegating.ts";
import { addHousekeepingCommands } from "./housekeeping.ts";
import { addLookingCommands } from "./looking.ts";

const program = new Command("shepherd-launch")
  .description("Delegate to any coding agent in a Herdr pane, and get its real answer back once.")
  .version(VERSION, "--version")
  .exitOverride()
  .configureOutput({ outputError: () => {} })
  .hook("preAction", (_program, command) => {
    if (command.name() !== "hook") checkNode();
    unshield(command);
  });

addDelegatingCommands(program);
addLookingCommands(program);
addFlowCommands(program);
addInitCommand(program);
addHousekeepingCommands(program);
addHookCommand(program);

function explain(error: unknown): { code: string; message: string } {
  const code = codeOf(error) ?? "internal";
  const message = messageOf(error);
  if (error instanceof CommanderError) {
    const dashes = code === "commander.unknownOption" ? " Put `--` before text that starts with a dash." : "";
    return { code: "usage", message: `${message.replace(/^error: /, "")}\nSee \`shepherd-launch help\`.${dashes}` };
  }
  if (code !== "EPERM" && code !== "EACCES" && code !== "EROFS") return { code, message };
  return {
    code,
    message: `${message}\nIf this runs in a sandbox, run it outside: it needs Herdr's socket and Shepherd's home.`,
  };
}

// The reader has had enough, as `head` does.
process.stdout.on("error", () => process.exit());

const args = withJsonLast(process.argv.slice(2));
try {
  await program.parseAsync(
    withFlowCommand(args).map((argument) => shield(program, argument)),
    { from: "user" },
  );
} catch (thrown) {
  if (thrown instanceof CommanderError && (thrown.exitCode === 0 || thrown.code === "commander.help")) {
    process.exitCode = thrown.exitCode && USAGE_EXIT_CODE;
  } else {
    const error = explain(thrown);
    console.error(`shepherd-launch: ${plainText(error.message)}`);
    if (args.includes("--json")) print({ json: true }, { error }, () => "");
    process.exitCode = error.code === "usage" ? USAGE_EXIT_CODE : EXIT_CODES.failed;
  }
}
