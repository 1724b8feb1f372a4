// Speed is shown by the benchmark. These guard it by counting work, which no load on the machine can change.
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { BUILT_CLI, fill, KINDS, until, writeText } from "../src/index.ts";
import { testFolder, testWorld } from "../src/testing.ts";

const LOG_BYTES = 6e6;
const workOf = async (world) => (await world.json(["daemon", "status"])).work;
const read = async (world) => (await world.json(["agent", "read", "big", "--all"])).agent;

/** All that the daemon has read by any means, which its own count could miss. Zero where the system does not say. */
async function systemBytesRead(world) {
  if (process.platform !== "linux") return 0;
  return Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${await world.daemonPid()}/io`, "utf8"))[1]);
}

describe.each(KINDS)("%s", (kind) => {
  test("a log is read once, then only its new bytes, and not again after a restart", async () => {
    const world = await testWorld();
    const agent = world.addAgent({ kind, name: "big", history: (agent) => fill(agent, { bytes: LOG_BYTES }) });
    expect((await read(world)).history.messageCount).toBe(agent.written.length);
    const first = (await workOf(world)).bytesRead;
    expect(first).toBeGreaterThan(LOG_BYTES / 10);
    expect(first).toBeLessThan(statSync(agent.logPath).size * 1.1);

    agent.turn("More?", "No more.");
    expect((await read(world)).messages.at(-1).text).toBe("No more.");
    expect((await workOf(world)).bytesRead - first).toBeLessThan(20_000);

    await world.json(["daemon", "restart"]);
    expect((await read(world)).history.messageCount).toBe(agent.written.length);
    expect((await workOf(world)).bytesRead).toBe(0);
  });
});

test("old logs beside a live one are never read", async () => {
  const world = await testWorld();
  const history = (agent) => {
    for (let count = 0; count < 10; count++) {
      fill(agent, { bytes: LOG_BYTES });
      agent.newSession();
    }
    agent.turn("Hello", "Hello.");
  };
  world.addAgent({ kind: "claude", name: "big", history });
  expect((await read(world)).messages).toHaveLength(2);
  expect((await workOf(world)).bytesRead).toBeLessThan(20_000);
  expect(await systemBytesRead(world)).toBeLessThan(2 * LOG_BYTES);
});

test("once agents are known, neither commands nor polling ask Herdr about each of them", async () => {
  const world = await testWorld();
  const agents = Array.from({ length: 40 }, (_, index) =>
    world.addAgent({ kind: KINDS[index % KINDS.length] }).turn("Hi", "Hi."),
  );
  const list = async () => (await world.json(["agent", "list", "--all"])).agents;
  await until(async () => (await list()).filter(({ history }) => history.messageCount === 2).length === agents.length);

  const seen = world.herdr.requests.length;
  const since = (method) => world.herdr.requests.slice(seen).filter((request) => request.method === method).length;
  for (let count = 0; count < 3; count++) await list();
  await until(() => since("agent.list") >= 2);
  expect(world.herdr.requests.length - seen - since("agent.list")).toBeLessThan(agents.length);
  expect((await workOf(world)).watchedFiles).toBeLessThanOrEqual(agents.length);
});

test("the quick commands are small, load no costly module and are compiled once", async () => {
  const bundle = readFileSync(join(dirname(BUILT_CLI), "quick.cjs"), "utf8");
  expect(statSync(BUILT_CLI).size + bundle.length).toBeLessThan(48_000);
  expect(bundle).not.toContain("Intl.");
  expect(statSync(join(dirname(BUILT_CLI), "daemon-main.cjs")).size).toBeLessThan(1_300_000);

  const world = await testWorld({ env: { SHEPHERD_CACHE_HOME: "" } });
  world.addAgent({ kind: "pi", name: "big" }).turn("Hi", "Hi.");
  await read(world);
  // The first run in a home fills the code cache.
  await read(world);
  const probe = join(world.home, "probe.cjs");
  // What Node has loaded by itself differs from build to build.
  writeText(
    probe,
    `const own = process.moduleLoadList.length;
    process.on("exit", () => require("node:fs").writeSync(2, process.moduleLoadList.slice(own).join("\\n")));`,
  );
  for (const command of ["agent list", "agent get big", "agent read big", "search Hi", "inbox --as guard"]) {
    const { code, stderr } = await world.shepherd([...command.split(" "), "--all"], {
      env: { NODE_OPTIONS: `--require ${probe}` },
    });
    expect(code).toBe(0);
    expect(stderr).toMatch(/NativeModule net$/m);
    expect(stderr).not.toMatch(
      /NativeModule (http|crypto|child_process|os|v8|zlib|internal\/modules\/esm\/module_job)$/m,
    );
  }

  const cache = join(world.shepherdHome, "cache");
  const entries = () => readdirSync(cache).map((name) => join(cache, name));
  const entry = entries().find((path) => path.includes("quick.cjs"));
  const { ino, size } = statSync(entry);
  // With every function compiled, it is four times the size of the bundle. With the top level alone, it is smaller.
  expect(size).toBeGreaterThan(2 * statSync(join(world.cli, "../quick.cjs")).size);
  await read(world);
  expect(statSync(entry).ino).toBe(ino);

  // What V8 refuses is replaced, and that is also when the entries of earlier releases go.
  truncateSync(entry, size >> 1);
  writeText(join(cache, "old"), "");
  utimesSync(join(cache, "old"), 0, 0);
  for (let count = 0; count < 2; count++) expect((await read(world)).messages).toHaveLength(2);
  expect(statSync(entry).size).toBeGreaterThan(size >> 1);
  expect(entries()).not.toContain(join(cache, "old"));

  rmSync(cache, { recursive: true });
  writeText(cache, "not a folder");
  expect((await read(world)).messages).toHaveLength(2);
});

test("the daemon's start is compiled once, and kept only where nobody else can write", async () => {
  const parent = testFolder();
  const world = await testWorld({ env: { SHEPHERD_CACHE_HOME: parent } });
  const cache = join(parent, "cache");
  const restart = async () => {
    await world.json(["daemon", "restart"]);
    const entries = readdirSync(cache).filter((name) => name.startsWith("daemon-main.cjs"));
    return entries.map((name) => statSync(join(cache, name)).ino);
  };
  const first = await restart();
  expect(first).toHaveLength(1);
  // An entry that V8 refused would have been replaced.
  expect(await restart()).toEqual(first);

  rmSync(cache, { recursive: true });
  chmodSync(parent, 0o777);
  await world.json(["daemon", "restart"]);
  expect(readdirSync(parent)).toEqual([]);
});
