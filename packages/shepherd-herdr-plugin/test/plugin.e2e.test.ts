import { rmSync } from "node:fs";
import { join } from "node:path";
import { SIDEBAR_CONFIG } from "@shepherd/herdr/sidebar";
import { RealHerdr, realAgent, startRealAgent, until } from "@shepherd/simulator";
import { readFromRepository, testModel, testWorld } from "@shepherd/simulator/testing";
import { describe, expect, test } from "vitest";
import { terminal } from "../../cli/test/support.ts";

/** A real Herdr with the plugin linked and the documented rows, started again so that the startup hook runs. */
async function linked(prepare = () => {}, config = SIDEBAR_CONFIG) {
  const world = await testWorld();
  await world.herdr.stop();
  const herdr = await RealHerdr.start({ home: world.home, env: world.env, config });
  world.defer(() => herdr.stop());
  await herdr.cli("plugin", "link", join(import.meta.dirname, ".."));
  await herdr.client.call("workspace.create", { cwd: world.folder("shop") });
  prepare(world);
  await herdr.restart();
  return {
    world,
    herdr,
    attach: (columns) => terminal(world, RealHerdr.binary, world.env, columns, 40),
    invoke: (action) => herdr.cli("plugin", "action", "invoke", `shepherd.agents.${action}`),
  };
}

describe.runIf(RealHerdr.binary)("in the real Herdr", () => {
  test.each([80, 200])("the rows and the board show Japanese at %i columns", async (columns) => {
    const { world, herdr, attach, invoke } = await linked();
    await until(async () => (await world.json(["daemon", "status"])).sidebar);
    const model = await testModel(() => "直しました。\n原因は丸め誤差です。");
    const agent = await realAgent("claude", { home: world.home, cwd: world.folder("shop"), model });
    await startRealAgent(herdr, agent, "fixer", "w1");
    await herdr.client.call("agent.prompt", { target: "fixer", text: "合計金額のバグを直してください" });

    // The agent's own tab is out of sight, so this text can only be Shepherd's.
    const screen = await attach(columns);
    await screen.shows(/1 (done|idle)[\s\S]*fixer[\s\S]*直しました。 原因/);
    await invoke("board");
    await screen.shows(/1 agent[\s\S]*fixer[\s\S]*直しました。 原因は丸め誤差です。/);
    await screen.press("f");
    await screen.shows((text) => !text.includes("1 agent"));
    expect(await herdr.client.call("agent.get", { target: "fixer" })).toMatchObject({ focused: true });
  });

  test("the documented set-up shows a toast with the question, and its key goes to the agent that asks", async () => {
    const blocks = (page) => Array.from(readFromRepository(page).matchAll(/```toml\n(.*?)```/gs), ([, text]) => text);
    const keys = blocks("docs/herdr.md").filter((text) => text.startsWith("[[keys"));
    const { world, herdr, attach } = await linked(undefined, [...keys, ...blocks("docs/notifications.md")].join(""));
    await world.json(["notify", "on"]);
    const model = await testModel(() => ({ shell: "touch asked-for" }));
    const agent = await realAgent("claude", { home: world.home, cwd: world.folder("api"), model, approvals: true });
    await startRealAgent(herdr, agent, "fixer");
    const screen = await attach(80);
    await screen.shows(/fixer/);

    await herdr.client.call("agent.prompt", { target: "fixer", text: "Go" });
    await screen.shows(/fixer needs you \(claude in api\).*\n.*Bash: touch asked-for/);
    await screen.press("C-b", "a");
    await screen.shows(/Do you want to proceed/);
    expect(await herdr.client.call("agent.get", { target: "fixer" })).toMatchObject({ focused: true });
  });

  test("Focus hides children that need nobody, comes back after a handoff, and All shows them", async () => {
    const { world, herdr, attach, invoke } = await linked(undefined, "");
    // The daemon would write over the token that stands in for a failure here.
    await until(async () => (await world.json(["daemon", "status"])).sidebar);
    await world.json(["sidebar", "off"]);
    const add = async (agent, state, isChild = true, more = {}) => {
      const { pane_id } = (await herdr.client.call("tab.create", { workspace_id: "w1" })).root_pane;
      await herdr.client.call("pane.report_agent", { pane_id, source: "test", agent, state });
      const tokens = { shepherd_parent: isChild ? "w1:p2" : null, ...more };
      await herdr.client.call("pane.report_metadata", { pane_id, source: "test", tokens });
    };
    await add("parent", "working", false);
    await add("busy", "working");
    await add("stuck", "blocked");
    await add("vague", "unknown");
    await add("broken", "idle", true, { shepherd_attention: "failed" });
    const screen = await attach(120);
    const lists = (names) => screen.shows((text) => text.match(/parent|busy|stuck|vague|broken/g)?.join(" ") === names);

    await lists("parent busy stuck vague broken");
    await invoke("focus");
    await lists("parent stuck vague broken");
    await invoke("all");
    await lists("parent busy stuck vague broken");

    const view = () => herdr.client.call("agent.view.clear", { source: "nobody" });
    await invoke("focus");
    await lists("parent stuck vague broken");
    await herdr.handoff();
    await expect.poll(view, { timeout: 45_000 }).toMatchObject({ active: true, label: "Focus" });
  });

  test("without shepherd on Herdr's PATH, the user is told on attaching", async () => {
    const { attach } = await linked((world) => rmSync(join(world.bin, "shepherd")));
    const screen = await attach(80);
    await screen.shows(/shepherd: .*not found[\s\S]*on Herdr's PATH/);
    await screen.press("Enter");
    await screen.shows((text) => !text.includes("on Herdr's PATH"));
  });
});
