// The entry of dist/quick.cjs, which holds the quick commands alone.
import { parseCommandLine, runCommand } from "@shepherd/base/commands/parse";
import { loadBundle } from "./bundles.ts";
import { quickHandlers } from "./commands/quick.ts";
import type * as Dispatch from "./dispatch.ts";
import { exitCodeOf } from "./exit-code.ts";
import { QUICK_COMMANDS } from "./quick-table.ts";

export { quickHandlers as handlers };

function run(args: string[]): unknown {
  const parsed = parseCommandLine({ name: "shepherd", commands: QUICK_COMMANDS }, args);
  if (!("problem" in parsed) && parsed.name !== "help") return runCommand<typeof QUICK_COMMANDS>(quickHandlers, parsed);
  return loadBundle<typeof Dispatch>("dispatch").dispatch(args);
}

export const main = (args: string[]) => exitCodeOf(args, run);
