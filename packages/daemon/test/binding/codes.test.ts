import { Binding } from "@shepherd/protocol";
import { readFromRepository } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test } from "vitest";
import { ModelMachine } from "./model-machine.ts";

test("the manual explains every code of a binding, and no other", () => {
  const [, section] = readFromRepository("docs/binding.md").match(/^## Codes$(.*?)^## /ms);
  const documented = section.matchAll(/^\| `(\w+)` \| (?!`by`)/gm).map(([, code]) => code);
  expect([...documented].sort()).toEqual(Binding.shape.code.options.toSorted());
});

test("a binding that was stored without a code keeps its log", async () => {
  const machine = new ModelMachine({ kind: "pi" });
  onTestFinished(() => machine.close());
  const agent = await machine.launch();
  await machine.turn(agent);
  const binding = machine.bindingOf(agent);
  for (const record of [binding, binding.memory.session]) delete record.code;
  machine.startDaemon();
  await machine.pass(1000);
  expect(machine.bindingOf(agent)).toMatchObject({ by: "folder", code: "unrecorded", reason: binding.reason });
  expect(machine.boundSession(agent)).toBe(agent.script);
});
