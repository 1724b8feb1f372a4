import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";

// The fixtures are dumps of what a release stored. The agent's own log is long gone, so only they can answer.
async function storedWorld(version, edit = (dump) => dump) {
  const world = await testWorld();
  writeText(join(world.shepherdHome, "config.json"), JSON.stringify({ version: 1, retentionDays: 100_000 }));
  for (const name of ["state", "index"]) {
    const dump = readFileSync(join(import.meta.dirname, `fixtures/${name}-${version}.sql`), "utf8");
    new Sqlite(join(world.shepherdHome, `${name}.db`)).exec(edit(dump)).close();
  }
  return world;
}

test.each([1])("what was stored in format %i opens whole", async (version) => {
  const world = await storedWorld(version);
  const { outcomes } = await world.json(["inbox", "--as", "test"]);
  expect(outcomes).toMatchObject([
    { outcome: "completed", text: "One typo.", agent: { name: "reviewer", state: "idle" } },
  ]);
  const { agent } = await world.json(["agent", "read", outcomes[0].agent.id]);
  expect(agent.messages.map(({ text }) => text)).toEqual(["Review it", "Looks good.", "And the docs?", "One typo."]);
  expect(agent.state).toBe("ended");
  expect(agent.history.binding).toMatchObject({ by: "herdr", reason: "Herdr reports the session.", fix: null });
  if (version === 1) expect(agent.history.binding.code).toBe("unrecorded");
  expect(agent.messages.at(-1).ref).toBe(outcomes[0].ref);
  expect((await world.json(["search", "typo", "--all"])).hits).toMatchObject([{ ref: outcomes[0].ref }]);
  expect(await world.json(["daemon", "status"])).toMatchObject({ sidebar: true, lastOutcomeId: outcomes[0].id });
});

// Bob has resumed the conversation of Alice, and both have ended. Carol, who has used `/clear`, was still running.
test.each(["1-resumed", "2-resumed"])(
  "each agent of fixture %s has its own messages, hits and outcomes",
  async (fixture) => {
    const world = await storedWorld(fixture);
    const { outcomes } = await world.json(["inbox", "--as", "test"]);
    const answers = ["alice: Planted the fig", "bob: Watered the fig", "carol: Picked the fig", "carol: Ate the fig"];
    expect(outcomes.map(({ agent, text }) => `${agent.name}: ${text}`)).toEqual(answers);
    const { hits } = await world.ask("search", { query: "fig", scope: { all: true } });
    expect(hits.map(({ agent, snippet }) => `${agent.name}: ${snippet}`)).toEqual(answers.toReversed());

    const read = async (target) => (await world.ask("agent/read", { target })).agent.messages.map(({ text }) => text);
    const [alice, bob, cleared, carol] = outcomes;
    expect(await read(alice.agent.id)).toEqual(["Plant it", "Planted the fig"]);
    expect(await read(bob.agent.id)).toEqual(["Plant it", "Planted the fig", "Water it", "Watered the fig"]);
    expect(await read(cleared.ref)).toEqual(["Pick it", "Picked the fig"]);
    expect(await read(carol.agent.id)).toEqual(["Eat it", "Ate the fig"]);
    expect(await world.ask("daemon/status", {})).toMatchObject({ setAside: [], storageError: null });
  },
);

test("a credential that an earlier release let through is masked wherever it was stored", async () => {
  const world = await storedWorld(1, (dump) => dump.replaceAll("One typo.", "One typo: DB_PASS=hunter"));
  const inbox = await world.json(["inbox", "--as", "test"]);
  const read = await world.json(["agent", "read", inbox.outcomes[0].agent.id]);
  for (const reply of [inbox, read, await world.json(["search", "typo", "--all"])]) {
    expect(JSON.stringify(reply)).toContain("DB_PASS=[masked]");
    expect(JSON.stringify(reply)).not.toContain("hunter");
  }
  expect((await world.json(["search", "hunter", "--all"])).hits).toEqual([]);
});
