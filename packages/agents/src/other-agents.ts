import { isObject, type JsonObject } from "./shared/json.ts";

interface OtherAgent {
  kind: string;
  label: string;
  opensWith(first: JsonObject): boolean;
}

/**
 * Agents whose logs copy so much of another's format that its reader would claim them. An entry can stay once its kind
 * is registered: it then sends the log to that kind's reader.
 */
const OTHER_AGENTS: OtherAgent[] = [
  { kind: "droid", label: "Factory Droid", opensWith: ({ type }) => type === "session_start" },
  {
    kind: "qwen",
    label: "Qwen Code",
    // Its earliest releases kept Gemini CLI's format, which is not read.
    opensWith: ({ messages }) =>
      Array.isArray(messages) && messages.some((other) => isObject(other) && other.type === "qwen"),
  },
];

export function otherAgentOf(record: JsonObject): OtherAgent | undefined {
  return OTHER_AGENTS.find(({ opensWith }) => opensWith(record));
}
