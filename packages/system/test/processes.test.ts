import { spawn } from "node:child_process";
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { ancestorsOf, commandLineOf, isAlive, isZombie, processRef, processTable } from "../src/processes/index.ts";
import { parseStat, parseWritten } from "../src/processes/linux.ts";
import { macos } from "../src/processes/macos.ts";

const VARIABLES = ["HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR"];
const systemProcesses = processTable(VARIABLES);

test("a real process gives its start, folder and open files, and of its environment only the homes", async () => {
  const before = Date.now();
  const script = `require("fs").openSync(${JSON.stringify(import.meta.filename)}); console.log(); setInterval(() => {}, 1e3)`;
  const env = { HOME: "/home/dev", CODEX_HOME: "/home/dev/my accounts/a=b", API_KEY: "secret" };
  const child = spawn(process.execPath, ["-e", script], { cwd: tmpdir(), env });
  onTestFinished(() => child.kill());
  await once(child.stdout, "data");

  const [facts, ...rest] = await systemProcesses.inspect([child.pid]);
  expect(rest).toEqual([]);
  expect(facts).toMatchObject({ parentPid: process.pid, cwd: realpathSync(tmpdir()) });
  expect(facts.env).toEqual({ HOME: env.HOME, CODEX_HOME: env.CODEX_HOME });
  expect(facts.startedAt).toBeGreaterThan(before - 1500);
  expect(facts.startedAt).toBeLessThan(Date.now());
  expect(await systemProcesses.openFiles(child.pid)).toContain(import.meta.filename);
  expect((await systemProcesses.search((argv) => argv[1] === "-e")).map(({ pid }) => pid)).toContain(child.pid);

  const ref = processRef(child.pid);
  expect([isAlive(ref), isAlive({ ...ref, start: "1" })]).toEqual([true, false]);
  expect(ancestorsOf(child.pid)[0]).toBe(process.pid);
  expect(commandLineOf(child.pid)).toBe(`${process.execPath} -e ${script}`);

  child.kill();
  // Node reaps a child only on a later turn of the event loop, so this loop ends while it is a zombie.
  while (!isZombie(child.pid));
  expect([isAlive(ref), commandLineOf(child.pid)]).toEqual([false, ""]);
  expect(await systemProcesses.inspect([child.pid])).toEqual([]);
  await once(child, "exit");
  expect(await systemProcesses.stamps([child.pid])).toEqual(new Map());
});

test("a name with spaces and brackets does not shift the fields of /proc's stat", () => {
  const line = "39 (a) b (c) S 7 39 7 34816 39 4194304 1 0 0 0 5 1 0 0 20 0 9 0 156598 1 2";
  expect(parseStat(line)).toEqual({ state: "S", parentPid: 7, stamp: "156598" });
});

test("the wake-ups of an idle runtime do not count as writing", () => {
  const io = (bytes, calls) => `rchar: 9\nwchar: ${bytes}\nsyscr: 9\nsyscw: ${calls}\nwrite_bytes: 0\n`;
  expect(parseWritten(io(40_000 + 900 * 8, 100 + 900))).toBe(parseWritten(io(40_000, 100)));
  expect(parseWritten(io(46_000, 101)) - parseWritten(io(40_000, 100))).toBe(5992);
  expect(parseWritten("")).toBeNull();
});

test("the output of macOS's ps and lsof gives the same facts", async () => {
  const rows = [
    "  412     1 Ss   Sat Jan  2 09:05:07 2027     -zsh",
    "90210   412 S+   Tue Jan 12 23:59:01 2027     claude --resume 00532ea0 A=1",
    "90211   412 Z+   Tue Jan 12 23:59:02 2027     <defunct>",
  ];
  const environment =
    " TERM=xterm CLAUDE_CONFIG_DIR=/Users/dev/Library/Application Support/仕事 KEY=secret HOME=/Users/dev";
  const runSync = (tool, args) => {
    if (tool === "ps" && args.at(-1) === "90211") return `${rows[2]}\n`;
    if (tool === "ps") return `${rows[0]}\n${rows[1]}${args.includes("-E") ? environment : ""}\n`;
    if (args.includes("cwd")) return "p90210\nfcwd\nn/Users/dev/my app\n";
    return "p90210\nfcwd\nn/Users/dev/my app\nf3\nn->0x5d1c\nf21\nn/Users/dev/.codex/thread-writer-locks/a.lock\n";
  };
  const platform = macos({ runSync, run: async (tool, args) => runSync(tool, args) });
  const table = platform.processTable(VARIABLES);
  expect(platform.statOf(412)).toMatchObject({ state: "S", parentPid: 1, stamp: "Sat Jan  2 09:05:07 2027" });
  expect([412, 90211].map(platform.commandLineOf)).toEqual(["-zsh", ""]);
  expect(await table.stamps([90211])).toEqual(new Map());
  expect(await table.inspect([412, 90210])).toMatchObject([
    { pid: 412, startedAt: Date.UTC(2027, 0, 2, 9, 5, 7), cwd: null, env: null },
    {
      pid: 90210,
      parentPid: 412,
      startedAt: Date.UTC(2027, 0, 12, 23, 59, 1),
      argv: ["claude", "--resume", "00532ea0", "A=1"],
      cwd: "/Users/dev/my app",
      env: { CLAUDE_CONFIG_DIR: "/Users/dev/Library/Application Support/仕事", HOME: "/Users/dev" },
    },
  ]);
  expect(await table.openFiles(90210)).toEqual(["/Users/dev/my app", "/Users/dev/.codex/thread-writer-locks/a.lock"]);
});
