import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withHook } from "../src/cli/handlers/claude-hook.ts";

const COMMAND = "'/opt/launcher/dist/cli.mjs' hook claude";
const hookOf = (command: string) => ({ type: "command", command });
const ENTRY = { matcher: "Agent|Task", hooks: [hookOf(COMMAND)] };

test("installing only inserts, and uninstalling gives back every byte", async () => {
  const others = fc.dictionary(fc.string({ unit: "binary" }), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
  const entries = fc.array(fc.constant({ matcher: "Bash", hooks: [hookOf("audit")] }), { maxLength: 2 });
  const hooks = fc.record({ PreToolUse: entries, Stop: entries }, { requiredKeys: [] });
  const settings = fc.tuple(others, fc.record({ hooks }, { requiredKeys: [] }), others);
  const layout = fc.tuple(fc.constantFrom("", " ", "    ", "\t"), fc.constantFrom("\n", "\r\n"), fc.boolean());
  const restores = fc.property(settings, layout, (parts, [indent, newline, marked]) => {
    const json = JSON.stringify(Object.assign({}, ...parts), null, indent);
    const text = `${marked ? "\ufeff" : ""}${json}\n`.replaceAll("\n", newline);
    const installed = withHook(text, COMMAND);
    const before = JSON.parse(json);
    const PreToolUse = [...(before.hooks?.PreToolUse ?? []), ENTRY];
    expect(JSON.parse(installed.trim())).toEqual({ ...before, hooks: { ...before.hooks, PreToolUse } });
    expect(withHook(installed, COMMAND)).toBe(installed);
    expect(withHook(installed, null)).toBe(text);
  });
  await checkProperty(restores, 300);
});

test("what a parser would respell stays as it was written, and the hook takes the file's layout", () => {
  const text = '{\n\t"n": 1.0,\n\t"10": 12345678901234567890,\n\n\t"2": ["\\u00e9\\/", "x"]\n}';
  const added = JSON.stringify({ hooks: { PreToolUse: [ENTRY] } }, null, "\t").slice(1);
  expect(withHook(text, COMMAND)).toBe(`${text.slice(0, -2)},${added}`);
});

test("an older hook is replaced, and one that shares an entry is taken out alone", () => {
  const settings = (...hooks) => JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Agent|Task", hooks }] } }, null, 2);
  const older = hookOf("shepherd-launch hook claude");
  expect(JSON.parse(withHook(settings(older), COMMAND))).toEqual({ hooks: { PreToolUse: [ENTRY] } });
  expect(withHook(settings(older, hookOf("audit")), null)).toBe(settings(hookOf("audit")));
});

test.each(['{"hooks": []}', '{"a": 1,}', '{"hooks": {}, "hooks": {}}', "[]"])("%s is refused", (text) => {
  expect(() => withHook(text, COMMAND)).toThrow();
});
