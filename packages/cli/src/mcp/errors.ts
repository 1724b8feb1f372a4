// Error messages are written for a shell. A client of this server may have none, and can only call its tools.
import { codeOf, messageOf } from "@shepherd/base/errors";

const ADVICE: Record<string, string> = {
  scope_required: "Call again with `all: true`, `session` or `workspace`.",
  agent_not_found: "The `list` tool shows the agents; `all: true` looks in every workspace.",
  ambiguous_target: "Give a pane id, or narrow the scope with `session` or `workspace`.",
  conversation_not_found: "The `history_list` tool shows the conversations.",
  agent_ended: "The `read` tool shows what it said.",
  ref_not_found: "Take one from the `read` or `search` tool.",
  herdr_unreachable: "`all: true` looks in the other sessions.",
};
const OTHERWISE = "Tell the user if it keeps failing.";

/** A sentence that recommends a command or one of its flags. */
const SHELL_ADVICE = /`(?:shepherd|herdr|kill|npm|--)/;
const SENTENCE_END = /(?<=[.?]\s|\n)/;

export function errorReply(error: unknown) {
  const code = codeOf(error) ?? "failed";
  const sentences = messageOf(error).split(SENTENCE_END);
  // The first sentence is the cause, even if it names a command.
  const facts = sentences.filter((sentence, index) => index === 0 || !SHELL_ADVICE.test(sentence));
  const advice = ADVICE[code] ?? (facts.length < sentences.length ? OTHERWISE : "");
  // Flags that remain, as in a list of candidates, have arguments of the same names.
  const message = `${facts.join("").trim()} ${advice}`
    .replace(/(?<=[\s`])--(?=session|workspace|before|after)/g, "")
    .trim();
  return { error: { code, message } };
}
