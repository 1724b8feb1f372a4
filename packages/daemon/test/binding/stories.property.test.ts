import { KINDS } from "@shepherd/simulator";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ModelMachine } from "./model-machine.ts";

const who = fc.nat(5);
const does = (...names) => fc.constantFrom(...names);
const weighted = (weight, fields) => ({ weight, arbitrary: fc.record(fields) });
const step = fc.oneof(
  weighted(3, { does: does("launch"), folder: fc.constantFrom("a.b", "a.b", "a-b"), reports: fc.boolean() }),
  weighted(5, { does: does("turn"), who: fc.array(who, { minLength: 1, maxLength: 2 }) }),
  weighted(4, { does: does("clear", "clear", "go back", "exit", "look", "type", "stop reporting"), who }),
  weighted(1, { does: does("outsider"), isQuick: fc.boolean(), resumes: fc.boolean() }),
  weighted(2, { does: does("wait"), ms: fc.constantFrom(1000, 8000, 90_000) }),
  weighted(1, { does: does("restart daemon", "stop daemon") }),
);
/** Herdr misses some agents' work, but then their panes still show text. */
const machines = fc.record({
  counts: fc.boolean(),
  signs: fc.constantFrom({}, { showsWork: false }, { hasScreens: false }),
  startsLate: fc.boolean(),
});

async function visit(machine, { isQuick, resumes }) {
  const outsider = await machine.launch({ folder: "a.b", isOutsider: true });
  const old = machine.abandoned.findLast(({ cwd }) => cwd === outsider.facts.cwd);
  if (resumes && old) outsider.script = old;
  // A quick one comes and goes between two rounds of binding.
  if (isQuick) outsider.script.turn("Go on with the plan", "The outsider has finished.");
  else await machine.turn(outsider);
  machine.exit(outsider);
}

async function play(machine, { does, who, ms, ...options }) {
  const pick = (index) => machine.agents[index % machine.agents.length];
  if (does === "launch" && machine.agents.length < 4) await machine.launch(options);
  if (does === "wait") await machine.pass(ms);
  if (does === "restart daemon") machine.startDaemon();
  if (does === "stop daemon") machine.stopDaemon();
  // An outsider that ends within Herdr's lag of a pane's turn can be told from that pane only by the screen.
  if (does === "outsider" && options.isQuick && !machine.hasScreens) await machine.pass(4000);
  if (does === "outsider") await visit(machine, options);
  if (who === undefined || machine.agents.length === 0) return;
  if (does === "turn") await machine.turn(...new Set(who.map(pick)));
  if (does === "clear") machine.newSession(pick(who));
  if (does === "go back") pick(who).script = pick(who).sessions[0];
  if (does === "exit") machine.exit(pick(who));
  if (does === "look") pick(who).status = "idle";
  if (does === "type") pick(who).written += 50_000;
  if (does === "stop reporting") pick(who).staleReport ??= pick(who).script.agentSession;
  await machine.pass(1000);
}

test.each(KINDS)("no %s pane is ever given another's log, and one that works alone gets its own", async (kind) => {
  const story = fc.array(step, { minLength: 4, maxLength: 14, size: "max" });
  const property = fc.asyncProperty(story, machines, async (steps, { counts, signs, startsLate }) => {
    const machine = new ModelMachine({ kind, counts, ...signs });
    machine.onRound = () => {
      for (const agent of machine.agents) {
        expect(machine.boundSession(agent), machine.bindingOf(agent)?.code).not.toBe("another's");
      }
    };
    if (startsLate) machine.stopDaemon();
    try {
      for (const each of steps) {
        await play(machine, each);
        if (!machine.binder || kind === "gemini" || !/clear|go back|turn/.test(each.does)) continue;
        // Whatever was going on a moment ago, a pane never stays behind a report that has just changed.
        for (const agent of machine.agents.filter(({ reports, staleReport }) => reports && !staleReport)) {
          expect([agent.script, undefined]).toContain(machine.boundSession(agent));
        }
      }
      if (!machine.binder) machine.startDaemon();
      for (const agent of machine.agents) {
        await machine.pass(8000);
        await machine.turn(agent);
        // With no screen and no count of bytes, a report of a log that was never written may only be early.
        const isUndecidable = agent.reports && agent.staleReport && !machine.hasScreens && !counts;
        if (isUndecidable) continue;
        expect(machine.boundSession(agent)?.sessionId, machine.bindingOf(agent).code).toBe(agent.script.sessionId);
      }
    } finally {
      machine.close();
    }
  });
  await checkProperty(property, 25);
});
