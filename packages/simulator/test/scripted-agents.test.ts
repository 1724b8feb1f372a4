import { readFileSync, statSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { readWholeLog } from "../../agents/src/index.ts";
import { fill, KINDS, ScriptedAgent } from "../src/index.ts";
import { testFolder } from "../src/testing.ts";

function start(kind, options = {}) {
  const agent = new ScriptedAgent({ kind, home: testFolder(), cwd: "/work/家計簿 app", ...options });
  onTestFinished(() => agent.close());
  const expectReading = async () => {
    const { entries } = await readWholeLog(agent.logPath, {
      sessionId: kind === "opencode" ? agent.sessionId : undefined,
    });
    expect(entries.filter(({ role }) => role !== "notice")).toMatchObject(
      agent.written.map(({ role, text, toolName, isError }) =>
        role === "tool_result" ? { role, toolName, text: expect.stringContaining(text), isError } : { role, text },
      ),
    );
  };
  return { agent, expectReading };
}

describe.each(KINDS)("%s", (kind) => {
  test("every step reads back as written", async () => {
    const { agent, expectReading } = start(kind);
    agent.prompt("Fix it").think("Look first", "tool").tool("ls", "a.ts", { say: "Looking." });
    agent.steer("And the docs").tool("npm test", "1 failed", { exitCode: 1 }).ask("Go on?").toolResult("Yes");
    agent.apiError("Overloaded", { retried: true }).think("Sum up").answer("直しました。").title("A fix");
    agent.prompt("Again").apiError("Refused").prompt("Write a book").interrupt("Chapter one");
    agent.prompt("Sleep").toolCall("sleep 60").interrupt().turn("Bye", "Bye.");
    await expectReading();
    agent.fork().turn("In the fork", "Yes.");
    await expectReading();
    agent.newSession().turn("Afresh", "Hello.");
    await expectReading();
  });

  test("a filled log reaches its size and reads back as written", async () => {
    const { agent, expectReading } = start(kind);
    fill(agent, { messages: 150 });
    expect(agent.written.length).toBeGreaterThanOrEqual(150);
    await expectReading();
    fill(agent, { bytes: 2e6 });
    expect(statSync(agent.logPath).size).toBeGreaterThan(2e6);
  });
});

test("a seed fixes every byte", () => {
  const logs = [];
  for (const seed of [7, 7, 8]) {
    const { agent } = start("claude", { seed, now: () => 0 });
    fill(agent, { seed, messages: 50 });
    logs.push(readFileSync(agent.logPath, "utf8"));
  }
  expect(logs[1]).toBe(logs[0]);
  expect(logs[2]).not.toBe(logs[0]);
});
