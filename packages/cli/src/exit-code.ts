import { codeOf, messageOf } from "@shepherd/base/errors";
import { checkNode } from "@shepherd/base/node";
import { plainText } from "@shepherd/base/text";
import { printJson, warn } from "./output.ts";

const EXIT_CODES: Record<string, number> = { usage: 2, scope_required: 2, invalid_request: 2, timeout: 124 };

/** Runs one command line and gives its exit code. */
export async function exitCodeOf(args: string[], run: (args: string[]) => unknown): Promise<number> {
  try {
    checkNode();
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
