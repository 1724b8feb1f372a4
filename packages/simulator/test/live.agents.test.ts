import { describe, expect, test } from "vitest";
import { Hold, inOrder, KINDS, until } from "../src/index.ts";
import { testWorld } from "../src/testing.ts";
import { realPane } from "./real-pane.ts";

// No integration reports these agents' sessions, so Shepherd has to find each log as well.
describe.each([...KINDS, "opencode-2"])("a real %s", (name) => {
  const [kind] = name.split("-");
  test("is followed as it writes, and each turn gives one outcome", async () => {
    const hold = new Hold();
    const world = await testWorld({ terminals: "tmux" });
    const { open, prompt } = await realPane(
      world,
      name,
      inOrder(
        { thinking: "Private musing.", text: "Let me compute it.", shell: "echo sum-$((6*7))" },
        { text: "It is 42. 答えです。", hold },
        { error: { status: 400, message: "Scripted refusal" } },
      ),
    );
    const watch = world.spawn(["watch", "--all", "--json"]);
    await watch.record(({ type }) => type === "ready");
    await open();
    const outcomes = () => watch.records().filter(({ type }) => type === "outcome");

    await prompt("Work it out");
    await watch.record(({ role, text }) => role === "tool_result" && text.includes("sum-42"));
    await hold.reached;
    expect((await world.json(["agent", "get", kind, "--all"])).agent.history.turn).toBe("working");
    expect(outcomes()).toEqual([]);

    hold.release();
    await watch.record(({ type }) => type === "outcome");
    expect((await world.json(["agent", "read", kind, "--all"])).agent.messages).toMatchObject([
      { role: "user", text: "Work it out" },
      { role: "assistant", text: "Let me compute it." },
      { role: "tool_result", input: expect.stringContaining("echo sum-"), compact: { isError: false } },
      { role: "assistant", text: "It is 42. 答えです。" },
    ]);

    await prompt("Once more");
    await until(() => outcomes().length > 1);
    expect(outcomes()).toMatchObject([
      { outcome: "completed", confirmed: true, text: "It is 42. 答えです。" },
      { outcome: "failed", confirmed: true, text: expect.stringContaining("Scripted refusal") },
    ]);
  });
});
