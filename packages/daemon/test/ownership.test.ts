import { openDatabase } from "@shepherd/archive/store/open-database";
import { systemClock } from "@shepherd/base/clock";
import { checkProperty, testFolder } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { Inboxes } from "../src/delivery/inboxes.ts";
import { Owners } from "../src/delivery/owners.ts";
import { Store } from "../src/store/store.ts";
import { agentRecord } from "./records.ts";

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
  const panes = [0, 1, 2, 3].map((n) => ({ socketPath, terminalId: `t${n}`, paneId: `p${n}`, workspaceId: "w1" }));
  const store = new Store(database, 1);
  const { outcomes } = store;
  const connections = new Map();
  const model = new Map();
  let inboxes: Inboxes;
  let owners: Owners;
  let now = 0;
  let serial = 0;

  const recordOf = (n) => agentRecord({ id: String(n), ...panes[n] }, { socketPath });
  const restart = () => {
    inboxes = new Inboxes(store, systemClock);
    owners = new Owners(inboxes, GRACE_MS);
    connections.clear();
    for (const owner of model.values()) owner.awaySince = undefined;
  };
  const takeOver = (n) => {
    const pending = [...(model.get(n)?.pending ?? [])];
    for (const [other, owner] of model) {
      if (other === n || panes[other].workspaceId !== panes[n].workspaceId) continue;
      pending.push(...owner.pending.filter(({ from }) => from !== n));
      model.delete(other);
    }
    model.set(n, { ...model.get(n), pending });
  };
  const relocate = (n, change) => {
    const [inbox] = inboxes.heldBy({ kind: "owner", pane: panes[n] });
    panes[n] = { ...panes[n], ...change };
    store.agents.save(recordOf(n));
    if (connections.has(n)) connections.get(n).pane = panes[n];
    if (inbox) inboxes.move(inbox, panes[n]);
    if (model.has(n)) takeOver(n);
  };
  const actions = {
    restart,
    connect: (n) =>
      connections.has(n) || connections.set(n, owners.connect({ pid: n, sessionFile: null, pane: panes[n] })),
    disconnect: (n) => connections.has(n) && [owners.disconnect(connections.get(n)), connections.delete(n)],
    claim: (n) => [actions.connect(n), owners.claim(connections.get(n)), takeOver(n)],
    release: (n) => connections.has(n) && [owners.release(connections.get(n)), model.delete(n)],
    move: (n, workspaceId) => relocate(n, { workspaceId, paneId: `moved${serial++}` }),
    handoff: () => panes.map((_, n) => relocate(n, { terminalId: `handed${serial++}` })),
    wait: (ms) => {
      now += ms;
    },
    ack: (n) => {
      if (!connections.has(n)) return;
      if (!model.has(n)) return expect(() => owners.acknowledge(connections.get(n), [outcomes.ids.latest])).toThrow();
      owners.acknowledge(
        connections.get(n),
        model
          .get(n)
          .pending.splice(0, 2)
          .map(({ id }) => id),
      );
    },
    outcome: (from, kind) => {
      const note = { id: outcomes.ids.next(), outcome: kind, at: "", confirmed: true, text: null, ref: null };
      const outcome = { ...note, agent: recordOf(from).summary };
      outcomes.add(outcome, socketPath, now);
      inboxes.deliver(outcome, socketPath);
      for (const [n, owner] of model) {
        const wakes = n !== from && kind !== "interrupted" && panes[n].workspaceId === panes[from].workspaceId;
        if (wakes) owner.pending.push({ id: outcome.id, from });
      }
    },
  };

  restart();
  for (const n of panes.keys()) store.agents.save(recordOf(n));
  for (const inbox of inboxes.all) inboxes.remove(inbox);
  for (const [action, ...values] of steps) {
    actions[action](...values);
    owners.expire(now);
    for (const [n, owner] of model) {
      owner.awaySince = connections.has(n) ? undefined : (owner.awaySince ?? now);
      if (now - owner.awaySince >= GRACE_MS) model.delete(n);
    }
    for (const [n, pane] of panes.entries()) {
      const [inbox] = inboxes.heldBy({ kind: "owner", pane });
      const expected = model.get(n)?.pending.map(({ id }) => id);
      expect(inbox && inboxes.unread(inbox, 500).outcomes.map(({ id }) => id)).toEqual(expected?.sort((a, b) => a - b));
    }
  }
}

test("no outcome is lost, acknowledged unseen or delivered to a terminal that is not the owner", async () => {
  const database = openDatabase(testFolder(), "state", pino({ enabled: false }));
  onTestFinished(() => void database.$client.close());
  const steps = fc.array(step, { minLength: 20, maxLength: 60 });
  await checkProperty(
    fc.property(steps, (each) => run(database, each)),
    60,
  );
});
