import { isObject, type JsonObject } from "./shared/reduce/fields.ts";

/** Agents that Shepherd cannot read, by how their logs open. Some copy so much of a format that a reader would claim them. */
const OTHER_AGENTS: Record<string, (first: JsonObject) => boolean> = {
  "Factory Droid": ({ type }) => type === "session_start",
  "GitHub Copilot CLI": ({ type }) => type === "session.start",
  "Oh My Pi": (first) => (first.type === "title" && "pad" in first) || "titleSource" in first,
  "Qwen Code": ({ message, messages, systemPayload }) =>
    (isObject(message) && "parts" in message) ||
    systemPayload !== undefined ||
    (Array.isArray(messages) && messages.some((other) => isObject(other) && other.type === "qwen")),
};

export function otherAgentOf(record: JsonObject): string | undefined {
  return Object.entries(OTHER_AGENTS).find(([, opens]) => opens(record))?.[0];
}
