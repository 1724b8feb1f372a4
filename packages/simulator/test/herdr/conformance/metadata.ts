import { expect, test } from "vitest";
import { until } from "../../../src/index.ts";

const numbered = (prefix, count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [prefix + n, "x"]));

export function metadataConformance(subject) {
  async function reporter() {
    const world = await subject();
    const write = (params) => world.code("pane.report_metadata", { pane_id: "w1:p1", source: "test", ...params });
    return { ...world, write, pane: () => world.call("pane.get", { pane_id: "w1:p1" }) };
  }

  test("tokens are patched, stripped of control characters and cut at 80 code points", async () => {
    const { write, pane } = await reporter();
    await write({ tokens: { a: " two\nlines\u001b ", b: "🐑".repeat(81), c: "gone", d: "gone" } });
    await write({ source: "another", tokens: { c: null, d: " " } });
    expect((await pane()).tokens).toEqual({ a: "twolines", b: "🐑".repeat(80) });
  });

  test("each limit has its error", async () => {
    const { write, code } = await reporter();
    expect([
      await write({ source: "a b", tokens: { a: "1" } }),
      await write({ tokens: { "a.b": "1" } }),
      await write({ tokens: numbered("a", 17) }),
      await write({ tokens: { a: "1" }, ttl_ms: 0 }),
      await write({ tokens: {} }),
      await code("workspace.report_metadata", { workspace_id: "w1", source: "test", tokens: {} }),
      await write({ tokens: numbered("a", 16) }),
      await write({ tokens: numbered("b", 16) }),
      await write({ tokens: { c: "1" } }),
    ]).toEqual([
      "invalid_metadata_source",
      "invalid_metadata_token",
      "invalid_metadata_token",
      "invalid_metadata_ttl",
      "invalid_metadata_request",
      "invalid_metadata_token",
      "ok",
      "ok",
      "metadata_token_limit",
    ]);
  });

  test("a stale seq is accepted and ignored", async () => {
    const { write, pane } = await reporter();
    await write({ tokens: { a: "new" }, seq: 5 });
    expect(await write({ tokens: { a: "old" }, seq: 5 })).toBe("ok");
    expect((await pane()).tokens).toEqual({ a: "new" });
  });

  test("a change is echoed; a rewrite is not, unless it has a TTL; expiry is", async () => {
    const { write, listen } = await reporter();
    const { first } = await listen("pane.updated");
    await write({ tokens: { a: "1" } });
    await write({ tokens: { a: "1" } });
    await write({ tokens: { a: "1" }, ttl_ms: 200 });
    expect((await first(3)).map(({ pane }) => [pane.revision, pane.tokens?.a])).toEqual([
      [1, "1"],
      [2, "1"],
      [3, undefined],
    ]);
  });

  test("workspace tokens expire too", async () => {
    const { call, listen } = await subject();
    const { first } = await listen("workspace.metadata_updated");
    await call("workspace.report_metadata", { workspace_id: "w1", source: "test", tokens: { a: "1" }, ttl_ms: 200 });
    expect((await first(2)).map(({ workspace }) => workspace.tokens)).toEqual([{ a: "1" }, undefined]);
    await until(async () => !(await call("workspace.get", { workspace_id: "w1" })).tokens);
  });

  test("there is one view, and clearing by source spares another's", async () => {
    const { call } = await subject();
    await call("agent.view.set", { source: "first" });
    await call("agent.view.set", { source: "second", filter: { op: "exists", field: { token: "a" } } });
    expect(await call("agent.view.clear", { source: "first" })).toMatchObject({ active: true, source: "second" });
    expect(await call("agent.view.clear", { source: "second" })).toMatchObject({ active: false });
  });
}
