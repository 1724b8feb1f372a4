import { join } from "node:path";
import { FORMATS } from "@shepherd/simulator";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { toMessage } from "../src/present/message.ts";
import { entriesOf, linesOf, locationOf, Machine } from "./support/machine.ts";

function select(machine, query) {
  const database = new Sqlite(join(machine.home, "index.db"), { readonly: true });
  const rows = database.prepare(query).all();
  database.close();
  return rows;
}

test.each(FORMATS)("%s: the catalog, turns, whole tool inputs and each reply's usage are stored", async (kind) => {
  const machine = new Machine();
  const command = `echo ${"long ".repeat(2000)}end`;
  const agent = machine.addAgent(kind).prompt("Build it").tool(command, "out ".repeat(5000)).answer("Built");
  await machine.read(agent);
  const view = await machine.read(agent.turn("Again", "Done"));

  expect(select(machine, "select kind, session_id as sessionId, first_prompt as prompt from conversations")).toEqual([
    { kind: agent.kind, sessionId: agent.sessionId, prompt: "Build it" },
  ]);
  const turns = select(machine, "select prompt, ending ->> 'seq' as answer from turns order by after_id");
  expect(turns.map(({ prompt, answer }) => [view.entry(prompt).text, view.entry(answer).text])).toEqual([
    ["Build it", "Built"],
    ["Again", "Done"],
  ]);
  const result = toMessage(view.latest("tool_result"), view.id, { full: true });
  expect(JSON.stringify(result.arguments)).toContain(command);
  expect(result.text).toContain("out ".repeat(4999));
  expect(machine.bytesOf("index.db").includes("out ".repeat(1000))).toBe(false);
  const [sums] = select(machine, "select sum(input_tokens) inputTokens, sum(output_tokens) outputTokens from replies");
  expect(view.summary.usage).toMatchObject(sums);
});

test("a tool's input of many megabytes is given whole", async () => {
  const machine = new Machine();
  const command = `cat <<END\n${'a "line"\n'.repeat(800_000)}END`;
  const view = await machine.read(machine.addAgent("claude").prompt("Write it").tool(command, "ok"));
  expect(toMessage(view.latest("tool_result"), view.id, { full: true }).arguments.command === command).toBe(true);
});

test("a position shows the conversation as it was then, whether it was noted or is found by its time", async () => {
  const machine = new Machine();
  const agent = machine.addAgent("pi").turn("One", "First");
  const then = await machine.read(agent);
  const [position, time] = [then.position(), machine.now()];
  const now = await machine.read(agent.turn("Two", "Second").prompt("Three"));
  for (const end of [position, now.positionAt(time)]) {
    const view = machine.archive.view(locationOf(agent), end);
    expect(linesOf(view)).toEqual(["user: One", "assistant: First"]);
    expect(view.summary).toMatchObject({ turn: "finished", ending: then.summary.ending });
    expect(view.summary.usage.totalTokens).toBe(then.summary.usage.totalTokens);
    expect(view.entry(now.tip)).toBeUndefined();
  }
});

test.each(["pi", "opencode"])("%s: a huge message is shown by its ends, and given whole on request", async (kind) => {
  const machine = new Machine();
  const text = `start ${'é🐑"\\\n\u0001 x'.repeat(600_000)} end`;
  const view = await machine.read(machine.addAgent(kind).turn(text, "Read"));
  const prompt = view.latest("user");
  expect(prompt.text.length + prompt.omittedChars).toBe(text.length);
  expect(prompt.text.length).toBeLessThan(1.5e6);
  // A failed `toBe` would print megabytes.
  expect(toMessage(prompt, view.id, { full: true }).text === text).toBe(true);
  expect(entriesOf(view).at(-1).text).toBe("Read");
});
