import { readFileSync } from "node:fs";
import { parseAs } from "@shepherd/base/attempt";
import * as z from "zod";
import type { Parser } from "../shared/locate/file-cache.ts";
import { stringField, timeOf } from "../shared/locate/log-ends.ts";

/** What is typed reaches the chat log within this time. */
const DELIVERY_MS = 3000;
const KEPT_INPUTS = 200;

const Inputs = z.array(z.object({ sessionId: z.string(), message: z.string(), timestamp: z.string() }));

export interface Prompt {
  at: number;
  text: string | null;
}

/** `firstSessionKey` is the session that the process began with: `/clear` and `/resume` leave it as it was. */
export type Input = Prompt & { firstSessionKey: string };

/** Reads `logs.json`, the list of what was typed at a terminal in one project. A headless run adds nothing to it. */
export const typedInputs: Parser<Input[]> = (path) =>
  (parseAs(Inputs, readFileSync(path, "utf8")) ?? []).slice(-KEPT_INPUTS).map(({ sessionId, message, timestamp }) => ({
    at: timeOf(timestamp) ?? 0,
    text: message,
    firstSessionKey: sessionId,
  }));

export function promptsIn(tail: string): Prompt[] {
  return tail
    .split("\n")
    .filter((line) => /^\{"id":.{0,120}"type":"user"/.test(line) && !/"functionResponse"|"text":"<\w+_\w+>/.test(line))
    .map((line) => ({ at: timeOf(stringField(line, "timestamp")) ?? 0, text: stringField(line, "text") }));
}

const justBefore = (inputs: Input[], time: number) => inputs.filter(({ at }) => at <= time && time - at < DELIVERY_MS);

export function wasTyped(prompts: Prompt[], inputs: Input[]): boolean {
  return prompts.some(({ at }) => justBefore(inputs, at).length > 0);
}

/** The first session of the process at which the chat's latest prompt, or else the `/clear` that opened it, was typed. */
export function firstSessionKeyOf(prompts: Prompt[], createdAt: number, inputs: Input[]): string | null {
  const prompt = prompts.at(-1);
  const causes = prompt
    ? justBefore(inputs, prompt.at).filter(({ text }) => text === prompt.text)
    : justBefore(inputs, createdAt).filter(
        ({ at, text }) => createdAt - at < 1000 && /^\/(clear|new)\b/.test(text ?? ""),
      );
  const [firstSessionKey, another] = new Set(causes.map((input) => input.firstSessionKey));
  return another === undefined ? (firstSessionKey ?? null) : null;
}
