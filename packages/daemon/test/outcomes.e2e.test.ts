import { readFileSync } from "node:fs";
import { Hold, inOrder, Keyboard, RealHerdr, until } from "@shepherd/simulator";
import { parseStat } from "@shepherd/system/processes/linux";
import { describe, expect, test } from "vitest";
import { outcomesUpTo } from "./daemon-world.ts";
import { realWorld } from "./real-world.ts";

/** One real agent called `scout` in a real Herdr. */
async function scout(kind, { args, ...options } = {}) {
  const real = await realWorld(options);
  const herdr = await real.session();
  await real.launch(herdr, kind, "scout", { integration: kind === "claude", args });
  const wait = (...flags) => real.world.json(["agent", "wait", "scout", "--all", ...flags]);
  return {
    ...real,
    herdr,
    prompt: (text) => herdr.client.call("agent.prompt", { target: "scout", text }),
    keyboard: new Keyboard(herdr, "w1:p1"),
    wait: async (...flags) => (await wait(...flags)).outcomes[0],
    /** Checks that no outcome comes for longer than an end must stand. */
    holdsOut: () => expect(wait("--timeout", "8")).rejects.toThrow("124"),
    shows: (expected) => expect.poll(() => real.named("scout"), { timeout: 60_000 }).toMatchObject(expected),
    comesToRest: () =>
      herdr.client.call("agent.wait", { target: "scout", until: ["idle", "done"], timeout_ms: 60_000 }),
  };
}

/** Claude starts a subagent and answers at once. The subagent runs one command when `hold` is released. */
function delegating(hold) {
  const input = { description: "Make a file", prompt: "Subtask", subagent_type: "general-purpose" };
  return ({ prompt, toolResults, fresh }) => {
    if (fresh.includes("<task-notification>")) return "Final";
    if (prompt.includes("Subtask")) return toolResults.length > 0 ? "Made" : { shell: "touch made", hold };
    return toolResults.length > 0 ? "Interim" : { toolCalls: [{ name: "Agent", input }] };
  };
}

