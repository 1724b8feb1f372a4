import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../../../src/index.ts";

const REPORTED = { pane_id: "w1:p2", source: "herdr:claude", agent: "claude", agent_session_id: "abc" };

/** What needs a real shell in each pane. */
export function terminalConformance(subject) {
  async function withAgent(args = []) {
    const world = await subject();
    const pane_id = await world.split();
    const started = await until(() => world.call("agent.start", { name: "scout", kind: "claude", pane_id, args }));
    const agentWhen = (condition) =>
      until(async () => [await world.call("agent.get", { target: "scout" })].find(condition), { what: `${condition}` });
    await agentWhen((agent) => agent.interactive_ready && agent.terminal_title);
    const say = (text) => world.call("pane.send_input", { pane_id, text, keys: ["enter"] });
    const file = (name) => readFileSync(join(world.home, name), "utf8");
    return { ...world, started, agentWhen, say, file };
  }

  test("a pane's environment is frozen at spawn, and Herdr's ids win", async () => {
    const { herdr, call, split } = await subject();
    const pane_id = await split({ env: { EXTRA: "it's", HERDR_PANE_ID: "mine" } });
    await call("pane.move", { pane_id, destination: { type: "new_workspace" } });
    const text = 'echo "<$HERDR_ENV $HERDR_PANE_ID $HERDR_TAB_ID $HERDR_WORKSPACE_ID $EXTRA $HERDR_SOCKET_PATH>"';
    await call("pane.send_input", { pane_id, text, keys: ["enter"] });
    const screen = async () => (await call("pane.read", { pane_id, source: "recent_unwrapped" })).text;
    await expect.poll(screen, { timeout: 30_000 }).toContain(`<1 w1:p2 w1:t1 w1 it's ${herdr.socketPath}>`);
  });

  test("a shell that ends takes its pane with only pane.exited", async () => {
    const { call, code, split, listen } = await subject();
    const { first } = await listen("pane.closed", "pane.exited");
    await call("pane.send_input", { pane_id: await split(), text: "exit", keys: ["enter"] });
    expect(await first(1)).toMatchObject([{ event: "pane.exited", pane_id: "w1:p2" }]);
    expect(await code("pane.get", { pane_id: "w1:p2" })).toBe("pane_not_found");
  });

  test("a launch returns at once, passes its arguments whole, and refuses what it must", async () => {
    const { started, home, call, code, file } = await withAgent(["two words", "$HOME;'"]);
    expect(started.agent).toMatchObject({ name: "scout", launch_pending: true, agent_status: "unknown" });
    expect(started.agent.agent).toBeUndefined();
    expect(file("arguments")).toBe("two words\n$HOME;'\n");
    const { foreground_processes } = await call("pane.process_info", { pane_id: "w1:p2" });
    expect(foreground_processes).toMatchObject([
      { name: "claude", cwd: home, argv: expect.arrayContaining(["two words"]) },
    ]);

    const start = (params) => code("agent.start", { name: "other", kind: "claude", pane_id: "w1:p1", ...params });
    expect([
      await start({ name: "Other" }),
      await start({ name: "scout" }),
      await start({ kind: "nope" }),
      await start({ args: ["a\nb"] }),
      await start({ pane_id: "w1:p9" }),
      await start({ pane_id: "w1:p2" }),
      await start({ timeout_ms: 3000 }),
      await code("agent.prompt", { target: "scout", text: "" }),
      await code("agent.send_keys", { target: "scout", keys: ["nope"] }),
    ]).toEqual([
      "invalid_agent_name",
      "agent_name_taken",
      "unsupported_agent_kind",
      "invalid_agent_argument",
      "agent_pane_not_found",
      "agent_pane_busy",
      "invalid_agent_timeout",
      "empty_agent_prompt",
      "invalid_key",
    ]);
  });

  test("a missing program shows only as a name that vanishes", async () => {
    const { call, code } = await subject();
    await until(() => call("agent.start", { name: "ghost", kind: "kimi", pane_id: "w1:p1", timeout_ms: 3001 }));
    await until(async () => (await code("agent.get", { target: "ghost" })) === "agent_not_found");
    expect(await call("agent.list")).toEqual([]);
  });

  test("a prompt's wait spans the turn, stalls when nothing happens, and is refused while blocked", async () => {
    const { home, call, code, agentWhen, say, file } = await withAgent();
    const { revision } = await agentWhen((agent) => agent.terminal_title_stripped === "Fake");
    const turn = call("agent.prompt", { target: "scout", text: "turn", wait: {} });
    await agentWhen((agent) => agent.agent_status === "working");
    expect(await code("agent.wait", { target: "scout", timeout_ms: 50 })).toBe("timeout");
    writeFileSync(join(home, "go"), "");
    expect(await turn).toMatchObject({ agent_status: "idle", revision });

    expect(await code("agent.prompt", { target: "scout", text: "ignored", wait: {} })).toBe("agent_prompt_stalled");
    await say("ask");
    await agentWhen((agent) => agent.agent_status === "blocked");
    expect(await code("agent.prompt", { target: "scout", text: "refused" })).toBe("agent_blocked");
    expect(file("heard")).toBe("turn\nignored\nask\n");
  });

  test.each([
    ["pane.close", {}],
    ["pane.move", { destination: { type: "new_workspace" } }],
  ])("%s ends a wait", async (method, params) => {
    const { call, code, agentWhen } = await withAgent();
    const waiting = code("agent.prompt", { target: "scout", text: "work", wait: {} });
    await agentWhen((agent) => agent.agent_status === "working");
    await call(method, { pane_id: "w1:p2", ...params });
    expect(await waiting).toBe("agent_not_running");
  });

  test("an agent that quits loses its name and session, and leaves its pane and tokens", async () => {
    const { call, listen, say } = await withAgent();
    await call("pane.report_agent_session", { ...REPORTED, agent_session_path: "/dropped.jsonl" });
    await call("pane.report_agent_session", { ...REPORTED, source: "unofficial", agent_session_id: "other" });
    await call("pane.report_metadata", { pane_id: "w1:p2", source: "test", tokens: { a: "1" } });
    expect((await call("agent.get", { target: "scout" })).agent_session).toMatchObject({ kind: "id", value: "abc" });

    const { first } = await listen("pane.agent_detected");
    await say("quit");
    expect((await first(2))[1]).toMatchObject({ agent: "claude", released: true, final_status: "idle" });
    await until(async () => (await call("pane.get", { pane_id: "w1:p2" })).agent_status === "unknown");
    expect(await call("agent.list")).toEqual([]);
    const pane = await call("pane.get", { pane_id: "w1:p2" });
    expect([pane.agent_session, pane.tokens]).toEqual([undefined, { a: "1" }]);
  });

  test("after a handoff a working agent keeps its name and process, and passes through unknown", async () => {
    const { herdr, call, agentWhen, say } = await withAgent();
    await say("work");
    await agentWhen((agent) => agent.agent_status === "working");
    const before = await call("pane.process_info", { pane_id: "w1:p2" });
    await herdr.handoff();
    await agentWhen((agent) => agent.agent_status === "working" && agent.state_change_seq === 1);
    expect(await call("pane.process_info", { pane_id: "w1:p2" })).toEqual(before);
  });

  test("after a handoff a working agent with a session passes through idle as well", async () => {
    const { herdr, call, agentWhen, say } = await withAgent();
    await call("pane.report_agent_session", REPORTED);
    await say("spin");
    await agentWhen((agent) => agent.agent_status === "working");
    await herdr.handoff();
    await agentWhen((agent) => agent.agent_status === "working" && agent.state_change_seq === 2);
  });

  test("after a restart an agent with a session is still listed", async () => {
    const { herdr, call } = await withAgent();
    await call("pane.report_agent_session", REPORTED);
    await herdr.restart();
    expect(await call("agent.list")).toMatchObject([
      { pane_id: "w1:p2", name: "scout", agent_session: { value: "abc" } },
    ]);
  });
}
