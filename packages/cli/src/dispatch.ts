// The entry of dist/dispatch.cjs. It runs each command line that is not a quick command's, with the whole table.
import { parseCommandLine, runCommand } from "@shepherd/base/commands/parse";
import { usageError } from "@shepherd/base/commands/usage";
import { loadBundle } from "./bundles.ts";
import { type BundledCommand, type Handlers, SHEPHERD } from "./command-table.ts";
import { activityHandlers } from "./commands/activity.ts";
import { usage } from "./commands/usage.ts";
import { exitCodeOf } from "./exit-code.ts";

/** The reports are here, since they are run often and a further bundle takes time to load. */
const REPORTS: Handlers = { ...activityHandlers, usage };

export function dispatch(args: string[]): unknown {
  const parsed = parseCommandLine(SHEPHERD, args);
  if ("problem" in parsed) throw usageError(SHEPHERD, parsed);
  const { bundle = "quick" }: BundledCommand = SHEPHERD.commands[parsed.name];
  return runCommand(parsed.name in REPORTS ? REPORTS : loadBundle<{ handlers: Handlers }>(bundle).handlers, parsed);
}

export const main = (args: string[]) => exitCodeOf(args, dispatch);
