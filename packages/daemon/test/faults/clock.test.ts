import { join } from "node:path";
import { Child, until, writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";

/** Moves the daemon's time of day by what a file says, as a change of the system's clock would. */
const shiftedClock = (path) => `import { readFileSync } from "node:fs";
const now = () => Real.now() + Number(readFileSync(${JSON.stringify(path)}, "utf8"));
const Real = Date;
globalThis.Date = class extends Real {
  static now = now;
  constructor(...given) { super(...(given.length > 0 ? given : [now()])); }
};`;

test.each([-600_000, 600_000])(
  "after the clock has jumped by %i ms, a wait returns the turn under way",
  async (jump) => {
    const world = await testWorld();
    const [shift, preload] = [join(world.home, "shift"), join(world.home, "clock.mjs")];
    writeText(shift, "0");
    writeText(preload, shiftedClock(shift));
    const daemon = ["--import", preload, join(world.cli, "../daemon.mjs"), world.shepherdHome];
    world.own(new Child(process.execPath, daemon, { env: world.env, cwd: world.home }));
    await until(() => world.daemonPid());
    let offset = 0;
    const agent = world.addAgent({ kind: "claude", now: () => Date.now() + offset });
    const wait = (...flags) => world.shepherd(["agent", "wait", "claude", "--all", ...flags]);
    await until(() => world.json(["agent", "get", "claude", "--all"]));
    agent.turn("One", "First");
    expect((await wait("--after", "0")).stdout).toContain("First");

    offset = jump;
    writeText(shift, String(jump));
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
