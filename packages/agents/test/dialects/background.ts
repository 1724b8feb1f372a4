import { answer, asClaude, attached, call, log, result, SESSION, system, typed, user } from "./claude-records.ts";
import * as codex from "./codex-records.ts";

const tool = (name, id, toolUseResult) => [
  call(`m-${name}-${id}`, `t-${name}-${id}`, name, { command: id }),
  result(`t-${name}-${id}`, "ok", false, { toolUseResult }),
];
const launch = (id) => tool("Agent", id, { status: "async_launched", agentId: id, description: `Study ${id}` });
const started = (id) => `Agent(${id}): Started subagent ${id} in the background.`;
const news = (id) =>
  `<task-notification>\n<task-id>${id}</task-id>\n<status>completed</status>\n<summary>${id} is over</summary>\n</task-notification>`;
const notified = (id) => user(news(id), { origin: { kind: "task-notification" } });
const ended = (text, pendingBackgroundAgentCount = undefined) => [
  answer(text),
  system("turn_duration", { pendingBackgroundAgentCount }),
];
const setGoal = (condition) => [
  attached({ type: "goal_status", met: false, sentinel: true, condition }),
  user(`<command-name>/goal</command-name>\n<command-args>${condition}</command-args>`),
];
const subagent = (id) => ({
  kind: "subagent",
  id,
  description: `Study ${id}`,
  path: `${SESSION}/subagents/agent-${id}.jsonl`,
});

const CLAUDE = [
  {
    name: "a turn is held by the subagent that has not reported",
    records: log(typed("Go"), ...launch("a1"), ...launch("a2"), ...ended("Soon", 2), notified("a1"), answer("Half")),
    lines: ["user: Go", started("a1"), started("a2"), "assistant: Soon", "notice: a1 is over", "assistant: Half"],
    endings: ["completed held: Half"],
    summary: { background: [subagent("a2")] },
  },
  {
    name: "a prompt steers a held turn, and a shell holds nothing",
    records: log(
      typed("Go"),
      ...launch("a1"),
      ...tool("Bash", "serve", { backgroundTaskId: "b1" }),
      ...ended("Soon", 1),
      typed("How far?"),
      ...ended("Nearly", 1),
      notified("a1"),
      ...ended("All done"),
    ),
    lines: [
      "user: Go",
      started("a1"),
      "Bash(serve): ok",
      "assistant: Soon",
      "user: How far?",
      "assistant: Nearly",
      "notice: a1 is over",
      "assistant: All done",
    ],
    endings: ["completed: All done"],
    summary: { background: [{ kind: "shell", id: "b1", description: "serve", path: null }] },
  },
  {
    name: "subagents that were collected, stopped or heard from in mid-turn hold nothing",
    records: log(
      typed("Go"),
      ...["a1", "a2", "a3"].flatMap(launch),
      ...tool("TaskOutput", "a1", { task: { task_id: "a1", status: "completed" } }),
      ...tool("TaskStop", "a2", { task_id: "a2" }),
      attached({ type: "queued_command", commandMode: "task-notification", prompt: news("a3") }),
      answer("Done"),
    ),
    lines: [
      "user: Go",
      started("a1"),
      started("a2"),
      started("a3"),
      "TaskOutput(a1): ok",
      "TaskStop(a2): ok",
      "notice: a3 is over",
      "assistant: Done",
    ],
    endings: ["completed: Done"],
    summary: { background: [] },
  },
  {
    name: "the count at a turn's end outranks the list of subagents",
    records: log(
      typed("Go"),
      ...launch("a1"),
      ...ended("Soon", 1),
      typed("After a restart"),
      ...ended("It is gone"),
      typed("Again"),
      ...ended("Waiting", 1),
    ),
    lines: [
      "user: Go",
      started("a1"),
      "assistant: Soon",
      "user: After a restart",
      "assistant: It is gone",
      "user: Again",
      "assistant: Waiting",
    ],
    endings: ["completed: It is gone", "completed held: Waiting"],
  },
  {
    name: "where subagents are not counted, the next prompt ends the wait for them",
    records: log(typed("Go"), ...launch("a1"), ...ended("Soon"), typed("Next"), ...ended("Done")),
    lines: ["user: Go", started("a1"), "assistant: Soon", "user: Next", "assistant: Done"],
    endings: ["completed: Soon", "completed: Done"],
  },
  {
    name: "an interrupt is not held, and a resumed subagent is waited for",
    records: log(
      typed("Go"),
      ...launch("a1"),
      user("[Request interrupted by user]"),
      notified("a1"),
      ...tool("SendMessage", "a1", { resumedAgentId: "a1" }),
      answer("Asked again"),
    ),
    lines: [
      "user: Go",
      started("a1"),
      "notice: Interrupted",
      "notice: a1 is over",
      "SendMessage(a1): ok",
      "assistant: Asked again",
    ],
    endings: ["interrupted: ", "completed held: Asked again"],
  },
  {
    name: "a goal holds the answer until it is judged to be met",
    records: log(
      ...setGoal("tests pass"),
      answer("Passing"),
      attached({ type: "goal_status", met: true, condition: "tests pass" }),
      ...setGoal("docs build"),
      answer("Building"),
    ),
    lines: ["user: /goal tests pass", "assistant: Passing", "user: /goal docs build", "assistant: Building"],
    endings: ["completed: Passing", "completed held: Building"],
    summary: { background: [{ kind: "goal", description: "docs build" }] },
  },
].map(asClaude);

