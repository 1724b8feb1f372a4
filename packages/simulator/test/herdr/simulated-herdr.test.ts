import { existsSync, rmSync } from "node:fs";
import { lifecycleSubscriptions, listSessions } from "@shepherd/herdr";
import { describe, expect, onTestFinished, test } from "vitest";
import { SimulatedHerdr, scratchDirectory, until } from "../../src/index.ts";
import { checkAgainstSchema } from "./schema.ts";

const onLine = checkAgainstSchema();

async function simulate(options = {}) {
  const home = scratchDirectory();
  const herdr = await SimulatedHerdr.start({ home, onLine, ...options });
  onTestFinished(async () => {
    await herdr.stop();
    rmSync(home, { recursive: true });
  });
  async function listen(...types) {
    const events = [];
    const subscriptions = types.map((type) => ({ type }));
    return { events, ...(await herdr.client.subscribe(subscriptions, (event) => events.push(event))) };
  }
  return { herdr, home, client: herdr.client, listen };
}

const flood = (pane, count) => {
  for (let n = 1; n <= count; n++) pane.setTitle(`title ${n}`);
};

describe("0.7.0", () => {
  test("the client pieces a snapshot together, without the fields that came later", async () => {
    const { herdr, client } = await simulate({ version: "0.7.0" });
    herdr.addPane();
    herdr.addAgent({ kind: "codex", name: "scout", status: "working" }).setTitle("a title");
    const snapshot = await client.snapshot();
    expect(snapshot).toMatchObject({
      protocol: 14,
      focused_pane_id: "w1:p1",
      panes: [{ pane_id: "w1:p1" }, { pane_id: "w1:p2" }],
      agents: [{ name: "scout" }],
    });
    expect([snapshot.agents[0].state_change_seq, snapshot.agents[0].terminal_title]).toEqual([undefined, undefined]);
  });

  test("takes a terminal id as an agent's target, and calls an unknown pane an internal error", async () => {
    const { herdr, client } = await simulate({ version: "0.7.0" });
    const target = herdr.addAgent({ kind: "pi" }).terminalId;
    expect(await client.call("agent.get", { target })).toMatchObject({ pane_id: "w1:p1" });
    const subscribing = client.subscribe([{ type: "pane.agent_status_changed", pane_id: "w1:p9" }], () => {});
    await expect(subscribing).rejects.toMatchObject({ code: "internal_error" });
  });

  test("refuses later events and methods, and lifecycleSubscriptions leaves those out", async () => {
    const { herdr, client, listen } = await simulate({ version: "0.7.0" });
    const pane = herdr.addAgent({ kind: "pi" });
    const refused = { code: "invalid_request" };
    await expect(listen("pane.closed", "pane.updated")).rejects.toMatchObject(refused);
    await expect(client.call("agent.prompt", { target: pane.id, text: "hi" })).rejects.toMatchObject(refused);
    expect(lifecycleSubscriptions(14, ["pane.closed", "pane.updated"])).toEqual([{ type: "pane.closed" }]);
    const { events } = await listen("pane.agent_detected");
    pane.release();
    await until(() => events.length === 2);
    expect(events[1].data).toEqual({ pane_id: pane.id, workspace_id: "w1" });
  });
});

test("0.8 replays only what its ring still holds, with no word of the loss", async () => {
  const { herdr, listen } = await simulate();
  flood(herdr.addPane(), 600);
  const { events } = await listen("pane.updated");
  expect((await until(() => events[0])).data.pane.terminal_title).toBe("title 89");
});

describe("0.9", () => {
  test("replays nothing, delivers a burst whole, and ends a stream that falls behind", async () => {
    const { herdr, listen } = await simulate({ version: "0.9" });
    const pane = herdr.addPane();
    const { events, closed } = await listen("pane.created", "pane.updated");
    flood(pane, 500);
    await until(() => events.length === 500);
    expect(new Set(events.map(({ event }) => event))).toEqual(new Set(["pane.updated"]));
    flood(pane, 513);
    expect(await closed).toMatchObject({ code: "events_lost" });
  });

  test("marks a rest that ended work, and answers a prompt only after its Enter", async () => {
    const { herdr, client } = await simulate({ version: "0.9" });
    const pane = herdr.addAgent({ kind: "claude" });
    pane.onPrompt = () => pane.setStatus("working");
    expect(pane.info.completion_seq).toBeUndefined();
    await client.call("agent.prompt", { target: pane.id, text: "go" });
    expect(pane.prompts).toEqual(["go"]);
    pane.finishTurn();
    expect(await client.call("agent.get", { target: pane.id })).toMatchObject({ completion_seq: 3 });
  });
});

