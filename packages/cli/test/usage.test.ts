import { existsSync } from "node:fs";
import { parseCommandLine } from "@shepherd/base/commands/parse";
import { commandsIn, flagsOf } from "@shepherd/base/commands/table";
import { usageError } from "@shepherd/base/commands/usage";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { SHEPHERD } from "../src/command-table.ts";
import { readFromRepository, shell } from "./support.ts";

const parse = (args) => parseCommandLine(SHEPHERD, args);

test.each([
  ["agnet lsit", "Did you mean `shepherd agent list`?"],
  ["agent raed x", "Did you mean `shepherd agent read`?"],
  ["list", "Did you mean `shepherd agent list`?"],
  ["agent search x", "Did you mean `shepherd search`?"],
  ["serach x", "Did you mean `shepherd search`?"],
  ["frobnicate", "See `shepherd help`."],
  ["constructor", 'Unknown command "constructor"'],
  ["agent", "Choose from list, get, read, wait."],
  ["agent get", "Usage: shepherd agent get TARGET"],
  ["agent get a b", 'Unexpected argument "b"'],
  ["agent read a --limt 5", "Did you mean --limit?"],
  ["agent list -all", "Did you mean --all?"],
  ["agent list --toString", "has no flag"],
  ["agent list --timeout 5", "See `shepherd help agent list`."],
  ["agent list --all=no", "--all takes no value."],
  ["agent list --workspace --json", "--workspace needs a value"],
  ["agent list --session=", "--session needs a value"],
  ["agent read a --limit", "--limit needs a whole number from 1 to 500."],
  ...["0", "501", "-1", "2.5", "1e2", "0x10", "ten"].map((n) => [`agent read a --limit ${n}`, `500, not "${n}".`]),
  ["agent wait a --timeout soon", "a duration such as 90s"],
  ["watch --after a1:7", "an outcome id"],
  ["search x --role robot", "one of user, assistant, tool_result"],
  ["search x --since 2026-02-30", "an age such as 30m"],
  ["search -rf", "put `--` before the query"],
  ["completion powershell", "one of bash, zsh, fish"],
])("`%s` is refused with the next step", (line, advice) => {
  expect(usageError(SHEPHERD, parse(line.split(" "))).message).toContain(advice);
});

test("flags go anywhere, in either spelling, until `--`", () => {
  expect(parse(["--json", "agent", "--limit", "5", "read", "a", "--before=x=1"])).toEqual({
    name: "agent read",
    operands: ["a"],
    flags: { json: true, limit: 5, before: "x=1" },
  });
  expect(parse(["search", "--all", "--", "--help", "-x"])).toMatchObject({ operands: ["--help", "-x"] });
  expect(parse(["agent", "wait", "a", "--timeout", "1m30s"])).toMatchObject({ flags: { timeout: 90_000 } });
});

test("every example in the help parses, and the manual names every command and flag", () => {
  const manual = readFromRepository("docs/cli.md");
  for (const name of commandsIn(SHEPHERD)) {
    for (const example of SHEPHERD.commands[name].examples ?? []) {
      expect(parse(`${name} ${example}`.trim().split(" "))).toMatchObject({ name });
    }
    for (const word of [name, ...Object.keys(flagsOf(SHEPHERD, name)).map((flag) => `--${flag}`)])
      expect(manual).toContain(word);
  }
});

test("a usage error exits 2, says why on stderr, repeats it as JSON and starts no daemon", async () => {
  const world = await testWorld();
  const message = '--limit needs a whole number from 1 to 500, not "x".';
  expect(await world.shepherd(["agent", "read", "a", "--limit", "\x1b[2Jx", "--json"])).toEqual({
    code: 2,
    stderr: `shepherd: ${message}\n`,
    stdout: `${JSON.stringify({ error: { code: "usage", message } })}\n`,
  });
  expect(await world.shepherd(["agent", "get", " "])).toMatchObject({ code: 2, stdout: "" });
  expect(existsSync(world.shepherdHome)).toBe(false);
});

test("help and the version need no daemon", async () => {
  const world = await testWorld();
  const overview = await world.shepherd([]);
  for (const name of commandsIn(SHEPHERD)) expect(overview.stdout).toContain(`  ${name}`);
  const page = await world.shepherd(["help", "agent", "read"]);
  expect(page.stdout).toMatch(/--before REF[\s\S]*Examples\n {2}shepherd agent read reviewer/);
  expect(await world.shepherd(["agent", "read", "-h"])).toEqual(page);
  expect((await world.shepherd(["daemon", "--help"])).stdout).not.toContain("agent list");
  expect((await world.shepherd(["--version"])).stdout).toBe(
    `${JSON.parse(readFromRepository("package.json")).version}\n`,
  );
  expect(existsSync(world.shepherdHome)).toBe(false);
});

test("too old a Node gets a plain message", async () => {
  const world = await testWorld();
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"22.18.0"})';
  const { code, stderr } = await shell(world, `node --import '${pretend}' '${world.cli}' agent list`).finished;
  expect(code).toBe(1);
  expect(stderr).toMatch(/^shepherd: Shepherd needs Node 22\.19 or later, and .* is 22\.18\.0\. .*\n$/);
});

test.runIf(existsSync("/dev/full"))("output that cannot be written is a failure, in one line", async () => {
  const { code, stderr } = await shell(await testWorld(), "shepherd help --json > /dev/full").finished;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^shepherd: The output could not be written.*\n$/)]);
});
