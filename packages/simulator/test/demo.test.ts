import { existsSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { KINDS, until } from "../src/index.ts";
import { testWorld } from "../src/testing.ts";

test("the demo says that Herdr is simulated, shows an outcome and ends by itself", async () => {
  const world = await testWorld();
  const before = readdirSync(world.home);
  const { code, stdout, stderr } = await world.shepherd(["demo"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain("Herdr is simulated");
  expect(stdout).toMatch(
    /agent list[\s\S]*agent get[\s\S]*agent read[\s\S]*agent wait[\s\S]*completed[\s\S]*Fixed: retries/,
  );
  expect(stdout).toMatch(/conflict: src\/payments.ts[\s\S]*shepherd usage[\s\S]*\$0\.[\s\S]*Waiting for you: migrator/);
  expect(stdout).not.toContain("\x1b");
  expect(readdirSync(world.home)).toEqual(before);
});

test("with --json it gives each command's own JSON, and removes its folder", async () => {
  const { steps } = await (await testWorld()).json(["demo"]);
  const [{ agents }, , , { outcomes }, { hits }] = steps.map(({ output }) => output);
  expect(agents.map(({ agent }) => agent).sort()).toEqual(KINDS);
  expect(outcomes).toMatchObject([{ outcome: "completed", confirmed: true, agent: { name: "builder" } }]);
  expect(new Set(hits.map(({ agent }) => agent.name))).toEqual(new Set(["builder", "reviewer"]));
  expect(existsSync(dirname(dirname(agents[0].cwd)))).toBe(false);
});

test("it stops quietly when its reader goes away", async () => {
  const demo = (await testWorld()).spawn(["demo"]);
  await until(() => demo.stdout);
  demo.process.stdout.destroy();
  expect((await demo.finished).stderr).toBe("");
});
