import { until, writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";

test("an agent carries its title, its tab's and workspace's names and its branch, as they change", async () => {
  const world = await testWorld();
  const herdr = world.herdr.client;
  writeText(`${world.home}/shop/.git/worktrees/tax/HEAD`, "ref: refs/heads/fix/tax\n");
  writeText(`${world.home}/tax/.git`, "gitdir: ../shop/.git/worktrees/tax\n");
  const agent = world.addAgent({ kind: "claude", cwd: "tax/src" });
  await world.json(["daemon", "start"]);
  const shows = (fields) =>
    until(async () => {
      const [listed] = (await world.ask("agent/list", { scope: { all: true } })).agents;
      return listed && Object.entries(fields).every(([name, value]) => listed[name] === value) && listed;
    });

  agent.turn("Fix the **tax** with password=hunter2hunter2", "Done.");
  const first = await shows({ title: "Fix the tax with password=[masked]", branch: "fix/tax", tabLabel: null });

  await herdr.call("tab.rename", { tab_id: first.tabId, label: "taxes" });
  await herdr.call("workspace.rename", { workspace_id: first.workspaceId, label: "shop" });
  writeText(`${world.home}/shop/.git/worktrees/tax/HEAD`, `${"a".repeat(40)}\n`);
  agent.title("Tax rounding").prompt("Go on").requestApproval("make");
  await shows({ title: "Tax rounding", tabLabel: "taxes", workspaceLabel: "shop", branch: null, state: "blocked" });

  agent.interrupt().newSession();
  expect(await shows({ title: null })).toMatchObject({ id: first.id, waitingSince: null });
});
