import { existsSync, globSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stopMarkerOf } from "@shepherd/client/environment";
import { until, type World, writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { commandLineOf } from "@shepherd/system/processes";
import { expect, test } from "vitest";
import { shell } from "./support.ts";

const isAlive = (pid: number) => commandLineOf(pid) !== "";

async function daemonVariables(world: World) {
  const environ = readFileSync(`/proc/${await world.daemonPid()}/environ`, "utf8");
  return environ.split("\0").map((entry) => entry.split("=")[0]);
}

test("start, status, restart and stop", async () => {
  const world = await testWorld();
  expect(await world.json(["daemon", "status"])).toMatchObject({ state: "stopped", pid: null });
  expect(existsSync(world.shepherdHome)).toBe(false);

  const { pid } = await world.json(["daemon", "start"]);
  expect(statSync(world.shepherdHome).mode & 0o777).toBe(0o700);
  expect(await world.json(["daemon", "status"])).toMatchObject({ state: "running", pid });
  expect((await world.shepherd(["daemon", "start"])).stdout).toBe(`The daemon is already running (pid ${pid}).\n`);
  expect(await world.shepherd(["daemon", "run"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already running"),
  });

  const second = await world.json(["daemon", "restart"]);
  expect([isAlive(pid), isAlive(second.pid), existsSync(stopMarkerOf(world.shepherdHome))]).toEqual([
    false,
    true,
    false,
  ]);

  await world.json(["daemon", "stop"]);
  expect([isAlive(second.pid), existsSync(stopMarkerOf(world.shepherdHome))]).toEqual([false, true]);
  expect(await world.shepherd(["daemon", "stop"])).toMatchObject({ code: 0, stdout: "The daemon was not running.\n" });
});

test("racing starts end with one daemon, also over the socket of one that was killed", async () => {
  const world = await testWorld();
  for (let round = 0; round < 2; round++) {
    const starts = Array.from({ length: 4 }, () => world.json(["daemon", "start"]));
    const [listed, ...started] = await Promise.all([world.json(["agent", "list", "--all"]), ...starts]);
    const pid = await world.daemonPid();
    expect(listed).toEqual({ agents: [] });
    expect(started.map((status) => status.pid)).toEqual([pid, pid, pid, pid]);
    process.kill(pid, "SIGKILL");
    await until(() => !isAlive(pid));
  }
});

test("run stays in the foreground until it is stopped", async () => {
  const world = await testWorld();
  const run = world.spawn(["daemon", "run"]);
  expect(await until(() => world.daemonPid())).toBe(run.pid);
  await world.json(["daemon", "stop"]);
  expect((await run.finished).code).toBe(0);
});

test.runIf(process.platform === "linux")(
  "only an explicit start passes on agents' homes; none passes a pane or a key",
  async () => {
    const world = await testWorld();
    const from = world.herdr.addPane({});
    const env = { CODEX_HOME: world.folder("other-codex"), OPENAI_API_KEY: "dummy", CODEX_THREAD_ID: "" };
    const inherited = async () => (await daemonVariables(world)).filter((name) => /HERDR|CODEX|KEY/.test(name));
    await world.json(["agent", "list", "--all"], { from, env });
    expect(await inherited()).toEqual([]);
    await world.json(["daemon", "restart"], { from, env });
    expect(await inherited()).toEqual(["CODEX_HOME"]);
    await world.json(["daemon", "stop"]);
    await world.json(["daemon", "start", "--on-demand"], { from, env });
    expect(await inherited()).toEqual([]);
  },
);

test("stop leaves alone another program that has taken the recorded pid", async () => {
  const world = await testWorld();
  const bystander = shell(world, "exec sleep 600");
  writeFileSync(join(world.folder(".shepherd"), "daemon.pid"), `${bystander.pid}\n`);
  expect((await world.shepherd(["daemon", "stop"])).stdout).toBe("The daemon was not running.\n");
  expect(isAlive(bystander.pid)).toBe(true);
});

test("a hung daemon is reported, and stop ends it", async () => {
  const [world, doomed] = await Promise.all([testWorld(), testWorld()]);
  const [{ pid }, other] = await Promise.all([world, doomed].map((each) => each.json(["daemon", "start"])));
  process.kill(pid, "SIGSTOP");
  process.kill(other.pid, "SIGSTOP");
  world.defer(() => process.kill(pid, "SIGCONT"));
  const [listed, status] = await Promise.all([
    world.shepherd(["agent", "list", "--all"]),
    world.shepherd(["daemon", "status", "--json"]),
    doomed.json(["daemon", "stop"]),
  ]);
  expect(listed.code).toBe(1);
  expect(listed.stderr).toContain("shepherd daemon restart");
  expect(JSON.parse(status.stdout)).toMatchObject({ state: "unresponsive", pid });
  expect([isAlive(other.pid), existsSync(stopMarkerOf(doomed.shepherdHome))]).toEqual([false, true]);
});

test("a daemon from an older release is replaced once, and an older client leaves a newer daemon alone", async () => {
  const world = await testWorld();
  const older = join(world.home, "older/dist");
  const root = join(world.cli, "../..");
  await shell(world, `mkdir older && cp -R '${root}/dist' '${root}/drizzle' older`).finished;
  for (const file of globSync(`${older}/*.cjs`)) {
    writeFileSync(file, readFileSync(file, "utf8").replace(/"\d+\.\d+\.\d+\+\d{13}"/g, '"0.0.1+1"'));
  }
  const oldStatus = JSON.parse((await shell(world, `node ${older}/cli.cjs daemon start --json`).finished).stdout);
  expect(oldStatus.version).toBe("0.0.1");

  const oldWatch = shell(world, `exec node ${older}/cli.cjs watch --all --json`);
  await oldWatch.record(({ type }) => type === "ready");

  await Promise.all([1, 2, 3].map(() => world.json(["agent", "list", "--all"])));
  const pid = await world.daemonPid();
  expect(isAlive(oldStatus.pid)).toBe(false);
  expect((await shell(world, `node ${older}/cli.cjs agent list --all`).finished).code).toBe(0);
  expect(await world.daemonPid()).toBe(pid);

  // Only the older client is there to start the next daemon, and it starts the newer install's.
  process.kill(pid, "SIGKILL");
  await until(() => !isAlive(pid));
  const next = await until(async () => {
    const status = await world.json(["daemon", "status"]);
    return status.pid && status;
  });
  expect(next.version).not.toBe("0.0.1");
});

test("a restart that cannot succeed leaves the working daemon running", async () => {
  const world = await testWorld();
  const { pid } = await world.json(["daemon", "start"]);
  writeText(join(world.shepherdHome, "config.json"), '{"retentionDay": 5}');
  const { code, stderr } = await world.shepherd(["daemon", "restart"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("retentionDay")]);
  expect([await world.daemonPid(), existsSync(stopMarkerOf(world.shepherdHome))]).toEqual([pid, false]);
});

test("a socket that was removed is made again, and open streams carry on", async () => {
  const world = await testWorld();
  const watch = world.spawn(["watch", "--all", "--json"]);
  await watch.record(({ type }) => type === "ready");
  const pid = await world.daemonPid();
  rmSync(world.socketPath);
  expect(await world.json(["agent", "list", "--all"])).toEqual({ agents: [] });
  expect(await world.daemonPid()).toBe(pid);
  world.addAgent({ kind: "pi", name: "late" });
  await watch.record(({ agent }) => agent?.name === "late");
});

// biome-ignore lint/suspicious/noTemplateCurlyInString: a shell's spelling
test.each(["~/x", "$HOME/x", "${HOME}/x", " ~/x/"])("a home given as %j is in the user's folder", async (typed) => {
  const world = await testWorld();
  const status = await world.json(["daemon", "status"], { env: { SHEPHERD_HOME: typed } });
  expect(status.home).toBe(join(world.home, "x"));
});

test.each(["$XDG_STATE_HOME/x", "~ann/x", '"/tmp/x"'])("a home given as %j is refused", async (typed) => {
  const world = await testWorld();
  const { code, stdout } = await world.shepherd(["agent", "list", "--all", "--json"], {
    env: { SHEPHERD_HOME: typed },
  });
  expect([code, JSON.parse(stdout).error.code]).toEqual([1, "invalid_home"]);
});

test("a home that cannot be made gets one clear message", async () => {
  const world = await testWorld();
  writeFileSync(join(world.home, "file"), "");
  const env = { SHEPHERD_HOME: join(world.home, "file/home") };
  const { code, stderr } = await world.shepherd(["agent", "list", "--all"], { env });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^shepherd: .*file\/home.*SHEPHERD_HOME.*\n$/);
});

test("a relative home, and one too long for a socket, both work", async () => {
  const world = await testWorld();
  const env = { SHEPHERD_HOME: `state/${"長".repeat(50)}` };
  world.defer(() => world.shepherd(["daemon", "stop"], { env }));
  expect(await world.json(["agent", "list", "--all"], { env })).toEqual({ agents: [] });
  expect((await world.json(["daemon", "status"], { env })).home).toBe(join(world.home, env.SHEPHERD_HOME));
});

test("a quick command warns of no deprecation", async () => {
  const world = await testWorld();
  world.addAgent({ kind: "pi", name: "solo" });
  const env = { NODE_OPTIONS: "--pending-deprecation" };
  const finished = await world.shepherd(["agent", "list", "--all"], { env });
  expect(finished).toEqual({ code: 0, stderr: "", stdout: expect.stringContaining("solo") });
});

test("a daemon whose home is deleted ends, and leaves its successor alone", async () => {
  const world = await testWorld();
  const { pid } = await world.json(["daemon", "start"]);
  renameSync(world.shepherdHome, join(world.home, "removed"));
  const successor = await world.json(["daemon", "start"]);
  await until(() => !isAlive(pid));
  expect(await world.daemonPid()).toBe(successor.pid);
});
