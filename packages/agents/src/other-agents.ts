import { isObject, type JsonObject } from "./shared/json.ts";

interface OtherAgent {
  label: string;
  opensWith(first: JsonObject): boolean;
}

/** Agents whose logs are not read, and copy so much of another's format that its reader would claim them. */
const OTHER_AGENTS: OtherAgent[] = [
  { label: "Factory Droid", opensWith: ({ type }) => type === "session_start" },
  {
    label: "an early release of Qwen Code",
    opensWith: ({ messages }) =>
      Array.isArray(messages) && messages.some((other) => isObject(other) && other.type === "qwen"),
  },
];

export function otherAgentOf(record: JsonObject): OtherAgent | undefined {
  return OTHER_AGENTS.find(({ opensWith }) => opensWith(record));
}
