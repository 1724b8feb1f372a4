// Everything that can be known to be wrong with a flow is found here, before anything starts.
import { dirname, resolve } from "node:path";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import type { Context } from "@shepherd/launcher-core/actions/context";
import { parseRequest } from "@shepherd/launcher-core/actions/inputs";
import { planRun } from "@shepherd/launcher-core/actions/plan";
import { checkoutOf, onlyReads } from "@shepherd/launcher-core/runs/writers";
import { type Config, expandHome, loadConfig } from "@shepherd/launcher-core/settings/config";
import { readSettings } from "@shepherd/launcher-core/settings/project";
import { skillText } from "@shepherd/launcher-core/settings/skills";
import { isFolder, realPath } from "@shepherd/launcher-core/store/files";
import * as z from "zod";
import { findRecipe, type Recipe, readRecipe } from "./catalog.ts";
import { collisionFaults, type Fault, type Footprint, usesPlaceholder, wiringFaults } from "./check.ts";
import { type Definition, type Place, placesOf, Step, stepsOf } from "./definition.ts";
import { diffOf, isInGit, startingPoint } from "./diff.ts";
import type { FlowSpec } from "./records.ts";
import { folderOf, requestOf, varied } from "./request.ts";
import { placeholdersIn } from "./template.ts";

/** But for `flow`, `task` and `cwd`, these go to each step that makes no choice of its own. */
export const FlowRequest = Step.pick({
  kind: true,
  model: true,
  thinking: true,
  timeout: true,
  worktree: true,
  base: true,
  cwd: true,
}).extend({
  flow: z.string().min(1).describe("A name or a file"),
  task: z.string().optional(),
});
export type FlowRequest = z.input<typeof FlowRequest>;

export interface Prepared {
  ctx: Context;
  recipe: Recipe;
  spec: FlowSpec;
  warnings: string[];
}

/** Faults that are the caller's or the project's, and no step's. */
const NOT_A_STEPS = ["too_deep", "spawn_denied", "untrusted_project"];

/** What `examine` throws for each step. */
async function faultsOf(definition: Definition, examine: (place: Place) => unknown): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const place of placesOf(definition)) {
    try {
      await examine(place);
    } catch (error) {
      if (NOT_A_STEPS.includes(codeOf(error) ?? "")) throw error;
      faults.push({ keys: place.keys, message: messageOf(error) });
    }
  }
  return faults;
}

/** Makes a step's `file`, which lies beside the flow, its task. A project's flow may name nothing outside the project. */
function resolvePaths(ctx: Context, config: Config, { path: flowFile, project }: Recipe, step: Step): void {
  for (const key of ["cwd", "output"] as const) {
    step[key] &&= expandHome(step[key], config.userHome);
    if (project && step[key]) config.project.confine(resolve(ctx.cwd, step[key]));
  }
  if (project) for (const skill of step.skills ?? []) skillText(config, realPath(folderOf(ctx, step)), skill, project);
  if (step.file === undefined) return;
  if (step.task !== undefined) throw new Error("give `task` or `file`, not both");
  const path = resolve(dirname(flowFile), step.file);
  step.task = readSettings({ path, project });
  if (step.task === undefined) throw new Error(`there is no file ${path}`);
  delete step.file;
}

function applyDefaults(
  ctx: Context,
  step: Step,
  { kind, model, thinking, timeout, worktree, base }: z.infer<typeof FlowRequest>,
): void {
  if (!(step.kind || step.model || step.profiles || step.fork)) Object.assign(step, { kind, model });
  if (checkoutOf(realPath(folderOf(ctx, step))) === checkoutOf(realPath(ctx.cwd))) step.worktree ??= worktree;
  if (step.worktree) step.base ??= base;
  step.thinking ??= thinking;
  step.timeout ??= timeout;
}

