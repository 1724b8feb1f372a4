import { ticker } from "../support/follow.ts";

export const SESSION = "11111111-1111-4111-8111-111111111111";
export const id = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;

/** Chains records: each follows the one before, unless `after` names the `label` of another. */
export function log(...records) {
  const now = ticker();
  const labels = {};
  let last = null;
  return records.map(({ label, after, loose, ...record }, index) => {
    if (loose) return { ...record, sessionId: SESSION };
    const parent = after === undefined ? last : (labels[after] ?? null);
    last = id(index);
    labels[label] = last;
    const link =
      record.subtype === "compact_boundary" ? { parentUuid: null, logicalParentUuid: parent } : { parentUuid: parent };
    return {
      ...link,
      isSidechain: false,
      ...record,
      uuid: last,
      timestamp: now(),
      sessionId: SESSION,
      version: "2.1.0",
    };
  });
}

export const user = (content, more = {}) => ({ type: "user", message: { role: "user", content }, ...more });
export const typed = (text, more = {}) => user(text, { origin: { kind: "human" }, promptSource: "typed", ...more });
export const usage = {
  input_tokens: 10,
  cache_read_input_tokens: 100,
  cache_creation_input_tokens: 20,
  output_tokens: 5,
};
export const block = (reply, content, stop, more = {}) => ({
  type: "assistant",
  message: { id: reply, role: "assistant", model: "opus", content: [content], stop_reason: stop, usage },
  ...more,
});
export const answer = (text, more = {}) => block(`m-${text}`, { type: "text", text }, "end_turn", more);
export const call = (reply, callId, name, input, more = {}) =>
  block(reply, { type: "tool_use", id: callId, name, input }, "tool_use", more);
export const result = (callId, content, isError = undefined, more = {}) =>
  user([{ type: "tool_result", tool_use_id: callId, content, is_error: isError }], more);
export const attached = (attachment, more = {}) => ({ attachment, type: "attachment", ...more });
export const system = (subtype, more = {}) => ({ type: "system", subtype, ...more });
export const loose = (type, more) => ({ type, ...more, loose: true });

export const asClaude = (fixture) => ({ kind: "claude", log: `.claude/projects/-app/${SESSION}.jsonl`, ...fixture });
