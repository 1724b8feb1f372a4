import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { clashesAmong, withoutCopies } from "../src/agents/activity/edits.ts";

const MINUTE = 60_000;

/** Calls are numbered from 0 by each agent, as some providers do, and no two are made in the same millisecond. */
const EDITS = fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(120)), { maxLength: 12 }).map((list) =>
  list.map(([agentId, minute], index) => ({
    ...{ agentId, path: "/x", at: minute * MINUTE + index, added: 1, removed: 0, inherited: 0 },
    callId: `call_${list.slice(0, index).filter(([other]) => other === agentId).length}`,
  })),
);

/** Each way in which a fork copies an edit: unmarked, with a new id, or with a new time. */
const COPIES = [
  (edit) => ({ ...edit, agentId: "fork" }),
  (edit) => ({ ...edit, agentId: "fork", inherited: 1, callId: `new_${edit.at}` }),
  (edit) => ({ ...edit, agentId: "fork", inherited: 1, at: 121 * MINUTE }),
];

test("copies add no edit and no conflict, and two agents conflict exactly when their edits are within 30 minutes", async () => {
  const property = fc.property(EDITS, fc.constantFrom(...COPIES), (edits, copy) => {
    const all = [...edits, ...edits.map(copy)];
    expect(withoutCopies(all)).toEqual(edits);
    const expected = edits.flatMap((one) =>
      edits
        .filter(({ agentId, at }) => agentId > one.agentId && Math.abs(at - one.at) <= 30 * MINUTE)
        .map((other) => `${one.path} ${one.agentId},${other.agentId}`),
    );
    expect(new Set(clashesAmong(all).map(({ path, agentIds }) => `${path} ${agentIds}`))).toEqual(new Set(expected));
  });
  await checkProperty(property);
});
