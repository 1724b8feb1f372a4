// Each script runs in a Node of its own, which on Linux has stand-ins for macOS.
import { appendFileSync, closeSync, mkdirSync, openSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Child, until, writeText } from "../../simulator/src/index.ts";
import { IS_MACOS, Macos } from "../../simulator/src/macos/index.ts";
import { testFolder } from "../../simulator/src/testing.ts";

const SOURCE = join(import.meta.dirname, "../src");

function onMacos() {
  const folder = testFolder();
  const macos = new Macos(folder);
  const start = (program, args, options) => {
    const child = new Child(program, args, { cwd: folder, env: {}, ...options });
    onTestFinished(() => child.stop());
    return child;
  };
  const run = (module, body) => {
    const script = `const system = await import(${JSON.stringify(join(SOURCE, module))});
      const say = (value) => console.log(JSON.stringify(value)); ${body}`;
    return start(process.execPath, ["--input-type=module", "-e", script], { env: macos.env });
  };
  return { folder, macos, start, run };
}

test("ps and lsof give a process's facts, whatever its paths are made of", async () => {
  const { folder, start, run } = onMacos();
  const cwd = join(folder, "仕事 a\\b 🐑");
  const node = join(folder, "Application Support/fnm/node");
  const script = join(folder, "Application Support/fnm/agent.js");
  mkdirSync(cwd);
  writeText(
    script,
    `require("fs").openSync(__filename);
    if (process.argv[2] === "hide") process.title = "pi";
    console.log();
    process.stdin.resume();`,
  );
  symlinkSync(process.execPath, node);
  const env = { HOME: "/Users/dev", CODEX_HOME: "/Users/dev/my accounts/仕事", KEY: "secret" };
  const before = Date.now();
  const [plain, retitled] = ["a/b", "hide"].map((word) => start(node, [script, word], { cwd, env }));
  await until(() => plain.lines.length > 0 && retitled.lines.length > 0);

  const asking = run(
    "processes/index.ts",
    `const table = system.processTable(["HOME", "CODEX_HOME"]);
    say({
      facts: await table.inspect([${plain.pid}, 5000000, ${retitled.pid}]),
      files: await table.openFiles(${plain.pid}),
      inside: system.processesWorkingIn(${JSON.stringify(cwd)}),
    });`,
  );
  const { facts, files, inside } = await asking.record(Boolean);
  const factsOf = ({ pid }) => facts.find((each) => each.pid === pid);
  expect(factsOf(plain)).toMatchObject({ parentPid: process.pid, cwd, argv: [node, script, "a/b"] });
  expect(factsOf(plain).env).toEqual({ HOME: env.HOME, CODEX_HOME: env.CODEX_HOME });
  expect(factsOf(retitled)).toMatchObject({ argv: ["pi"], env: null });
  expect(factsOf(plain).startedAt % 1000).toBe(0);
  expect(factsOf(plain).startedAt + factsOf(plain).startSlackMs).toBeGreaterThan(before - 100);
  expect(files).toContain(script);
  expect(inside.toSorted()).toEqual([plain.pid, retitled.pid].toSorted());
});

test.skipIf(IS_MACOS)("where ps cannot run, a live holder keeps its lock and a dead one loses it", async () => {
  const { folder, macos, run } = onMacos();
  const taking = `say({ isTaken: Boolean(system.tryLock(${JSON.stringify(join(folder, "lock"))})) }); process.stdin.resume();`;
  const holder = run("lock.ts", taking);
  expect(await holder.record(Boolean)).toEqual({ isTaken: true });
  macos.enterSandbox();
  expect(await run("lock.ts", taking).record(Boolean)).toEqual({ isTaken: false });
  await holder.stop();
  expect(await run("lock.ts", taking).record(Boolean)).toEqual({ isTaken: true });
});

test("appends to a log that is held open are reported, also after another file has taken its name", async () => {
  const { folder, run } = onMacos();
  const path = join(folder, "log.jsonl");
  const held = [openSync(path, "a")];
  onTestFinished(() => held.map((descriptor) => closeSync(descriptor)));
  const watching = run(
    "file-watcher.ts",
    `const { readFileSync } = await import("node:fs"); const path = ${JSON.stringify(path)};
    new system.FileWatcher(console.error).add(path, () => say({ text: readFileSync(path, "utf8") }));
    process.stdin.resume();`,
  );
  /** Each burst of events is repeated once, so the appends are spaced to need events of their own. */
  const appendAll = async (start) => {
    let text = start;
    for (const letter of "abc") {
      await watching.record((record) => record.text === text);
      await new Promise((resolve) => setTimeout(resolve, 80));
      appendFileSync(held.at(-1), letter);
      text += letter;
    }
    return (await watching.record((record) => record.text === text)).text;
  };
  expect(await appendAll("")).toBe("abc");
  writeFileSync(`${path}.new`, "new ");
  held.push(openSync(`${path}.new`, "a"));
  renameSync(`${path}.new`, path);
  expect(await appendAll("new ")).toBe("new abc");
});

test.skipIf(IS_MACOS)("one run of lsof serves every process that was asked about before", async () => {
  const { macos, start, run } = onMacos();
  const pids = [1, 2, 3].map(() => start("/bin/cat", []).pid);
  const asking = run(
    "processes/index.ts",
    `const table = system.processTable([]);
    for (const pid of [${pids}]) await table.openFiles(pid);
    await new Promise((resolve) => setTimeout(resolve, 5));
    const [now, lists] = [Date.now(), []];
    for (const pid of [${pids}]) lists.push(await table.openFiles(pid, now));
    say(lists.map((files) => files.length > 0));`,
  );
  expect(await asking.record(Boolean)).toEqual([true, true, true]);
  expect(macos.runs).toHaveLength(pids.length + 1);
});