/** Plans each step as `run` would, and finds those that would get in each other's way. */
async function planSteps(ctx: Context, definition: Definition, id: string) {
  const warnings: string[] = [];
  const known = new Map<Step, { readOnly: boolean; checkout: string }>();
  const faults = await faultsOf(definition, async (place) => {
    const plan = await planRun(ctx, requestOf(place, id, 1));
    warnings.push(...plan.warnings);
    known.set(place.step, { readOnly: onlyReads(plan.settings), checkout: checkoutOf(plan.cwd) });
  });
  const footprintOf = (place: Place, index: number): Footprint | undefined => {
    const plan = known.get(place.step);
    const { worktree, output } = requestOf(place, id, index);
    return (
      plan && {
        ...plan,
        checkout: worktree ? `the worktree ${worktree}` : plan.checkout,
        output: output && resolve(ctx.cwd, output),
      }
    );
  };
  return { faults: [...faults, ...collisionFaults(definition, footprintOf)], warnings: [...new Set(warnings)] };
}

async function basesOf(ctx: Context, definition: Definition, base: string | undefined): Promise<FlowSpec["bases"]> {
  const bases: FlowSpec["bases"] = {};
  for (const folder of new Set(placesOf(definition).map(({ step }) => folderOf(ctx, step)))) {
    if (await isInGit(folder)) bases[folder] = await startingPoint(folder, base);
  }
  return bases;
}

function taskOf({ name }: Recipe, definition: Definition, given: string | undefined): string {
  const task = given?.trim() ? given : definition.task;
  if (usesPlaceholder(definition, "task") && task === undefined)
    throw new ShepherdError("usage", `${name} needs a task: shepherd-launch flow ${name} "TASK"`);
  return task ?? "";
}

/** A flow that begins with a look at the diff has nothing to do without one. */
async function requireDiff(ctx: Context, { definition, bases }: FlowSpec): Promise<void> {
  const [first] = placesOf(definition);
  if (!first || "repeat" in first.entry || first.step.worktree || !placeholdersIn(first.template).includes("diff"))
    return;
  const folder = folderOf(ctx, first.step);
  if (bases[folder] && (await diffOf(folder, bases[folder]))) return;
  const why = bases[folder]
    ? "has no uncommitted change. For committed work, name where it began with --base"
    : "is not in a git repository";
  throw new ShepherdError("no_diff", `This flow starts from a diff, and ${folder} ${why}.`);
}

async function warningsOf(ctx: Context, definition: Definition, id: string): Promise<string[]> {
  const alike: string[] = [];
  for (const place of placesOf(definition)) {
    if (!("vary" in place.stage && place.stage.vary) || stepsOf(place.stage)[0] !== place.step) continue;
    if ((await varied(ctx, requestOf(place, id, 1), 1)).models < 2) alike.push(place.phase);
  }
  if (alike.length === 0) return [];
  return [
    `${alike.join(", ")}: one model does every step, as no other is listed. \`shepherd-launch init\` lists those installed.`,
  ];
}

/** With `asFile`, the flow is checked for any caller, task and state of the checkout. */
export async function prepareFlow(caller: Context, given: FlowRequest, id: string, asFile = false): Promise<Prepared> {
  const request = parseRequest(FlowRequest, given);
  const ctx = { ...caller, cwd: folderOf(caller, request) };
  if (!isFolder(ctx.cwd)) {
    throw new ShepherdError("usage", `${ctx.cwd} is not a folder. Check --cwd.`);
  }
  const config = loadConfig(ctx);
  const recipe = findRecipe(config, caller, request.flow);
  const { definition, refuse } = readRecipe(recipe);
  refuse(await faultsOf(definition, ({ step }) => resolvePaths(ctx, config, recipe, step)));
  for (const { step } of placesOf(definition)) {
    applyDefaults(ctx, step, request);
    if (asFile) step.fork = undefined;
  }
  const planned = await planSteps(ctx, definition, id);
  refuse([...wiringFaults(definition), ...planned.faults]);

  const task = asFile ? "" : taskOf(recipe, definition, request.task);
  const spec: FlowSpec = { version: 1, definition, task, bases: await basesOf(ctx, definition, request.base) };
  if (!asFile) await requireDiff(ctx, spec);
  const warnings = [...planned.warnings, ...(await warningsOf(ctx, definition, id))];
  if (request.task?.trim() && !usesPlaceholder(definition, "task")) {
    warnings.push(`No step of ${recipe.name} gets the task that you gave. Put {task} in one that should.`);
  }
  return { ctx, recipe, spec, warnings };
}
