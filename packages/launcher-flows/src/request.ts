import { resolve } from "node:path";
import { type Context, planRun } from "@shepherd/launcher-core";
import type { RunRequest } from "@shepherd/launcher-core/settings";
import type { PlacedStep, Step } from "./definition.ts";
import { PATH_KEYS } from "./faults.ts";
import { fill } from "./template.ts";

export function folderOf(context: Context, step: Step): string {
  return resolve(context.cwd, step.cwd ?? ".");
}

/** A step as a call of `run`, with its task still a template. `index` is its place in its stage, from 1. */
export function requestOf({ step, template }: PlacedStep, flow: string, index: number): RunRequest {
  const own = ["as", "phase", "returns", "verdict", "each", "concurrency", "name"];
  const request: RunRequest = Object.fromEntries(Object.entries(step).filter(([key]) => !own.includes(key)));
  for (const key of PATH_KEYS) {
    if (step[key]) request[key] = fill(step[key], (name) => (name === "flow" ? flow : String(index)));
  }
  return { ...request, task: template, flow };
}

/** Has each step of a `vary` stage begin with another model on its list. The others remain its fallbacks. */
export async function withVariedModel(
  context: Context,
  request: RunRequest,
  index: number,
): Promise<{ request: RunRequest; models: number }> {
  const { candidates } = (await planRun(context, request)).settings;
  const models = [...Map.groupBy(candidates, ({ kind, model }) => `${kind} ${model}`).values()];
  if (models.length < 2) return { request, models: models.length };
  const first = (index - 1) % models.length;
  const varied = [...models.slice(first), ...models.slice(0, first)].flat();
  const profiles = varied.flatMap(({ profile }) => profile ?? []);
  // With no profiles, the models came as a list. Beside profiles, a task's list would outrank them.
  const listed = profiles.length === 0 ? varied.map(({ model }) => model).join() : request.model;
  const model = String(listed).startsWith("task:") ? undefined : listed;
  return { request: { ...request, model, profiles }, models: models.length };
}
