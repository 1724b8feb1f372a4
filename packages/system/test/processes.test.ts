import { spawn } from "node:child_process";
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { ancestorsOf, commandLineOf, isAlive, isZombie, processRef, processTable } from "../src/processes/index.ts";
import { parseStat, parseWritten } from "../src/processes/linux.ts";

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
