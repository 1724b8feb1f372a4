import { runCommandLine } from "./command-line.ts";
import { Shell } from "./shell.ts";

// A reader that has had enough, as `head` does, is no failure.
process.stdout.on("error", () => process.exit());

runCommandLine(new Shell(process), process.argv.slice(2)).then((code) => {
  // Exiting outright saves Node's orderly teardown, once all output has been written.
  process.stdout.write("", () => process.exit(code));
});
