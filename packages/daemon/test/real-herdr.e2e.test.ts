import { Keyboard, RealHerdr, until } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { outcomesUpTo } from "./daemon-world.ts";
import { realWorld } from "./real-world.ts";

const rowOf = (herdr, target) =>
  expect.poll(async () => (await herdr.client.call("agent.get", { target })).tokens?.shepherd_last, {
    timeout: 45_000,
  });

describe.runIf(RealHerdr.binary)("on the real Herdr", () => {
  test.each([
    ["claude", false],
    ["claude", true],
    ["codex", false],
    ["pi", true],
  ])(
    "%s (integration: %s) keeps its id and ends each turn once, through a move and a handoff",
    async (kind, integration) => {
      const real = await realWorld();
      const herdr = await real.session();
      const { id, terminalId } = await real.launch(herdr, kind, "scout", { integration });

      let finish = await real.begin(herdr, "scout", "one");
      await herdr.client.call("pane.move", { pane_id: "w1:p1", destination: { type: "new_workspace" } });
      await until(async () => (await real.named("scout")).paneId === "w2:p1");
      finish();
      await rowOf(herdr, "scout").toBe("Did: one");
      await herdr.client.call("agent.wait", { target: "scout", timeout_ms: 45_000 });

      finish = await real.begin(herdr, "scout", "two");
      await herdr.handoff();
      await until(async () => (await real.named("scout")).terminalId !== terminalId);
      // Until then, Herdr has shown the agent as idle and as unknown in the middle of its turn.
      await until(async () => {
        const { agent_status, state_change_seq } = await herdr.client.call("agent.get", { target: "scout" });
        return state_change_seq > 0 && agent_status !== "unknown";
      });
      finish();

      expect(await outcomesUpTo(real, "Did: two")).toEqual(["completed: Did: one", "completed: Did: two"]);
      expect(await real.list()).toMatchObject([{ id, name: "scout" }]);
      await rowOf(herdr, "scout").toBe("Did: two");
    },
  );

  // This one uses only what Herdr 0.7.0 already had.
  test("an agent started by hand is followed from its first turn, through a handoff, until it quits", async () => {
    const real = await realWorld();
    const herdr = await real.session();
    const { pane_id } = (await herdr.client.call("workspace.create", { cwd: real.world.folder("app") })).root_pane;
    const keyboard = new Keyboard(herdr, pane_id);
    await keyboard.submit("claude", /❯/);
    const { id, terminalId } = await until(async () => (await real.list())[0]);
    await keyboard.submit("first words");
    await outcomesUpTo(real, "Did: first words");

    await herdr.handoff();
    await until(async () => (await real.list())[0].terminalId !== terminalId);
    await keyboard.submit("second words");
    expect(await outcomesUpTo(real, "Did: second words")).toHaveLength(2);
    expect(await real.list()).toMatchObject([{ id }]);
    await keyboard.submit("/exit");
    await expect.poll(real.list, { timeout: 45_000 }).toEqual([]);
  });

  test("a turn that a restart cuts off has exited, and stays readable", async () => {
    const real = await realWorld();
    const herdr = await real.session();
    const { id } = await real.launch(herdr, "claude", "scout", { integration: true });
    (await real.begin(herdr, "scout", "one"))();
    await outcomesUpTo(real, "Did: one");
    await herdr.client.call("agent.wait", { target: "scout", timeout_ms: 45_000 });
    await real.begin(herdr, "scout", "two");

    await herdr.restart();

    await until(async () => (await real.outcomes()).length === 2);
    await until(async () => (await real.named("scout")).history.lastAssistantMessage?.text === "Did: one");
    expect((await real.outcomes()).map(({ outcome }) => outcome)).toEqual(["completed", "exited"]);
    const { agent } = await real.ask("agent/read", { target: id, scope: { all: true } });
    expect(agent.messages.map(({ text }) => text)).toEqual(["one", "Did: one", "two"]);
    await rowOf(herdr, "scout").toBe("! stalled");
  });

  test("the rows of a killed daemon expire", async () => {
    const real = await realWorld();
    const herdr = await real.session();
    await real.launch(herdr, "claude", "scout");
    (await real.begin(herdr, "scout", "one"))();
    await rowOf(herdr, "scout").toBe("Did: one");
    await real.killDaemon();
    const tokens = async () => {
      const { panes, workspaces } = await herdr.client.snapshot();
      return [...panes, ...workspaces].flatMap((holder) => holder.tokens ?? []);
    };
    await expect.poll(tokens, { timeout: 90_000, interval: 500 }).toEqual([]);
  });

  test("two sessions with the same pane id and folder stay apart, and one can stop", async () => {
    const real = await realWorld();
    const sessions = [await real.session(), await real.session("api")];
    for (const herdr of sessions) await real.launch(herdr, "claude", herdr.sessionName);
    for (const herdr of sessions) (await real.begin(herdr, herdr.sessionName, `for ${herdr.sessionName}`))();
    for (const herdr of sessions) await rowOf(herdr, "w1:p1").toBe(`Did: for ${herdr.sessionName}`);

    const { agent } = await real.world.json(["agent", "get", "w1:p1", "--session", "api"]);
    expect(agent.history.lastAssistantMessage.text).toBe("Did: for api");
    await sessions[1].stop();
    await expect.poll(real.list, { timeout: 45_000 }).toMatchObject([{ herdrSessionName: "default" }]);
  });
});
