// The entry of dist/dispatch.mjs. It runs each command line that is not a quick command's, with the whole table.
import { parseCommandLine, runCommand } from "@shepherd/base/commands/parse";
import { usageError } from "@shepherd/base/commands/usage";
import { importBundle } from "./bundles.ts";
import { type BundledCommand, type Handlers, SHEPHERD } from "./command-table.ts";

export async function dispatch(args: string[], quickHandlers: Handlers): Promise<unknown> {
  const parsed = parseCommandLine(SHEPHERD, args);
  if ("problem" in parsed) throw usageError(SHEPHERD, parsed);
  const { bundle }: BundledCommand = SHEPHERD.commands[parsed.name];
  return runCommand(bundle ? (await importBundle<{ handlers: Handlers }>(bundle)).handlers : quickHandlers, parsed);
}