describe.runIf(RealHerdr.binary)("real agents in the real Herdr", () => {
  test("Claude's background subagent holds the turn, asks for approval, and ends in one answer", async () => {
    const real = await scout("claude", { approvals: true, config: { timing: { stallMs: 6000 } } });
    const hold = new Hold();
    real.model.script = delegating(hold);
    await real.prompt("Delegate");
    await real.shows({ state: "working", history: { turn: "working", lastAssistantMessage: { text: "Interim" } } });
    await real.world.json(["daemon", "restart"]);
    await real.holdsOut();

    hold.release();
    await outcomesUpTo(real, "Bash: touch made");
    await real.herdr.client.call("agent.wait", { target: "scout", until: ["blocked"], timeout_ms: 60_000 });
    await real.keyboard.answer(/Do you want to proceed/, "enter");
    expect(await outcomesUpTo(real, "Final")).toEqual(["blocked: Bash: touch made", "completed: Final"]);
  });

  test("each of Claude's approvals says what it is for", async () => {
    const real = await scout("claude", { approvals: true });
    const commands = ["touch a", "touch b", "touch c"];
    real.model.script = inOrder(...commands.map((shell) => ({ shell })), "Made");
    await real.prompt("Make them");
    for (const command of commands) {
      await outcomesUpTo(real, `Bash: ${command}`);
      await real.herdr.client.call("agent.wait", { target: "scout", until: ["blocked"], timeout_ms: 60_000 });
      await real.keyboard.answer(new RegExp(`${command}\\n[^]*Do you want to proceed`), "enter");
    }
    expect(await outcomesUpTo(real, "Made")).toEqual([
      ...commands.map((each) => `blocked: Bash: ${each}`),
      "completed: Made",
    ]);
  });

  test("while Herdr is frozen, a restarted daemon lists Claude, and reports its death", async () => {
    const real = await scout("claude");
    await real.begin(real.herdr, "scout", "one");
    await real.shows({ state: "working", history: { turn: "working" } });
    const { shell_pid, foreground_processes } = await real.herdr.client.call("pane.process_info", { pane_id: "w1:p1" });
    const herdrPid = parseStat(readFileSync(`/proc/${shell_pid}/stat`, "utf8")).parentPid;
    process.kill(herdrPid, "SIGSTOP");
    try {
      await real.world.json(["daemon", "restart"]);
      expect(await real.world.json(["agent", "list", "--all"])).toMatchObject({
        agents: [{ name: "scout" }],
        unresponsive: ["default"],
      });
      process.kill(foreground_processes.find(({ name }) => name === "claude").pid, "SIGKILL");
      await until(async () => (await real.outcomes()).length > 0);
    } finally {
      process.kill(herdrPid, "SIGCONT");
    }
    await expect.poll(real.list, { timeout: 60_000 }).toEqual([]);
    expect(await real.outcomes()).toMatchObject([{ outcome: "exited" }]);
  });

  test("a Claude that is closed while its subagent runs has exited", async () => {
    const real = await scout("claude");
    real.model.script = delegating(new Hold());
    await real.prompt("Delegate");
    await real.shows({ history: { activity: "subagent: Make a file", lastAssistantMessage: { text: "Interim" } } });
    await real.herdr.client.call("pane.close", { pane_id: "w1:p1" });
    expect(await outcomesUpTo(real, "Interim")).toEqual(["exited: Interim"]);
  });

  test("Claude's background shell holds nothing, though Herdr shows it as work", async () => {
    const real = await scout("claude");
    const input = { command: "sleep 120", description: "Serve", run_in_background: true };
    real.model.script = inOrder({ toolCalls: [{ name: "Bash", input }] }, "Serving");
    await real.prompt("Serve");
    const { id, text } = await real.wait("--after", "0");
    await real.world.json(["daemon", "restart"]);
    expect([text, (await real.wait("--timeout", "30")).id]).toEqual(["Serving", id]);
  });

  test("a Codex goal completes once, when it is met or cleared", async () => {
    const real = await scout("codex", { args: ["--disable", "defer_goal_tools"] });
    const hold = new Hold();
    const met = { toolCalls: [{ name: "update_goal", namespace: "goals", input: { status: "complete" } }] };
    real.model.script = inOrder("Step one", "Step two", { ...met, hold }, "Goal met");
    await real.prompt("/goal make the totals agree");
    await hold.reached;
    await real.shows({ state: "working", history: { lastAssistantMessage: { text: "Step two" } } });
    hold.release();
    expect(await outcomesUpTo(real, "Goal met")).toEqual(["completed: Goal met"]);

    // Codex logs nothing when a goal is cleared, so only its staying at rest tells.
    const last = new Hold();
    real.model.script = inOrder("Step one", { text: "Last step", hold: last });
    await real.comesToRest();
    await real.prompt("/goal another aim");
    await last.reached;
    await real.prompt("/goal clear");
    await until(async () => /goal cleared/i.test(await real.keyboard.screen()));
    last.release();
    expect(await outcomesUpTo(real, "Last step")).toEqual(["completed: Goal met", "completed: Last step"]);
  });

  test("a Codex that got a 429 has failed, and its /clear is no turn", async () => {
    const real = await scout("codex");
    real.model.script = () => ({ error: { status: 429, message: "Slow down" } });
    await real.prompt("One");
    expect(await real.wait("--after", "0")).toMatchObject({ outcome: "failed", agent: { state: "failed" } });
    await real.comesToRest();
    await real.shows({ state: "failed", history: { failure: expect.stringContaining("429") } });

    await real.prompt("/clear");
    await real.shows({ state: expect.stringMatching(/idle|done/), history: { messageCount: 0 } });
    await expect(
      real.wait("--after", String((await real.named("scout")).lastOutcome.id), "--timeout", "7"),
    ).rejects.toThrow("124");
  });

  test.each(["claude", "codex"])("a wait finds the answer of a %s that no daemon has seen", async (kind) => {
    const real = await scout(kind);
    await real.world.json(["daemon", "stop"]);
    (await real.begin(real.herdr, "scout", "one"))();
    await real.comesToRest();
    const env = { SHEPHERD_HOME: real.world.folder("unused") };
    real.world.defer(() => real.world.shepherd(["daemon", "stop"], { env }));
    const { outcomes } = await real.world.json(["agent", "wait", "scout", "--all", "--timeout", "60"], { env });
    expect(outcomes).toMatchObject([{ outcome: "completed", text: "Did: one" }]);
    expect((await real.world.json(["inbox", "--as", "late", "--all"], { env })).outcomes).toEqual([]);
  });

  test("after a restart of Herdr, a wait gives Claude's last answer, or a stall if the turn was cut off", async () => {
    const real = await scout("claude");
    const restart = async () => {
      const { id } = await real.named("scout");
      await real.herdr.restart();
      await until(async () => (await real.named("scout")).id !== id);
    };
    (await real.begin(real.herdr, "scout", "one"))();
    await outcomesUpTo(real, "Did: one");
    await restart();
    expect(await real.wait("--timeout", "60")).toMatchObject({ outcome: "completed", text: "Did: one" });

    await until(async () => (await real.herdr.client.call("agent.get", { target: "scout" })).state_change_seq > 1);
    await until(async () => /^❯/m.test(await real.keyboard.screen()));
    await until(() => real.begin(real.herdr, "scout", "two"));
    await real.shows({ history: { lastUserMessage: { text: "two" } } });
    await restart();
    // Sooner than any turn stalls by standing still.
    expect(await real.wait("--timeout", "20")).toMatchObject({ outcome: "stalled", agent: { state: "stalled" } });
    expect((await real.outcomes()).map(({ outcome }) => outcome)).toEqual(["completed", "exited"]);
  });
});
