import { expect, test } from "vitest";
import { until } from "../../../src/index.ts";

const statusOf = (pane_id, agent_status) => ({ type: "pane.agent_status_changed", pane_id, agent_status });
const statuses = (events) => events.map((event) => event.agent_status);

export function eventConformance(subject) {
  test("old lifecycle events are replayed, one for each subscription in turn", async () => {
    const { call, split, listen } = await subject();
    for (const pane_id of [await split(), await split()]) await call("pane.close", { pane_id });
    const { first } = await listen("pane.closed", "pane.created");
    expect((await first(5)).map((it) => `${it.event} ${it.pane_id ?? it.pane.pane_id}`)).toEqual([
      "pane.closed w1:p2",
      "pane.created w1:p1",
      "pane.closed w1:p3",
      "pane.created w1:p2",
      "pane.created w1:p3",
    ]);
  });

  test("the panes of a closed tab or workspace go with no event of their own", async () => {
    const { home, call, split, listen } = await subject();
    const { first } = await listen("pane.closed");
    await call("tab.close", { tab_id: (await call("tab.create", { workspace_id: "w1" })).tab.tab_id });
    await call("workspace.create", { cwd: home });
    await call("workspace.close", { workspace_id: "w2" });
    await call("pane.close", { pane_id: await split() });
    expect(await first(1)).toMatchObject([{ pane_id: "w1:p3" }]);
    expect(await (await listen("tab.closed", "workspace.closed")).first(2)).toMatchObject([
      { event: "tab.closed", tab_id: "w1:t2" },
      { event: "workspace.closed", workspace_id: "w2" },
    ]);
  });

  test("a status subscription starts at now and gets every transition, unless its filter already matches", async () => {
    const { report, listen } = await subject();
    await report("w1:p1", "blocked");
    expect(statuses(await (await listen(statusOf("w1:p1", "blocked"))).first(1))).toEqual(["blocked"]);
    const { first } = await listen(statusOf("w1:p1"));
    for (const state of ["working", "idle", "working"]) await report("w1:p1", state);
    expect(statuses(await first(3))).toEqual(["working", "idle", "working"]);
  });

  test("a turn out of sight ends in done, and being seen moves no counter", async () => {
    const { call, report, listen } = await subject();
    await call("tab.create", { workspace_id: "w1" });
    const { first } = await listen(statusOf("w1:p2"));
    for (const state of ["working", "idle"]) for (const pane of ["w1:p1", "w1:p2"]) await report(pane, state);
    expect(await call("agent.list")).toMatchObject([
      { agent_status: "idle", state_change_seq: 3, revision: 0 },
      { agent_status: "done", state_change_seq: 4, revision: 0 },
    ]);
    expect((await call("workspace.get", { workspace_id: "w1" })).agent_status).toBe("done");
    expect(await call("agent.focus", { target: "w1:p2" })).toMatchObject({ agent_status: "idle", state_change_seq: 4 });
    expect(statuses(await first(3))).toEqual(["working", "done", "idle"]);
  });

  test("a status repeats when only the presentation changed", async () => {
    const { call, report, listen } = await subject();
    await report("w1:p1", "working");
    const { first } = await listen(statusOf("w1:p1"));
    await call("pane.report_metadata", { pane_id: "w1:p1", source: "test", display_agent: "Scout" });
    expect(statuses(await first(1))).toEqual(["working"]);
  });

  test("after a move a status subscription reports the new pane id", async () => {
    const { call, split, report, listen } = await subject();
    await report(await split(), "idle");
    const { first } = await listen(statusOf("w1:p2"));
    await call("pane.move", { pane_id: "w1:p2", destination: { type: "new_workspace" } });
    await report("w2:p1", "working");
    expect(await first(1)).toMatchObject([{ pane_id: "w2:p1", agent_status: "working" }]);
  });

  test("a closed pane's status subscription goes quiet, and the rest of the stream lives on", async () => {
    const { call, split, report, listen } = await subject();
    const { events } = await listen(statusOf(await split()), statusOf("w1:p1"));
    await call("pane.close", { pane_id: "w1:p2" });
    await report("w1:p1", "working");
    await until(() => events.length);
    expect(events).toMatchObject([{ pane_id: "w1:p1" }]);
  });
}
