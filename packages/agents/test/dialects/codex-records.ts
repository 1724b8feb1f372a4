import { ticker } from "../support/follow.ts";

export const thread = (number) => `01a2d59b-000${number}-7000-8000-000000000000`;
export const rollout = (name, day = "02") =>
  `.codex/sessions/2027/01/${day}/rollout-2027-01-${day}T09-00-00-${name}.jsonl`;

export function legacy(...records) {
  const now = ticker();
  return records.flat().map((record) => ({ timestamp: now(), ...record }));
}
export const paginated = (first, ...records) =>
  legacy(...records).map(({ timestamp, ...record }, index) => ({ timestamp, ordinal: first + index, ...record }));

export const meta = (id, more = {}) => ({
  type: "session_meta",
  payload: { id, cwd: "/app", cli_version: "0.177.4", ...more },
});
export const event = (type, more = {}) => ({ type: "event_msg", payload: { type, ...more } });
export const response = (type, more) => ({ type: "response_item", payload: { type, ...more } });
export const item = (type, more) => event("item_completed", { item: { type, ...more } });
export const asked = (text) => [
  event("task_started"),
  response("message", { role: "user" }),
  item("UserMessage", { content: [{ type: "text", text }] }),
];
export const said = (text, more = {}) => item("AgentMessage", { content: [{ type: "Text", text }], ...more });
export const turn = (prompt, answer) => [...asked(prompt), said(answer), event("task_complete")];
export const legacyTurn = (prompt, answer, turnId) => [
  event("task_started"),
  event("user_message", { message: prompt }),
  event("agent_message", { message: answer, phase: "final_answer" }),
  event("task_complete", { turn_id: turnId }),
];
export const call = (id, name, input) =>
  response("function_call", { call_id: id, name, arguments: JSON.stringify(input) });
export const output = (id, text) => response("function_call_output", { call_id: id, output: text });

export const asCodex = (fixture) => ({ kind: "codex", log: rollout(thread(3)), ...fixture });
