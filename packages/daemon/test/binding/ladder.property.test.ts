import { KINDS } from "@shepherd/simulator";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ModelMachine } from "./model-machine.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 25);
const who = fc.nat(5);
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      does: fc.constant("launch"),
      folder: fc.constantFrom("a.b", "a.b", "a-b"),
      reports: fc.boolean(),
    }),
  },
  {
    weight: 5,
    arbitrary: fc.record({ does: fc.constant("turn"), who: fc.array(who, { minLength: 1, maxLength: 2 }) }),
  },
  { weight: 3, arbitrary: fc.record({ does: fc.constantFrom("clear", "clear", "go back", "exit"), who }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constant("outsider") }) },
  { weight: 2, arbitrary: fc.record({ does: fc.constant("wait"), ms: fc.constantFrom(1000, 8000, 90_000) }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constantFrom("restart daemon", "stop daemon") }) },
);

async function play(machine, { does, who, ms, ...options }) {
  const pick = (index) => machine.agents[index % machine.agents.length];
  if (does === "launch" && machine.agents.length < 4) await machine.launch(options);
  if (does === "wait") await machine.pass(ms);
  if (does === "restart daemon") machine.startDaemon();
  if (does === "stop daemon") machine.stopDaemon();
  // One that comes and goes with no daemon watching leaves nothing to tell its log from a pane's.
  if (!machine.binder && (does === "outsider" || does === "exit")) return;
  if (does === "outsider") {
    const outsider = await machine.launch({ folder: "a.b", isOutsider: true });
    await machine.turn(outsider);
    machine.exit(outsider);
  }
  if (who === undefined || machine.agents.length === 0) return;
  if (does === "turn") await machine.turn(...new Set(who.map(pick)));
  if (does === "clear") machine.newSession(pick(who));
  if (does === "go back") pick(who).script = pick(who).sessions[0];
  if (does === "exit") machine.exit(pick(who));
  await machine.pass(1000);
}

test.each(KINDS)("no %s pane is ever given another's log, and one that works alone gets its own", async (kind) => {
  const story = fc.array(step, { minLength: 4, maxLength: 14, size: "max" });
  const property = fc.asyncProperty(story, fc.boolean(), fc.boolean(), async (steps, counts, isBlind) => {
    const machine = new ModelMachine({ kind, counts, showsWork: !(counts && isBlind) });
    machine.onRound = () =>
      expect(machine.agents.map((agent) => machine.boundSession(agent))).not.toContain("another's");
    try {
      for (const each of steps) {
        await play(machine, each);
        if (!machine.binder || kind === "gemini" || !/clear|go back|turn/.test(each.does)) continue;
        // Whatever was going on a moment ago, a pane never stays behind a report that has just changed.
        for (const agent of machine.agents.filter(({ reports }) => reports)) {
          expect([agent.script, undefined]).toContain(machine.boundSession(agent));
        }
      }
      if (!machine.binder) machine.startDaemon();
      for (const agent of machine.agents) {
        await machine.pass(8000);
        await machine.turn(agent);
        expect(machine.boundSession(agent)?.sessionId).toBe(agent.script.sessionId);
      }
    } finally {
      machine.close();
    }
  });
  await fc.assert(property, { seed: 3, numRuns: RUNS });
});
