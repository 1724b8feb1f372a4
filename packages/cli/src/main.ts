// The entry of dist/quick.cjs, which holds the quick commands alone.
import { parseCommandLine, runCommand } from "@shepherd/base/commands/parse";
import { codeOf, messageOf } from "@shepherd/base/errors";
import { checkNode } from "@shepherd/base/node";
import { plainText } from "@shepherd/base/text";
import { loadBundle } from "./bundles.ts";
import { quickHandlers } from "./commands/quick.ts";
import type * as Dispatch from "./dispatch.ts";
import { printJson, warn } from "./output.ts";
import { QUICK_COMMANDS } from "./quick-table.ts";

const EXIT_CODES: Record<string, number> = { usage: 2, scope_required: 2, invalid_request: 2, timeout: 124 };

async function run(args: string[]): Promise<unknown> {
  checkNode();
  const parsed = parseCommandLine({ name: "shepherd", commands: QUICK_COMMANDS }, args);
  if (!("problem" in parsed) && parsed.name !== "help") return runCommand<typeof QUICK_COMMANDS>(quickHandlers, parsed);
  return loadBundle<typeof Dispatch>("dispatch").dispatch(args, quickHandlers);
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
    if (flags.includes("--json")) printJson({ error: failure, unreachable: Object(error).unreachable });
    return process.exitCode;
  }
}
