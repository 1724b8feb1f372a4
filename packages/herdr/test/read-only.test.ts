import { expect, test } from "vitest";
import { checkPluginCalls, checkReadOnly } from "../../../scripts/imports/read-only.ts";

const fileOf = (short) => `packages/${short.replace("/", "/src/")}.ts`;
/** Each import is `package/file package/file`. */
const faultsOf = (...imports) =>
  checkReadOnly(imports.map((pair) => pair.split(" ").map(fileOf)).map(([from, to]) => ({ from, to })));

test("the board may focus a pane", () => {
  expect(faultsOf("cli/top/jump herdr/focus", "herdr/focus herdr/request", "daemon/main herdr/index")).toEqual([]);
});

test.each([
  [["daemon/main herdr/focus"]],
  [["daemon/main herdr/index", "herdr/index herdr/focus"]],
  [["daemon/main herdr/request"]],
  [["cli/mcp/index cli/top/jump", "cli/top/jump herdr/focus"]],
  [["cli/top/jump herdr/controller"]],
])("the import check refuses %j", (imports) => {
  expect(faultsOf(...imports)).toEqual([expect.stringContaining(fileOf(imports[0].split(" ")[0]))]);
});

test("the plugin may focus a pane in its one action, and control nothing", () => {
  const faults = (file, call) =>
    checkPluginCalls(fileOf(`shepherd-herdr-plugin/${file}`), `await callHerdr(${call}, {})`);
  expect(faults("next", '"agent.focus"')).toEqual([]);
  expect(
    [faults("main", '"agent.focus"'), faults("next", '"pane.close"'), faults("next", "method")].flat(),
  ).toHaveLength(3);
});
