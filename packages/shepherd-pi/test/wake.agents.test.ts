import { join } from "node:path";
import { Hold, inOrder, KINDS, mergeJsonFile, REAL_PIS, until, writeText } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { EXTENSION } from "./rpc-pi.ts";
import { ownedWorkspace } from "./workspace.ts";

const ONE_PENDING = "◆ Shepherd · 1 agent update";
const OVERLOADED = { error: { status: 529, message: "Overloaded" } };
const REFUSAL = { error: { status: 400, message: "Bad request" } };
const OVERFLOW = { error: { status: 400, message: "prompt is too long: 250000 tokens > 200000 maximum" } };

const isWake = ({ fresh }) => fresh.includes("agent update");

function expectCachedPrefix({ requests }) {
  for (const [index, { messages }] of requests.slice(0, -1).entries()) {
    expect(requests[index + 1].messages.slice(0, messages.length)).toEqual(messages);
  }
}

test("in Pi 1.11, the cached prefix outlasts a change of tools", async () => {
  const { world, model, pi } = await ownedWorkspace("pi");
  const compat = { supportsMidConvoSystemMessages: true, supportsMidConvoToolChanges: true };
  mergeJsonFile(join(world.home, ".pi/agent/models.json"), { providers: { mock: { compat } } });
  await pi.send("new_session");
  await pi.footerIs("◆ Shepherd");
  await pi.turn("One");
  await pi.send("prompt", { message: "/probe-tools read bash edit write grep" });
  await pi.turn("Two");
  const [first, second] = model.requests;
  expect(first.fresh).toContain("Shepherd's snapshot");
  expect(JSON.stringify(second.body)).toContain("grep");
  expect(second.body.system).toEqual(first.body.system);
  expect(second.body.tools.slice(0, first.body.tools.length).map(({ name }) => name)).toEqual(
    first.body.tools.map(({ name }) => name),
  );
  expectCachedPrefix(model);
});

