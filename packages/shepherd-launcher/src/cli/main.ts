import { runCommandLine } from "./command-line.ts";
import { Shell } from "./shell.ts";

// A reader that has had enough, as `head` does, is no failure.
process.stdout.on("error", () => process.exit());

process.exitCode = await runCommandLine(new Shell(process), process.argv.slice(2));
// Exiting outright saves Node's orderly teardown, once all output has been written.
process.stderr.write("", () => process.stdout.write("", () => process.exit()));
