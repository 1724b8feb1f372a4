import { expect, test } from "vitest";

export function identityConformance(subject) {
  test("numbers are base 32 and are not reused in a workspace", async () => {
    const { call, split } = await subject();
    const ids = [];
    for (let made = 0; made < 10; made++) {
      ids.push(await split());
      await call("pane.close", { pane_id: ids.at(-1) });
    }
    expect(ids.slice(-3)).toEqual(["w1:p9", "w1:pA", "w1:pB"]);
  });

  test("a move keeps the terminal, and the old id works for panes but not for agents", async () => {
    const { call, code, split, report, listen } = await subject();
    await report(await split(), "idle");
    const before = await call("agent.rename", { target: "w1:p2", name: "scout" });
    const { first } = await listen("pane.moved");
    await call("pane.move", { pane_id: "w1:p2", destination: { type: "new_workspace" } });

    const moved = { pane_id: "w2:p1", terminal_id: before.terminal_id };
    expect(await first(1)).toMatchObject([{ previous_pane_id: "w1:p2", pane: moved }]);
    expect(await call("pane.get", { pane_id: "w1:p2" })).toMatchObject(moved);
    expect(await call("agent.get", { target: "scout" })).toMatchObject(moved);
    for (const target of ["w1:p2", before.terminal_id, "helper"]) {
      expect(await code("agent.get", { target })).toBe("agent_not_found");
    }
  });

  test("a move within the workspace keeps the pane id", async () => {
    const { call, split } = await subject();
    const { pane } = await call("pane.move", { pane_id: await split(), destination: { type: "new_tab" } });
    expect(pane).toMatchObject({ pane_id: "w1:p2", tab_id: "w1:t2" });
  });

  test.each(["handoff", "restart"])("a %s keeps pane ids and forgets the rest", async (succession) => {
    const { herdr, home, call, code, split, listen } = await subject();
    await call("pane.move", { pane_id: await split(), destination: { type: "new_workspace" } });
    await call("workspace.create", { cwd: home });
    await call("workspace.close", { workspace_id: "w3" });
    await call("pane.report_metadata", { pane_id: "w2:p1", source: "test", tokens: { a: "1" } });
    await call("agent.view.set", { source: "test" });
    const before = await call("pane.get", { pane_id: "w2:p1" });
    const { closed } = await listen("pane.closed");

    await herdr[succession]();

    expect(await closed).toMatchObject({ code: "herdr_disconnected" });
    const after = await call("pane.get", { pane_id: "w2:p1" });
    expect(after.terminal_id).not.toBe(before.terminal_id);
    expect([before.revision, after.revision, after.tokens]).toEqual([1, 0, undefined]);
    expect(await code("pane.get", { pane_id: "w1:p2" })).toBe("pane_not_found");
    expect(await call("agent.view.clear", { source: "other" })).toMatchObject({ active: false });
    expect((await call("workspace.create", { cwd: home })).workspace.workspace_id).toBe("w3");
    expect(await split()).toBe("w1:p3");
  });
}
