// The agents that are installed only on request. Run with `TEST_AGENTS=all npm run test:e2e -- optional-agents`.
import { descriptorOf } from "@shepherd/agents/kinds";
import { Hold, OPTIONAL_AGENTS } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { realPanes } from "./real-panes.ts";

describe.skipIf(OPTIONAL_AGENTS.length === 0)("two in one folder", { timeout: 600_000 }, () => {
  const cases = OPTIONAL_AGENTS.flatMap((kind) => [false, true].map((integration) => ({ kind, integration })));

  test.each(cases)("$kind keep their own logs (integration: $integration)", async ({ kind, integration }) => {
    const rig = await realPanes(kind, { integration });
    const [left, right] = [await rig.open("left"), await rig.open("right")];
    await left.start();
    await right.start();

    await right.ask("one");
    await left.shows();
    await left.ask("one");
    await Promise.all([left.ask("two"), right.ask("two")]);
    const first = (await left.agent()).history;
    expect(Boolean((await right.agent()).agentSession)).toBe(integration);

    await left.clear();
    await left.shows();
    await left.ask("after new");
    await left.shows("after new");

    expect((await rig.program.run("[from outside] headless").finished).code).toBe(0);
    await rig.world.json(["daemon", "restart"]);
    await left.shows("after new");
    await right.shows("one", "two");

    if (kind === "copilot") {
      // It closes only the session that it shows, and goes back to the other.
      await left.keyboard.submit("/exit", /Answer to: .from left. two/);
      await left.shows("one", "two");
    }
    await left.quit();
    const { command } = descriptorOf(kind).resume({ path: first.source, sessionId: first.sessionId });
    await left.start(command.slice(1).join(" "));
    await left.ask("resumed");
    await left.shows("one", "two", "resumed");
    rig.expectAnswersOnly();

    // After an error Herdr may show work for ever, which must not hold up a wait.
    await right.keyboard.submit("[from right] refused", /Scripted refusal/);
    const { outcomes } = await rig.world.json(["agent", "wait", right.id, "--all", "--timeout", "60s"]);
    expect(outcomes).toMatchObject([{ outcome: "failed", text: expect.stringContaining("Scripted refusal") }]);
    expect((await right.agent()).state).toBe("failed");
    rig.expectNoMixUp();

    const { conversations } = await rig.world.json(["history", "list"]);
    expect(conversations.map(({ agent, firstPrompt }) => `${agent} ${firstPrompt}`).sort()).toEqual(
      ["[from left] after new", "[from left] one", "[from outside] headless", "[from right] one"].map(
        (prompt) => `${kind} ${prompt}`,
      ),
    );
  });
});

describe.skipIf(OPTIONAL_AGENTS.length === 0)("while the model has yet to say a word", () => {
  test.each(OPTIONAL_AGENTS)("an interrupt of %s ends a wait", async (kind) => {
    const rig = await realPanes(kind);
    const pane = await rig.open("left");
    await pane.start();
    await pane.ask("one");
    const hold = new Hold();
    rig.model.script = () => ({ hold });
    await pane.keyboard.submit("[from left] stop this");
    await hold.reached;
    await pane.waitFor("the turn", async () => (await pane.agent()).history.turn === "working");

    const { id } = rig.watch.records().findLast(({ type }) => type === "outcome");
    const { screen, interruptKeys = ["esc"] } = rig.program.profile;
    if (screen.confirmInterrupt) await pane.keyboard.press("esc", screen.confirmInterrupt);
    await pane.keyboard.burst(interruptKeys);
    const { outcomes } = await rig.world.json([
      "agent",
      "wait",
      pane.id,
      "--all",
      "--after",
      `${id}`,
      "--timeout",
      "60s",
    ]);
    // This release of Qwen Code logs nothing of it.
    const [outcome, state] = kind === "qwen" ? ["stalled", "stalled"] : ["interrupted", "idle"];
    expect(outcomes).toMatchObject([{ outcome }]);
    await pane.waitFor(state, async () => (await pane.agent()).state === state);
  });
});
