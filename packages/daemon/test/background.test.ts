import { expect, test } from "vitest";
import { backgroundOf } from "../src/agents/activity/background.ts";

const NOW = 10_000_000;
const child = (name, more = {}) => ({
  ...{ conversationId: `c-${name}`, sessionId: name, prompt: `Do ${name}`, promptAt: NOW - 500 },
  ...{ activity: "Bash: ls", updatedAt: NOW, endedAt: null, ...more },
});
const delegation = (description, more) => ({ sessionId: null, description, prompt: "", at: NOW - 1000, ...more });
const shown = (summary, subagents, startedAt = 0) =>
  backgroundOf({ background: [], ...summary }, subagents, startedAt, NOW).map(
    ({ description, conversationId }) => `${description}: ${conversationId}`,
  );

test("a command of an earlier process is not running", () => {
  const background = [100, 300].map((at) => ({ kind: "shell", id: `s${at}`, description: `at ${at}`, path: null, at }));
  expect(shown({ background }, [], 200)).toEqual(["at 300: null"]);
});

test("a subagent that nothing waits for runs until its own log ends or has long been silent", () => {
  const delegations = ["busy", "over", "dead", "again"].map((name) =>
    delegation(name, { sessionId: name, at: name === "dead" ? 0 : NOW - 1000 }),
  );
  const subagents = [
    child("busy"),
    child("over", { endedAt: NOW }),
    child("dead", { updatedAt: 1 }),
    child("again", { endedAt: NOW - 2000 }),
  ];
  expect(shown({ delegations }, subagents)).toEqual(["busy: c-busy", "again: c-again"]);
});

test("a subagent without an id is given a log only where its prompt fits one, begun since its call", () => {
  const delegations = ["one", "twin", "old"].map((name) => delegation(name, { prompt: `Do ${name}` }));
  const subagents = [child("one"), child("twin"), child("twin2"), child("old", { promptAt: 1 })];
  expect(shown({ delegations }, subagents)).toEqual(["one: c-one", "twin: null"]);
});

test("a workflow is shown with those of its subagents that still work", () => {
  const background = [{ kind: "subagent", id: "w1", description: "Review", path: null }];
  expect(shown({ background }, [child("a"), child("b", { endedAt: NOW })])).toEqual(["Review: null", "Do a: c-a"]);
});
