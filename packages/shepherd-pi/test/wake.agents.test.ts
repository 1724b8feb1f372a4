import { join } from "node:path";
import { Hold, inOrder, mergeJsonFile, REAL_PIS, until, writeText } from "@shepherd/simulator";
import { describe, expect, test } from "vitest";
import { EXTENSION } from "./rpc-pi.ts";
import { ownedWorkspace } from "./workspace.ts";

const ONE_PENDING = "◆ Shepherd · 1 agent update";
const OVERLOADED = { error: { status: 529, message: "Overloaded" } };
const REFUSAL = { error: { status: 400, message: "Bad request" } };
const OVERFLOW = { error: { status: 400, message: "prompt is too long: 250000 tokens > 200000 maximum" } };

const isWake = ({ fresh }) => fresh.includes("agent update");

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

  test("a failed or aborted wake stays pending and rides with the next turn; a retried one counts", async () => {
    const { model, pi, finish } = await ownedWorkspace(version);
    model.script = inOrder(REFUSAL, "Noted.");
    await finish("A");
    await until(() => pi.events("agent_end").length === 1);
    await pi.atRest();
    expect(pi.status("shepherd")).toBe(ONE_PENDING);
    await pi.turn("Go on");
    await pi.acknowledged(["A"], ["A"]);
    expect(model.requests).toHaveLength(2);

    const hold = new Hold();
    model.script = inOrder({ text: "Let me", holdAfterText: hold }, "Noted.");
    await finish("B");
    await hold.reached;
    await pi.send("abort");
    hold.release();
    await pi.atRest();
    await pi.turn("Again");
    await pi.acknowledged(["A"], ["A"], ["B"], ["B"]);
    expect(model.requests).toHaveLength(4);

    model.script = inOrder(OVERLOADED, OVERLOADED, { shell: "true" }, "Noted.");
    await finish("C");
    await pi.acknowledged(["A"], ["A"], ["B"], ["B"], ["C"]);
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
    const { model, pi, finish } = await ownedWorkspace(version);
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
    expect(snapshots().at(-1).text).toContain("Two faults");

    for (const [index, { messages }] of model.requests.slice(0, -1).entries()) {
      expect(model.requests[index + 1].messages.slice(0, messages.length)).toEqual(messages);
    }
    expect(await pi.log()).not.toContain("Shepherd's snapshot");
  });

  test("--no-session", async () => {
    const { pi, finish } = await ownedWorkspace(version, { args: ["-e", EXTENSION, "--no-session"] });
    await finish("A");
    await pi.acknowledged(["A"]);
  });
});