describe.each(REAL_PIS)("%s", (version) => {
  test("a wake waits for a running turn, a slow start and a retry, and a backlog makes one turn", async () => {
    const { world, model, pi, finish } = await ownedWorkspace(version);
    const streaming = new Hold();
    model.script = inOrder({ text: "Busy", holdAfterText: streaming }, "Noted.");
    await pi.send("prompt", { message: "Work" });
    await streaming.reached;
    await finish("A");
    await finish("B");
    await pi.footerIs("◆ Shepherd · 2 agent updates");
    streaming.release();
    await pi.acknowledged(["A", "B"]);
    expect(model.requests.map(isWake)).toEqual([false, true]);

    const slow = pi.send("prompt", { message: "Slow start" });
    await until(() => pi.toasts.includes("Starting slowly"));
    await finish("C");
    await pi.footerIs(ONE_PENDING);
    writeText(join(pi.pane.cwd, "go"), "");
    await slow;
    await pi.acknowledged(["A", "B"], ["C"]);
    expect(model.requests.slice(2).map(({ fresh }) => fresh.includes("Slow start"))).toEqual([true]);

    // Longer than any margin of the gate's.
    mergeJsonFile(join(world.home, ".pi/agent/settings.json"), { retry: { baseDelayMs: 1200 } });
    await pi.reload();
    const failing = new Hold();
    model.script = inOrder({ ...OVERLOADED, hold: failing }, "Noted.");
    await pi.send("prompt", { message: "Try" });
    await failing.reached;
    await finish("D");
    await pi.footerIs(ONE_PENDING);
    failing.release();
    await pi.acknowledged(["A", "B"], ["C"], ["D"]);
    expect(model.requests.slice(3).map(isWake)).toEqual([false, false, true]);
  });

  test("a failed or aborted wake stays pending until the next turn, and is not repeated; a retried one counts", async () => {
    const { model, pi, finish } = await ownedWorkspace(version);
    model.script = inOrder(REFUSAL, "Noted.");
    await finish("A");
    await until(() => pi.events("agent_end").length === 1);
    await pi.atRest();
    expect(pi.status("shepherd")).toBe(ONE_PENDING);
    await pi.turn("Go on");
    await pi.acknowledged(["A"]);
    expect(model.requests).toHaveLength(2);

    const hold = new Hold();
    model.script = inOrder({ text: "Let me", holdAfterText: hold }, "Noted.");
    await finish("B");
    await hold.reached;
    await pi.send("abort");
    hold.release();
    await pi.atRest();
    await pi.turn("Again");
    await pi.acknowledged(["A"], ["B"]);
    expect(model.requests).toHaveLength(4);
    expect(model.requests[3].messages.filter(({ text }) => text.includes('"B"'))).toHaveLength(1);

    model.script = inOrder(OVERLOADED, OVERLOADED, { shell: "true" }, "Noted.");
    await finish("C");
    await pi.acknowledged(["A"], ["B"], ["C"]);

    // A new conversation lacks the wake, so there it comes again.
    model.script = inOrder(REFUSAL, "Noted.");
    await finish("D");
    await until(() => pi.events("message_end").at(-1).message.stopReason === "error");
    await pi.atRest();
    await pi.send("new_session");
    await pi.footerIs(ONE_PENDING);
    await pi.turn("Afresh");
    await pi.acknowledged(["A"], ["B"], ["C"], ["D"], ["D"]);
  });

  test("a block wakes the owner while it waits for a person, and not once it has been answered", async () => {
    const { model, pi, reviewer, get } = await ownedWorkspace(version);
    const hold = new Hold();
    model.script = inOrder({ hold }, "Noted.");
    await pi.send("prompt", { message: "Work" });
    await hold.reached;
    reviewer.prompt("Clean up").requestApproval("rm -rf build");
    await pi.footerIs(ONE_PENDING);
    reviewer.toolResult("");
    await pi.footerIs("◆ Shepherd");
    hold.release();
    await pi.atRest();

    reviewer.requestApproval("rm -rf dist");
    await pi.acknowledged([expect.stringContaining("rm -rf dist")]);
    expect(model.requests.at(-1).fresh).toContain("waits for a person");
    expect((await get(reviewer.pane)).state).toBe("blocked");
  });

  test.each(["", " --json"])("an answer that the owner has waited for does not wake it (wait%s)", async (flags) => {
    const { model, pi, reviewer, finish } = await ownedWorkspace(version);
    reviewer.prompt("Review it");
    model.script = inOrder({ shell: `shepherd agent wait reviewer --timeout 1m${flags}` }, "Noted.");
    const turn = pi.turn("Wait for the review");
    await until(() => pi.events("tool_execution_start").length > 0);
    reviewer.answer("Two faults:\nboth small");
    await turn;
    await finish("Another");
    await pi.acknowledged(["Another"]);
    expect(model.requests.at(-1).messages.filter(({ text }) => text.includes("both small"))).toMatchObject([
      { role: "tool" },
    ]);
  });

  test("a wake waits for a compaction, and survives one of its own", async () => {
    const { model, pi, finish } = await ownedWorkspace(version);
    const wakes = [];
    const during = async (answer, compact) => {
      const hold = new Hold();
      model.sideScript = () => ({ text: "Summary", hold });
      const compacted = compact();
      await hold.reached;
      await finish(answer);
      await pi.footerIs(ONE_PENDING);
      const requests = model.requests.length;
      await pi.command("/shepherd");
      expect(model.requests).toHaveLength(requests);
      hold.release();
      await compacted;
      wakes.push([answer]);
      await pi.acknowledged(...wakes);
      expect(await pi.log()).toContain(`"text":"${answer}"`);
    };
    const long = "A prompt that is long enough to be worth a summary. ".repeat(5);
    await pi.turn(long);
    await pi.turn(long);
    await during("Manual", () => pi.send("compact"));

    model.script = inOrder({ text: "Full", usage: { input: 195_000, output: 10 } }, "Noted.");
    await during("Threshold", () => pi.send("prompt", { message: long }));

    model.script = inOrder(OVERFLOW, "Noted.");
    await finish("Overflow");
    await until(() => pi.wakes.length > wakes.length);
    await pi.footerIs("◆ Shepherd");
    // Some Pis summarise the wake away before they try again, and it then comes once more.
    expect(model.requests.at(-1).fresh).toContain('"text":"Overflow"');
  });

  test("hidden context keeps the cached prefix, across a reload too, and stays out of the session file", async () => {
    const { world, model, reviewer, pi, finish, get } = await ownedWorkspace(version);
    model.script = ({ fresh }) => (fresh.includes("Use a tool") ? { shell: "true" } : "Noted.");
    const snapshots = () => model.requests.at(-1).messages.filter(({ text }) => text.includes("Shepherd's snapshot"));
    await pi.turn("Use a tool");
    await pi.turn("Nothing has changed");
    expect(snapshots()).toHaveLength(1);
    expect(snapshots()[0].text).toContain("reviewer · Codex");
    expect(snapshots()[0].text).not.toContain(`"${pi.pane.id}"`);

    await finish("Two faults");
    await pi.acknowledged(["Two faults"]);
    await pi.reload();
    await pi.footerIs("◆ Shepherd");
    await pi.turn("Use a tool");
    expect(snapshots().map(({ text }) => text.includes("Review it"))).toEqual([false, true]);

    // A conflict reaches the model with the next wake or prompt, unasked and only once.
    const builder = world.addAgent({ kind: "claude", name: "builder", cwd: reviewer.cwd });
    for (const agent of [reviewer, builder]) agent.prompt("Fix it").edit("src/cart.ts", "old", "new");
    await until(async () => (await get(builder.pane)).history.conflicts.length > 0);
    const told = () => model.requests.at(-1).messages.flatMap(({ text }) => text.match(/"conflict":"[^"]*"/g) ?? []);
    reviewer.answer("Fixed");
    await pi.acknowledged(["Two faults"], ["Fixed"]);
    await pi.turn("And now?");
    expect(told().sort()).toEqual(
      ["builder", "reviewer"].map((name) => `"conflict":"src/cart.ts is also edited by ${name}"`),
    );
    expectCachedPrefix(model);
    expect(await pi.log()).not.toContain("Shepherd's snapshot");
  });

  test("with ten agents, an outcome and a prompt add about 1,000 characters besides the answer", async () => {
    const { world, model, pi, finish, get } = await ownedWorkspace(version);
    const history = (past) => past.turn("An earlier task. ".repeat(20), "An earlier answer. ".repeat(40));
    const agents = Array.from({ length: 9 }, (_, n) =>
      world.addAgent({ kind: KINDS[n % 5], name: `worker${n}`, history }),
    );
    for (const { pane } of agents) await until(async () => (await get(pane)).history.messageCount === 2);
    const size = () => model.requests.at(-1).messages.reduce((sum, { text }) => sum + text.length, 0);
    await pi.turn("First");
    const answers = Array.from({ length: 20 }, (_, n) => `Result ${n}. ${"Details. ".repeat(30)}`.trim());
    for (const [round, answer] of answers.entries()) {
      const before = size();
      await finish(answer, agents[round % 9]);
      await pi.acknowledged(...answers.slice(0, round + 1).map((each) => [each]));
      await pi.turn("Go on");
      expect(size() - before - answer.length).toBeLessThan(1000);
    }
    expect(model.requests.at(-1).messages.filter(({ text }) => text.includes("Result 7."))).toHaveLength(1);
    expectCachedPrefix(model);
  });

  test("--no-session", async () => {
    const { pi, finish } = await ownedWorkspace(version, { args: ["-e", EXTENSION, "--no-session"] });
    await finish("A");
    await pi.acknowledged(["A"]);
  });
});
