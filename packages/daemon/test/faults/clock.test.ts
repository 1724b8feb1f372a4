import { join } from "node:path";
import { Child, until } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { shiftedClock } from "./shifted-clock.ts";

test.each([-600_000, 600_000])(
  "after the clock has jumped by %i ms, a wait returns the turn under way",
  async (jump) => {
    const world = await testWorld();
    const { nodeFlags, shift } = shiftedClock(world);
    const daemon = [...nodeFlags, join(world.cli, "../daemon.mjs"), world.shepherdHome];
    world.own(new Child(process.execPath, daemon, { env: world.env, cwd: world.home }));
    await until(() => world.daemonPid());
    let offset = 0;
    const agent = world.addAgent({ kind: "claude", now: () => Date.now() + offset });
    const wait = (...flags) => world.shepherd(["agent", "wait", "claude", "--all", ...flags]);
    await until(() => world.json(["agent", "get", "claude", "--all"]));
    agent.turn("One", "First");
    expect((await wait("--after", "0")).stdout).toContain("First");

    offset = jump;
    shift(jump);
    // Herdr shows the turn before the log does.
    agent.pane.setStatus("working");
    expect((await wait("--timeout", "0")).code).toBe(124);
    agent.turn("Two", "Second");
    expect((await wait()).stdout).toContain("Second");

    agent.newSession().turn("Three", "Third");
    const texts = async () => (await world.json(["inbox", "--as", "test", "--all"])).outcomes.map(({ text }) => text);
    await expect.poll(texts, { timeout: 30_000 }).toEqual(["First", "Second", "Third"]);
  },
);
