import { STEP_MARKS } from "@shepherd/base/activity";
import { sensitivityOf } from "@shepherd/base/credentials/names";
import { isObject, type JsonObject } from "../json.ts";
import { stepsOf } from "./plan.ts";

/** Well above what is ever shown, so that a credential is masked before the cut reaches it. */
export const MAX_DESCRIPTION_CHARS = 1000;
/** No tool's input is nested this deeply, and following a damaged one to its end could overflow the stack. */
const MAX_DEPTH = 32;
const MAX_NAME_CHARS = 200;

/** The arguments that say most about a call, in every agent's tools. */
const MAIN_ARGUMENTS = [
  "command",
  "cmd",
  "pattern",
  "query",
  "url",
  "file_path",
  "filePath",
  "path",
  "plan",
  "subject",
];

/** What a tool was asked to do, in a few words. */
export function describeInput(input: unknown, maxChars = MAX_DESCRIPTION_CHARS): string {
  return (isObject(input) ? describeArguments(input, maxChars) : flatten(input, maxChars)).slice(0, maxChars);
}

/** All of a tool's input as plain text, with each argument on a new line as `name: value`. */
export function inputAsText(input: unknown, depth = 0): string {
  if (typeof input !== "object" || input === null) return String(input ?? "");
  if (depth === MAX_DEPTH) return "…";
  if (!Array.isArray(input)) {
    return Object.entries(input)
      .map(([name, value]) => `${name}: ${inputAsText(value, depth + 1)}`)
      .join("\n");
  }
  return input.map((item) => inputAsText(item, depth + 1)).join(input.some(isObject) ? "\n" : " ");
}

/** A tool's input as JSON. One that is nested too deeply for that is kept as its plain text. */
export function inputAsJson(input: unknown): string {
  try {
    return JSON.stringify(input ?? null);
  } catch {
    return JSON.stringify(inputAsText(input));
  }
}

function describeArguments(input: JsonObject, maxChars: number): string {
  const { questions } = input;
  if (Array.isArray(questions)) {
    return questions
      .slice(0, 10)
      .map((question) => describeQuestion(question, maxChars))
      .join(" ");
  }
  const steps = stepsOf(input.plan ?? input.todos);
  if (steps?.length) return steps.map(({ text, status }) => `${STEP_MARKS[status]} ${text}`).join(" · ");
  for (const name of MAIN_ARGUMENTS) {
    const value = input[name];
    if (value) return flatten(value, maxChars);
  }
  return Object.entries(input)
    .slice(0, 10)
    .map(([name, value]) => namedCredential(input, name, maxChars) ?? `${name}=${flatten(value, maxChars)}`)
    .join(" ");
}

/**
 * A field that may hold a credential, as `name="value"`. The mask needs the name to know it, and the quotes to find its
 * end. A variable or a header may also be given as `{name, value}` or `{key, value}`.
 */
function namedCredential(object: JsonObject, field: string, maxChars: number): string | undefined {
  const value = object[field];
  const name = field === "value" ? (object.name ?? object.key) : field;
  if (
    typeof name !== "string" ||
    name.length > MAX_NAME_CHARS ||
    (typeof value !== "string" && typeof value !== "number")
  )
    return undefined;
  const mayBeCredential = /(?:authorization|cookie)$/i.test(name) || sensitivityOf(name) !== "none";
  return mayBeCredential ? `${name}=${JSON.stringify(String(value).slice(0, maxChars))}` : undefined;
}

function describeQuestion(question: unknown, maxChars: number): string {
  if (!isObject(question)) return flatten(question, maxChars);
  const options = Array.isArray(question.options) ? question.options.slice(0, 10) : [];
  const labels = options.map((option) => flatten(isObject(option) ? option.label : option, maxChars));
  return flatten(question.question, maxChars) + (labels.length > 0 ? ` (${labels.join(" / ")})` : "");
}

function flatten(value: unknown, maxChars: number, depth = 0): string {
  if (typeof value !== "object" || value === null) return String(value ?? "").slice(0, maxChars);
  if (depth === 2) return "…";
  const fields = isObject(value) ? value : undefined;
  return Object.entries(value)
    .slice(0, 20)
    .map(([name, item]) => (fields && namedCredential(fields, name, maxChars)) ?? flatten(item, maxChars, depth + 1))
    .join(" ");
}
