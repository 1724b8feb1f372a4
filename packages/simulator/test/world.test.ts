import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { KINDS, World } from "../src/index.ts";
import { testWorld } from "../src/testing.ts";

test.each(KINDS)("a %s pane's status follows its turn", async (kind) => {
  const world = await testWorld();
  const agent = world.addAgent({ kind, name: "worker" });
  expect(agent.prompt("Pick one").pane.status).toBe("working");
  expect(agent.ask("Which?").pane.status).toBe("blocked");
  expect(agent.toolResult("Yes").pane.status).toBe("working");
  expect(agent.answer("Picked.").pane.status).toMatch(/idle|done/);
  expect(agent.newSession().pane.info.agent_session).toEqual(agent.agentSession);
  expect(agent.pane.name).toBe("worker");
});

test("closing leaves nothing behind", async () => {
  const world = await World.start();
  expect((await world.shepherd(["--version"])).code).toBe(0);
  await world.close();
  expect(existsSync(world.home)).toBe(false);
});
