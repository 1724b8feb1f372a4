import { expect, test } from "vitest";
import { duration, toggle, verbatim, wholeNumber } from "../src/commands/flags.ts";
import { helpFor } from "../src/commands/help.ts";
import { parseCommandLine } from "../src/commands/parse.ts";
import { usageError } from "../src/commands/usage.ts";

const program = {
  name: "tool",
  commands: {
    send: {
      summary: "Send text",
      details: "It goes at once.",
      operands: [{ name: "NAME" }, { name: "TEXT", optional: true, isText: true }],
      flags: {
        file: verbatim("PATH", "Read it from there"),
        "dry-run": toggle("Only pretend", { short: "n" }),
        keep: toggle("Keep it open", { negatedHelp: "Close it" }),
        retries: wholeNumber("Try again", 0),
        wait: toggle("Wait for it"),
      },
    },
    "job wait": {
      summary: "Wait for jobs",
      operands: [{ name: "JOB", optional: true, many: true }],
      flags: { wait: duration("For how long") },
    },
    help: { summary: "Show help" },
    version: { summary: "Print the version" },
  },
};
const parse = (...args) => parseCommandLine(program, args);

test.each([
  [["send", "a", "- first item"], ["a", "- first item"], {}],
  [["send", "a", "--force fails"], ["a", "--force fails"], {}],
  [["send", "a", "--mode=fast is wrong"], ["a", "--mode=fast is wrong"], {}],
  [["send", "a", ""], ["a", ""], {}],
  [["send", "--", "-a", "--json"], ["-a", "--json"], {}],
  [["send", "a", "--file", "-"], ["a"], { file: "-" }],
  [["send", "a", "--file", "--x y "], ["a"], { file: "--x y " }],
  [["send", "a", "--file= x y"], ["a"], { file: " x y" }],
  [["send", "a", "--file="], ["a"], { file: "" }],
  [["--json", "send", "-n", "a", "--retries", "0"], ["a"], { json: true, dryRun: true, retries: 0 }],
  [["send", "a", "--keep", "--no-keep"], ["a"], { keep: false }],
  [["send", "--wait", "a", "b"], ["a", "b"], { wait: true }],
  [["send", "a", "--wait", "--retries", "2"], ["a"], { wait: true, retries: 2 }],
  [["send", "--wait", "--", "a"], ["a"], { wait: true }],
  [["job", "wait", "--wait", "2s", "a", "b"], ["a", "b"], { wait: 2000 }],
  [["job", "wait"], [], {}],
])("%j is read as %j with %j", (args, operands, flags) => {
  expect(parse(...args)).toEqual({ name: expect.any(String), operands, flags });
});

test.each([
  ["send", "`tool send` needs an argument. Usage: tool send NAME [TEXT]"],
  ["send a b c", 'Unexpected argument "c"'],
  ["send a --no-wait", 'has no flag "--no-wait"'],
  ["send a -x", "put `--` before the text"],
  ["send a --keep=no", "--keep takes no value."],
  ["send a --file --keep", "--file needs a value"],
  ["send a --retries -1", 'from 0 up, not "-1"'],
  ["job", "`tool job` needs a command. Choose from wait."],
  ["snd a", "Did you mean `tool send`?"],
])("`%s` is refused with the next step", (line, advice) => {
  expect(usageError(program, parse(...line.split(" "))).message).toContain(advice);
});

test("a command's help shows every spelling of its flags", () => {
  const texts = { about: "A tool.", examples: [], footer: "", flagNotes: { file: "Files are UTF-8." } };
  const { lines } = helpFor(program, texts, ["send"], { width: 80, wrapAt: 80, color: false, now: 0 });
  expect(lines.join("\n")).toBe(`Send text.

It goes at once.

Files are UTF-8.

Usage
  tool send NAME [TEXT] [flags]

Flags
  --file PATH    Read it from there
  -n, --dry-run  Only pretend
  --keep         Keep it open
  --no-keep      Close it
  --retries N    Try again
  --wait         Wait for it
  --json         Print JSON
  --help         Show this help`);
});