const { event, said } = codex;
const goal = (status, tokensUsed = 0, more = {}) =>
  event("thread_goal_updated", { goal: { objective: "tests pass", status, tokensUsed }, ...more });
const nextStep = event("task_started", { turn_attribution: { turn_trigger: "goal" } });
const step = (text, ...work) => [nextStep, ...work, said(text), event("task_complete")];
const rollout = (...records) => codex.legacy(codex.meta(codex.thread(3)), ...records);

const CODEX = [
  {
    name: "a goal holds each step",
    records: rollout(goal("active"), step("One"), step("Two")),
    lines: ["user: /goal tests pass", "assistant: One", "assistant: Two"],
    endings: ["completed held: Two"],
    summary: { background: [{ kind: "goal", description: "tests pass" }] },
  },
  {
    name: "a goal is paused, resumed, and finished from a script",
    records: rollout(
      goal("active"),
      step("One"),
      nextStep,
      event("turn_aborted"),
      goal("paused", 9),
      goal("active", 9),
      step(
        "Two",
        codex.response("custom_tool_call", { call_id: "c1", name: "exec", input: "tools.goals__update_goal({})" }),
        codex.output("c1", "ok"),
      ),
    ),
    lines: [
      "user: /goal tests pass",
      "assistant: One",
      "notice: Interrupted",
      "user: /goal resume",
      "exec(tools.goals__update_goal({})): ok",
      "assistant: Two",
    ],
    endings: ["interrupted: One", "completed: Two"],
    summary: { background: [] },
  },
  {
    name: "a goal that the model sets is no prompt",
    records: rollout(
      codex.asked("Keep at it"),
      codex.response("function_call_output", { name: "goal_objective", output: "tests pass" }),
      goal("active", 0, { turnId: "t1" }),
      said("One"),
      event("task_complete"),
      step("Two", codex.call("c1", "update_goal", { status: "complete" }), codex.output("c1", "ok")),
    ),
    lines: ["user: Keep at it", "assistant: One", "update_goal(status=complete): ok", "assistant: Two"],
    endings: ["completed: Two"],
  },
  {
    name: "a goal that took no next step was cleared",
    records: rollout(goal("active"), step("One"), Array(9).fill(event("token_count")), codex.turn("Next", "Done")),
    lines: ["user: /goal tests pass", "assistant: One", "user: Next", "assistant: Done"],
    endings: ["completed: One", "completed: Done"],
  },
].map(codex.asCodex);

export const BACKGROUND = [...CLAUDE, ...CODEX];
