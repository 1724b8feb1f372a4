import { join } from "node:path";
import { until } from "@shepherd/simulator";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { daemonWorld } from "./daemon-world.ts";

/** Changes `state.db` while the daemon is stopped. */
async function withState(world, change) {
  await world.json(["daemon", "stop"]);
  const state = new Sqlite(join(world.shepherdHome, "state.db"));
  const result = change(state);
  state.close();
  await world.json(["daemon", "start"]);
  return result;
}

function addNamed(state, name, usedAt) {
  const inbox = { id: name, holder: { kind: "name", name }, scope: {}, usedAt };
  state.prepare("insert into inboxes values (?, ?)").run(name, JSON.stringify(inbox));
}

test("removing a named inbox shows what it had not acknowledged", async () => {
  const daemon = await daemonWorld();
  const { world } = daemon;
  (await daemon.add({ kind: "pi" })).turn("Go", "Gone.");
  await until(async () => (await daemon.outcomes()).length === 1);
  const remove = ["inbox", "--as", "test", "--remove"];
  expect(await world.json(remove)).toMatchObject({ outcomes: [{ text: "Gone." }], unread: 1 });
  expect(await world.shepherd(remove)).toMatchObject({ code: 1, stderr: expect.stringContaining("No inbox") });
});

test("a named inbox expires once nobody has used it for the retention period", async () => {
  const { world } = await daemonWorld();
  const day = 86_400_000;
  await withState(world, (state) => {
    addNamed(state, "forgotten", Date.now() - 31 * day);
    addNamed(state, "read", Date.now() - 29 * day);
  });
  await world.json(["inbox", "--as", "read"]);
  const left = await withState(world, (state) => state.prepare("select inbox from inboxes").pluck().all());
  expect(left.map((json) => JSON.parse(json))).toMatchObject([{ id: "read" }]);
  expect(JSON.parse(left[0]).usedAt).toBeGreaterThan(Date.now() - day);
});

test("the inbox of a closed pane does not make the daemon ask Herdr for that pane at every use of another", async () => {
  const daemon = await daemonWorld();
  const { herdr } = daemon.world;
  const callerIn = ({ id }) => ({ scope: { caller: { socketPath: herdr.socketPath, paneId: id } } });
  const { pane } = await daemon.add({ kind: "pi" });
  const other = await daemon.add({ kind: "pi" });
  const closed = pane.id;
  const lookUps = () =>
    herdr.requests.filter(({ method, params }) => method === "pane.get" && params.pane_id === closed);
  await daemon.ask("inbox", callerIn(pane));
  await daemon.close(pane);
  await until(() => lookUps().length > 0);
  for (const status of ["working", "idle", "working", "idle"]) {
    await daemon.ask("inbox", { ...callerIn(other.pane), ack: 0 });
    await daemon.show(other.pane, status);
  }
  expect(lookUps()).toHaveLength(1);
});

test("too many named inboxes refuse a new name, and never a pane", async () => {
  const { world } = await daemonWorld();
  await withState(world, (state) => {
    for (let n = 0; n < 1000; n++) addNamed(state, `job-${n}`, Date.now() - 1000 + n);
  });
  const refused = await world.shepherd(["inbox", "--as", "another", "--all"]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/job-0.*--remove/s) });
  expect(await world.json(["inbox"], { from: world.herdr.addPane({}) })).toEqual({ outcomes: [], unread: 0 });
});
