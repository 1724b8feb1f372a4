// Some providers put a signature of the model's thinking into each call's id, which is then hundreds of characters long.
import { expect, test } from "vitest";
import { hermes } from "./dialects/hermes.ts";
import { DIALECTS, install } from "./dialects/index.ts";
import { answer, header, message, reply, tree, user } from "./dialects/pi.ts";
import { readOnce } from "./support/follow.ts";
import { jsonLines, scratch } from "./support/scratch.ts";

const long = (id) => `${"signature".repeat(50)}|${id}`;

const WITH_SHORT_IDS = DIALECTS.filter(({ kind, records }) => kind !== "gemini" && jsonLines(records).includes('"c1"'));

test.each(WITH_SHORT_IDS)("$kind: $name reads the same with long ids", async (fixture) => {
  const content = jsonLines(fixture.records).replace(/"(c\d)"/g, (_, id) => `"${long(id)}"`);
  const log = await readOnce(install(fixture, scratch(), content));
  expect([log.lines, log.endings]).toEqual([fixture.lines, fixture.endings]);
});

test.each(["pi", "omp"])("%s tells apart parallel calls whose ids are long", async (kind) => {
  const paths = ["a.md", "b.md"];
  const calls = paths.map((path) => ({ type: "toolCall", id: long(path), name: "write", arguments: { path } }));
  const results = paths.map((path) =>
    message("toolResult", { toolCallId: long(path), toolName: "write", content: "ok" }),
  );
  const records = [header(), ...tree(user("Write"), reply("toolUse", calls), ...results, answer("Done"))];
  const log = await readOnce(install({ kind, log: "log.jsonl", records }, scratch()));
  expect(log.lines).toEqual(["user: Write", "write(a.md): ok", "write(b.md): ok", "assistant: Done"]);
  expect(log.store.edits.size).toBe(2);
});

test("Hermes goes on working through a call whose id is long", async () => {
  const { session, add, follow } = hermes();
  session("a");
  add("a", "user", "List");
  const call = { id: long("c"), function: { name: "terminal", arguments: '{"command": "ls"}' } };
  add("a", "assistant", "", { tool_calls: JSON.stringify([call]), finish_reason: "tool_calls" });
  const log = await follow("a").catchUp();
  expect(log.summary).toMatchObject({ turn: "working", activity: "terminal: ls" });
  add("a", "tool", '{"output": "a.md"}', { tool_call_id: call.id });
  expect((await log.catchUp()).lines.at(-1)).toBe("terminal(ls): a.md");
});