describe("scripted panes", () => {
  test("a new shell is busy at first", async () => {
    const { herdr, client } = await simulate({ timing: { shellStartMs: 600_000 } });
    const start = client.call("agent.start", { name: "a", kind: "pi", pane_id: herdr.addPane().id });
    await expect(start).rejects.toMatchObject({ code: "agent_pane_busy" });
  });

  test("an agent blocked at startup keeps its name, and is ready once the dialog is answered", async () => {
    const { herdr, client } = await simulate({ timing: { shellStartMs: 0 } });
    const pane = herdr.addPane();
    herdr.onLaunch = (launched, { kind }) => launched.startAgent({ kind, status: "blocked" });
    herdr.onKeys = (pressed, keys) => keys[0] === "enter" && pressed.setStatus("idle");
    await client.call("agent.start", { name: "a", kind: "codex", pane_id: pane.id });
    expect(await client.call("agent.wait", { target: "a" })).toMatchObject({
      agent_status: "blocked",
      launch_pending: true,
    });
    await client.call("agent.send_keys", { target: "a", keys: ["enter"] });
    expect(pane.info).toMatchObject({ name: "a", interactive_ready: true });
  });

  test("an agent that quits ends a wait with success, and another can take its terminal", async () => {
    const { herdr, client } = await simulate();
    const pane = herdr.addAgent({ kind: "pi", name: "a", status: "working", session: { kind: "path", value: "/a" } });
    const { terminalId } = pane;
    pane.onPrompt = () => pane.release();
    expect(await client.call("agent.prompt", { target: "a", text: "/quit", wait: {} })).toMatchObject({
      agent_status: "idle",
    });
    pane.startAgent({ kind: "gemini" });
    await client.call("pane.report_agent_session", {
      pane_id: pane.id,
      source: "herdr:gemini",
      agent: "gemini",
      agent_session_id: "x",
    });
    expect(pane.info).toMatchObject({
      terminal_id: terminalId,
      agent: "gemini",
      name: undefined,
      agent_session: undefined,
    });
  });
});

describe("faults, as the client reports them", () => {
  test("a hung server answers only ping, and a call can time out or be aborted", async () => {
    const { herdr, client } = await simulate();
    herdr.fault = "hang";
    expect(await client.call("ping", {})).toEqual({ version: "0.8.2", protocol: 20 });
    await expect(client.snapshot({ timeoutMs: 50 })).rejects.toMatchObject({ code: "herdr_unresponsive" });
    await expect(client.snapshot({ signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ name: "TimeoutError" });
    await until(() => herdr.openConnections === 0);
    herdr.fault = "nonsense";
    await expect(client.snapshot()).rejects.toMatchObject({ code: "herdr_invalid_reply" });
  });

  test("dropped events never arrive, and later ones do", async () => {
    const sent = [];
    const { herdr, listen } = await simulate({ version: "0.9", onLine: (line) => sent.push(line) });
    const { events, close, closed } = await listen("pane.created");
    herdr.fault = "drop-events";
    herdr.addPane();
    await until(() => sent.some((line) => line.event));
    herdr.fault = undefined;
    herdr.addPane();
    expect((await until(() => events[0])).data.pane.pane_id).toBe("w1:p2");
    close();
    expect(await closed).toBeUndefined();
  });

  test("a crash leaves a dead socket, and a restart takes it over", async () => {
    const { herdr, home, client } = await simulate();
    await herdr.kill();
    expect(existsSync(herdr.socketPath)).toBe(true);
    expect(await listSessions({ HOME: home })).toMatchObject([{ running: false }]);
    await expect(client.snapshot()).rejects.toMatchObject({ code: "herdr_unreachable" });
    await herdr.restart();
    expect(await client.call("agent.list", {})).toEqual([]);
  });
});
