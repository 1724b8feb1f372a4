import { existsSync } from "node:fs";
import { listSessions } from "@shepherd/herdr";
import { expect, test } from "vitest";
import { until } from "../../../src/index.ts";

const subscription = (...subscriptions) => ({ id: "s", method: "events.subscribe", params: { subscriptions } });

export function wireConformance(subject) {
  test("answers one request and closes", async () => {
    const { raw } = await subject();
    const ping = '{"id":"a","method":"ping","params":{},"extra":1}\n';
    expect(await raw(ping + ping).all()).toMatchObject([{ id: "a", result: { type: "pong" } }]);
  });

  test("answers what it cannot decode with an empty id, and what is too long or blank with nothing", async () => {
    const { raw } = await subject();
    for (const request of [
      "nonsense\n",
      { id: 1, method: "ping", params: {} },
      { id: "a", method: "ping" },
      { id: "a", method: "nope", params: {} },
      { id: "a", method: "pane.get", params: {} },
      subscription({ type: "pane.created" }, { type: "nope" }),
      subscription({ type: "pane.agent_status_changed" }),
    ]) {
      expect(await raw(request).all()).toMatchObject([{ id: "", error: { code: "invalid_request" } }]);
    }
    expect(await raw("\n").all()).toEqual([]);
    expect(await raw({ id: "x".repeat(1024 * 1024), method: "ping", params: {} }).all()).toEqual([]);
  });

  test("one unknown pane fails a whole subscription", async () => {
    const { raw } = await subject();
    const request = subscription({ type: "pane.created" }, { type: "pane.agent_status_changed", pane_id: "w1:p9" });
    expect(await raw(request).all()).toMatchObject([{ id: "s:sub:1:probe", error: { code: "pane_not_found" } }]);
  });

  test.each(["write", "end"])("a subscription ends on the client's %s", async (action) => {
    const { raw } = await subject();
    const stream = raw(subscription({ type: "pane.closed" }));
    await until(() => stream.lines().length);
    stream.socket[action](action === "write" ? "\n" : undefined);
    expect(await stream.all()).toEqual([{ id: "s", result: { type: "subscription_started" } }]);
  });

  test("lifecycle events are spelled with an underscore, and status events with a dot", async () => {
    const { raw, report } = await subject();
    const status = { type: "pane.agent_status_changed", pane_id: "w1:p1" };
    const stream = raw(subscription({ type: "pane.agent_detected" }, status));
    await until(() => stream.lines().length);
    await report("w1:p1", "working");
    await until(() => stream.lines().length === 3);
    const data = { pane_id: "w1:p1", workspace_id: "w1", agent: "helper" };
    expect(stream.lines()).toContainEqual({
      event: "pane_agent_detected",
      data: { type: "pane_agent_detected", ...data },
    });
    expect(stream.lines()).toContainEqual({ event: status.type, data: { ...data, agent_status: "working" } });
  });

  test("a shell is a pane but no agent, and absent fields are left out", async () => {
    const { raw, report, split, home } = await subject();
    await report(await split(), "idle");
    const [{ result }] = await raw({ id: "a", method: "session.snapshot", params: {} }).all();
    const common = { terminal_id: expect.stringMatching(/^term_[0-9a-f]+$/), workspace_id: "w1", tab_id: "w1:t1" };
    const { foreground_cwd: _, ...shell } = result.snapshot.panes[0];
    expect(shell).toEqual({
      ...common,
      pane_id: "w1:p1",
      focused: true,
      cwd: home,
      agent_status: "unknown",
      revision: 0,
      scroll: expect.any(Object),
    });
    expect(result.snapshot.agents).toMatchObject([
      { ...common, pane_id: "w1:p2", agent: "helper", state_change_seq: 1 },
    ]);
    expect(result.snapshot.panes[1]).not.toHaveProperty("state_change_seq");
    expect(JSON.stringify(result)).not.toContain("null");
  });

  test("a named session is found by the directory scan, and leaves no socket when it stops", async () => {
    const { herdr, env } = await subject({ session: "api" });
    const running = async () => (await listSessions(env)).map(({ name, running }) => `${name} ${running}`);
    expect(await running()).toEqual(["default false", "api true"]);
    await herdr.stop();
    expect(await running()).toEqual(["default false", "api false"]);
    await until(() => !existsSync(herdr.socketPath));
  });
}
