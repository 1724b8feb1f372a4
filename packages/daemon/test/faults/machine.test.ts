import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { shiftedClock } from "./shifted-clock.ts";
import { Workload } from "./workload.ts";

/** Runs a command after `setup`, in user and mount namespaces of its own: the fault touches nothing else. */
const after = (setup) => ["unshare", "--map-root-user", "--mount", "sh", "-c", `${setup} && exec "$@"`, "sh"];

function isPossible(setup) {
  const [command, ...args] = after(setup);
  return spawnSync(command, [...args, "true"]).status === 0;
}

const NO_WATCHES = "echo 0 > /proc/sys/user/max_inotify_watches";
const NO_INSTANCES = "echo 0 > /proc/sys/user/max_inotify_instances";

/** A workload whose home is a disk of its own, which `fill` fills until the daemon has failed to write. */
async function onSmallDisk() {
  // The cache of compiled code is on that disk too.
  const work = await Workload.create({ env: { SHEPHERD_CACHE_HOME: "" } });
  const home = work.world.shepherdHome;
  mkdirSync(home);
  const { nodeFlags, shift } = shiftedClock(work.world);
  work.daemon = work.spawnDaemon(after('mount -t tmpfs -o size=16m tmpfs "$SHEPHERD_HOME"'), nodeFlags);
  const inside = `/proc/${work.daemon.pid}/root${home}`;
  work.socketPath = join(inside, "daemon.sock");
  await work.ready();
  const fill = async () => {
    const filler = join(inside, "filler");
    expect(() => writeFileSync(filler, Buffer.alloc(16 * 2 ** 20))).toThrow("ENOSPC");
    const error = await until(() => work.steps(10).then(async () => (await work.ask("daemon/status")).storageError));
    return { filler, error };
  };
  return { work, fill, shift };
}

describe.runIf(isPossible("mount -t tmpfs tmpfs /tmp"))("the home's disk", () => {
  test("when full, gives a clear error, and everything is caught up with once there is room", async () => {
    const { work, fill } = await onSmallDisk();
    await work.steps(20);

    const { filler, error } = await fill();
    expect(error).toMatch(/Cannot write to .*full.*Free some space/);
    await work.steps(40);
    // An answer from before the disk filled must not pass for the latest.
    const agent = work.world.agents[0];
    await work.finishTurns();
    const reading = await work.ask("agent/get", { target: agent.kind, scope: { all: true } });
    expect(reading.agent.history.error).toBe(error);

    rmSync(filler);
    await work.expectNothingLostOrDoubled();
    expect((await work.ask("daemon/status")).storageError).toBeNull();
    await until(
      async () => (await work.ask("search", { query: agent.written.at(-1).text, scope: { all: true } })).hits[0],
    );
  });

  test("when full, does not lose the turn of an agent that answers and closes, and an inbox can still be read", async () => {
    const { work, fill, shift } = await onSmallDisk();
    const listed = async () => (await work.ask("agent/list", { scope: { all: true } })).agents;
    const find = async () => (await listed()).find(({ name }) => name === "brief");
    const agent = work.world.addAgent({ kind: "claude", name: "brief" });
    const { id } = await until(find);
    const readInbox = () => work.ask("inbox", { as: "reader", scope: { all: true } });
    await readInbox();
    const { filler } = await fill();

    agent.turn("Plant it", "Planted the fig").pane.close();
    await until(async () => !(await find()));
    await work.steps(40);
    // A read that comes this long after the last would be written down as a use.
    shift(120_000);
    expect(await readInbox()).toHaveProperty("unread");
    rmSync(filler);

    const hers = () => [...work.delivered.values()].filter((outcome) => outcome.agent.id === id);
    await until(async () => (await work.ask("agent/get", { target: id })).agent.endedAt);
    await work.collect();
    expect(hers()).toMatchObject([{ outcome: "completed", text: "Planted the fig", confirmed: true }]);
    await work.expectMessages(agent, id);
  });

  test("when read-only, gives a clear error, and everything is caught up with afterwards", async () => {
    const work = await Workload.start();
    await work.daemon.stop();
    await work.steps(30);
    const readOnly = 'mount --bind "$SHEPHERD_HOME" "$SHEPHERD_HOME" && mount -o remount,bind,ro "$SHEPHERD_HOME"';
    const { code, stderr } = await work.spawnDaemon(after(readOnly)).finished;
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Cannot write to .*Make it a writable folder.*\n$/);
    await work.startDaemon();
    await work.expectNothingLostOrDoubled();
  });
});

test.runIf(isPossible(NO_WATCHES)).each([NO_WATCHES, NO_INSTANCES])(
  "the sweep keeps it right after `%s`",
  async (setup) => {
    const work = await Workload.create();
    await work.startDaemon(after(setup));
    // No status changes, and a list does not catch up, so only the sweep can find these.
    for (const agent of work.world.agents) agent.title(`Swept ${agent.kind}`);
    await until(async () => {
      const { agents } = await work.ask("agent/list", { scope: { all: true } });
      return agents.every(({ name, history }) => history.title === `Swept ${name}`);
    });
    await work.steps(40);
    await work.expectNothingLostOrDoubled();
    expect((await work.world.shepherd(["doctor"])).stdout).toContain("Logs cannot be watched");
  },
);
