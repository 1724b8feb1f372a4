import { rmSync } from "node:fs";
import { openDatabase } from "@shepherd/archive/store/open-database";
import { scratchDirectory } from "@shepherd/simulator";
import * as fc from "fast-check";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { Changes } from "../src/changes.ts";
import { Inboxes } from "../src/delivery/inboxes.ts";
import { Owners } from "../src/delivery/owners.ts";
import { InboxStore } from "../src/store/inbox-store.ts";
import { OutcomeStore } from "../src/store/outcome-store.ts";

const GRACE_MS = 30;
const socketPath = "/herdr/herdr.sock";
const terminal = fc.nat(2);
const workspace = fc.constantFrom("w1", "w2");
const step = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("outcome"), fc.nat(3), fc.constantFrom("completed", "interrupted")) },
  { weight: 2, arbitrary: fc.tuple(fc.constantFrom("connect", "claim", "ack"), terminal) },
  fc.tuple(fc.constantFrom("disconnect", "release"), terminal),
  fc.tuple(fc.constant("move"), terminal, workspace),
  fc.tuple(fc.constantFrom("handoff", "restart")),
  fc.tuple(fc.constant("wait"), fc.nat(GRACE_MS + 5)),
);

/** The real inboxes over real SQLite, beside a model that keeps each owner's outcomes in a plain list. */
function run(database, steps) {
  const seats = [0, 1, 2, 3].map((n) => ({ socketPath, terminalId: `t${n}`, paneId: `p${n}`, workspaceId: "w1" }));
  const outcomes = new OutcomeStore(database);
  const connections = new Map();
  const model = new Map();
  let inboxes: Inboxes;
  let owners: Owners;
  let now = 0;
  let serial = 0;

  const restart = () => {
    inboxes = new Inboxes(new InboxStore(database), outcomes, new Changes(), (id) => seats[id]);
    owners = new Owners(inboxes, GRACE_MS);
    connections.clear();
    for (const owner of model.values()) owner.awaySince = undefined;
  };
  const takeOver = (n) => {
    const pending = [...(model.get(n)?.pending ?? [])];
    for (const [other, owner] of model) {
      if (other === n || seats[other].workspaceId !== seats[n].workspaceId) continue;
      pending.push(...owner.pending.filter(({ from }) => from !== n));
      model.delete(other);
    }
    model.set(n, { ...model.get(n), pending });
  };
  const reseat = (n, change) => {
    const [inbox] = inboxes.heldBy({ kind: "owner", seat: seats[n] });
    seats[n] = { ...seats[n], ...change };
    if (connections.has(n)) connections.get(n).seat = seats[n];
    if (inbox) inboxes.reseat(inbox, seats[n]);
    if (model.has(n)) takeOver(n);
  };
  const actions = {
    restart,
    connect: (n) =>
      connections.has(n) || connections.set(n, owners.connect({ pid: n, sessionFile: null, seat: seats[n] })),
    disconnect: (n) => connections.has(n) && [owners.disconnect(connections.get(n)), connections.delete(n)],
    claim: (n) => [actions.connect(n), owners.claim(connections.get(n)), takeOver(n)],
    release: (n) => connections.has(n) && [owners.release(connections.get(n)), model.delete(n)],
    move: (n, workspaceId) => reseat(n, { workspaceId, paneId: `moved${serial++}` }),
    handoff: () => seats.map((_, n) => reseat(n, { terminalId: `handed${serial++}` })),
    wait: (ms) => {
      now += ms;
    },
    ack: (n) => {
      if (!connections.has(n)) return;
      if (!model.has(n)) return expect(() => owners.acknowledge(connections.get(n), [outcomes.latestId()])).toThrow();
      owners.acknowledge(
        connections.get(n),
        model
          .get(n)
          .pending.splice(0, 2)
          .map(({ id }) => id),
      );
    },
    outcome: (from, kind) => {
      const agent = { id: String(from), herdrSessionName: "default", ...seats[from] };
      const outcome = { id: outcomes.latestId() + 1, outcome: kind, agent };
      outcomes.add(outcome, socketPath);
      inboxes.deliver(outcome, socketPath);
      for (const [n, owner] of model) {
        const wakes = n !== from && kind !== "interrupted" && seats[n].workspaceId === seats[from].workspaceId;
        if (wakes) owner.pending.push({ id: outcome.id, from });
      }
    },
  };

  restart();
  for (const inbox of inboxes.all) inboxes.remove(inbox);
  for (const [action, ...values] of steps) {
    actions[action](...values);
    owners.lapse(now);
    for (const [n, owner] of model) {
      owner.awaySince = connections.has(n) ? undefined : (owner.awaySince ?? now);
      if (now - owner.awaySince >= GRACE_MS) model.delete(n);
    }
    for (const [n, seat] of seats.entries()) {
      const [inbox] = inboxes.heldBy({ kind: "owner", seat });
      const expected = model.get(n)?.pending.map(({ id }) => id);
      expect(inbox && inboxes.unread(inbox, 500).outcomes.map(({ id }) => id)).toEqual(expected?.sort());
    }
  }
}

test("no outcome is lost, acknowledged unseen or delivered to a terminal that is not the owner", async () => {
  const home = scratchDirectory();
  const database = openDatabase(home, "state", pino({ enabled: false }));
  onTestFinished(() => {
    database.$client.close();
    rmSync(home, { recursive: true });
  });
  const steps = fc.array(step, { minLength: 20, maxLength: 60 });
  await fc.assert(
    fc.property(steps, (each) => run(database, each)),
    { seed: 4, numRuns: 150 },
  );
});
