import { parseCommandLine, runCommand } from "@shepherd/base/commands/parse";
import { codeOf, messageOf } from "@shepherd/base/errors";
import { checkNode } from "@shepherd/base/node";
import { plainText } from "@shepherd/base/text";
import { loadRecovery } from "./ask.ts";
import { importBundle } from "./bundles.ts";
import { type BundledCommand, type Handlers, SHEPHERD } from "./command-table.ts";
import { quickHandlers } from "./commands/quick.ts";
import { printJson, warn } from "./output.ts";

const EXIT_CODES: Record<string, number> = { usage: 2, scope_required: 2, invalid_request: 2, timeout: 124 };

async function run(args: string[]): Promise<unknown> {
  checkNode();
  const parsed = parseCommandLine(SHEPHERD, args);
  if ("problem" in parsed) throw (await loadRecovery()).usageError(SHEPHERD, parsed);
  const { bundle }: BundledCommand = SHEPHERD.commands[parsed.name];
  return runCommand(bundle ? (await importBundle<{ handlers: Handlers }>(bundle)).handlers : quickHandlers, parsed);
}

/** Runs one command line and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  try {
    const result = await run(args);
    return typeof result === "number" ? result : 0;
  } catch (error) {
    const code = codeOf(error) ?? "failed";
    // An old Node lacks what `plainText` uses.
    const failure = {
      code,
      message: /^(node_too_old|needs_wsl)$/.test(code) ? messageOf(error) : plainText(messageOf(error)),
    };
    process.exitCode = EXIT_CODES[code] ?? 1;
    warn(failure.message);
    const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
    if (flags.includes("--json")) printJson({ error: failure });
    return process.exitCode;
  }
}
