import { oldestOf } from "@shepherd/client/hosts/inbox";
import { formatPlaces, placesOf } from "@shepherd/client/hosts/names";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";

const MACHINES = [null, "a", "b"];

test("reading and acknowledging gives every outcome once and in its machine's order, whatever the clocks do", async () => {
  const times = fc.array(fc.nat(5), { maxLength: 6 });
  await checkProperty(
    fc.property(fc.tuple(times, times, times), fc.integer({ min: 1, max: 4 }), (clocks, limit) => {
      // The machines use the same ids, and a clock may also run backwards.
      const all = MACHINES.map((host, index) =>
        clocks[index].map((time, id) => ({ host, id: id + 1, at: new Date(time).toISOString() })),
      );
      let unread = all;
      const read = [];
      while (unread.flat().length > 0) {
        const answers = MACHINES.map((machine, index) => ({
          machine,
          reply: { outcomes: unread[index].slice(0, limit) },
        }));
        const { outcomes, shown } = oldestOf(answers, limit);
        expect(outcomes).toHaveLength(Math.min(limit, unread.flat().length));
        read.push(...outcomes);
        const acks = placesOf(formatPlaces(shown), MACHINES);
        unread = unread.map((outcomes) => outcomes.filter(({ host, id }) => id > (acks.get(host) ?? 0)));
      }
      expect(MACHINES.map((machine) => read.filter(({ host }) => host === machine))).toEqual(all);
    }),
    200,
  );
});
