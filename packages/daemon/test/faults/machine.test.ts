import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { Workload } from "./workload.ts";

/** Runs a command after `setup`, in user and mount namespaces of its own: the fault touches nothing else. */
const after = (setup) => ["unshare", "--map-root-user", "--mount", "sh", "-c", `${setup} && exec "$@"`, "sh"];

function isPossible(setup) {
  const [command, ...args] = after(setup);
  return spawnSync(command, [...args, "true"]).status === 0;
}

const NO_WATCHES = "echo 0 > /proc/sys/user/max_inotify_watches";
const NO_INSTANCES = "echo 0 > /proc/sys/user/max_inotify_instances";

describe.runIf(isPossible("mount -t tmpfs tmpfs /tmp"))("the home's disk", () => {
  test("when full, gives a clear error, and everything is caught up with once there is room", async () => {
    const work = await Workload.create();
    const home = work.world.shepherdHome;
    mkdirSync(home);
    work.daemon = work.spawnDaemon(after('mount -t tmpfs -o size=16m tmpfs "$SHEPHERD_HOME"'));
    const inside = `/proc/${work.daemon.pid}/root${home}`;
    work.socketPath = join(inside, "daemon.sock");
    await work.ready();
    await work.steps(20);

    const filler = join(inside, "filler");
    expect(() => writeFileSync(filler, Buffer.alloc(16 * 2 ** 20))).toThrow("ENOSPC");
    const error = await until(() => work.steps(10).then(async () => (await work.ask("daemon/status")).storageError));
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
  },
);
