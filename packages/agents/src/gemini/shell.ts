/** Older releases name the command and its folder first. */
const HEADER = /^(?:Command: [\s\S]*?\nDirectory: .*\n)?(?:Output|Stdout): /;
/** The lines that follow a command's output, in their order. Older releases write them all, even when empty. */
const TRAILER = ["Stderr", "Error", "Exit Code", "Signal", "Background PIDs", "Process Group PGID"];
const EMPTY = /^(?:\(none\)|\(empty\)|0)$/;
const STOPPED = /^Command (?:was (?:automatically )?cancelled|timed out after) /;

/** A command that failed still has the status `success`. Only the lines after its output tell. */
export function unwrapShell(result: string): { text: string; isError: boolean } {
  let text = result.replace(HEADER, "");
  let kept = "";
  let isError = STOPPED.test(result);
  for (const name of TRAILER.toReversed()) {
    const start = text.lastIndexOf("\n");
    if (start < 0 || !text.startsWith(`${name}: `, start + 1)) continue;
    const isEmpty = EMPTY.test(text.slice(start + name.length + 3));
    if (!isEmpty && name !== "Process Group PGID") kept = text.slice(start) + kept;
    if (!isEmpty && (name === "Exit Code" || name === "Signal")) isError = true;
    text = text.slice(0, start);
  }
  return { text: text + kept, isError };
}
