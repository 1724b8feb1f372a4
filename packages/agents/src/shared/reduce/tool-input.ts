import { isObject, type JsonObject } from "./fields.ts";

/** Well above what is ever shown, so that a credential is masked before the cut reaches it. */
const MAX_CHARS = 1000;

/** The arguments that say most about a call, in every agent's tools. */
const MAIN_ARGUMENTS = ["command", "cmd", "pattern", "query", "url", "file_path", "filePath", "path", "plan"];

/** What a tool was asked to do, in a few words. */
export function describeInput(input: unknown): string {
  return (isObject(input) ? describeArguments(input) : flatten(input)).slice(0, MAX_CHARS);
}

function describeArguments(input: JsonObject): string {
  if (Array.isArray(input.questions)) return input.questions.slice(0, 10).map(describeQuestion).join(" ");
  for (const name of MAIN_ARGUMENTS) {
    const value = input[name];
    if (value) return flatten(value);
  }
  return Object.entries(input)
    .slice(0, 10)
    .map(([name, value]) => `${name}=${flatten(value)}`)
    .join(" ");
}

function describeQuestion(question: unknown): string {
  if (!isObject(question)) return flatten(question);
  const options = Array.isArray(question.options) ? question.options.slice(0, 10) : [];
  const labels = options.map((option) => flatten(isObject(option) ? option.label : option));
  return flatten(question.question) + (labels.length > 0 ? ` (${labels.join(" / ")})` : "");
}

function flatten(value: unknown, depth = 0): string {
  if (typeof value !== "object" || value === null) return String(value ?? "").slice(0, MAX_CHARS);
  if (depth === 2) return "…";
  const items = Array.isArray(value) ? value : Object.values(value);
  return items
    .slice(0, 20)
    .map((item) => flatten(item, depth + 1))
    .join(" ");
}
