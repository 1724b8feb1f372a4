// Everything that can be known to be wrong with a flow is found here, before anything starts.
import { dirname, resolve } from "node:path";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import { type Context, onlyReads, parseRequest, planRun } from "@shepherd/launcher-core";
import { Config, expandHome, readSettings, skillText } from "@shepherd/launcher-core/settings";
import { isFolder, realPath } from "@shepherd/system/files";
import { checkoutOf } from "@shepherd/system/git";
import * as z from "zod";
import { CHAIN, findRecipe, type Recipe, readChain, readRecipe } from "./catalog.ts";
import { type Definition, type PlacedStep, placedStepsOf, Step, stepsOf } from "./definition.ts";
import { diffOf, isInGit, startingPoint } from "./diff.ts";
import { collisionFaults, type Fault, referenceFaults, type StepAccess, usesPlaceholder } from "./faults.ts";
import type { FlowSpec } from "./records.ts";
import { folderOf, requestOf, withVariedModel } from "./request.ts";
import { placeholdersIn } from "./template.ts";

/** Except for `flow`, `task` and `cwd`, these go to each step that makes no choice of its own. */
export const FlowRequest = Step.pick({
  kind: true,
  model: true,
  thinking: true,
  timeout: true,
  worktree: true,
  base: true,
  cwd: true,
}).extend({
  flow: z.union([z.string().min(1), z.array(Step).min(1)]).describe("A name, a file, or steps to run in order"),
  task: z.string().optional(),
});
export type FlowRequest = z.input<typeof FlowRequest>;

export interface Prepared {
  context: Context;
  recipe: Recipe;
  spec: FlowSpec;
  warnings: string[];
}

/** The codes of errors that are the caller's or the project's, and so are not blamed on a step. */
const CALLER_ERRORS = ["too_deep", "spawn_denied", "untrusted_project"];

/** What `examine` throws for each step. */
async function faultsOf(definition: Definition, examine: (place: PlacedStep) => unknown): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const place of placedStepsOf(definition)) {
    try {
      await examine(place);
    } catch (error) {
      if (CALLER_ERRORS.includes(codeOf(error) ?? "")) throw error;
      faults.push({ keys: place.keys, message: messageOf(error) });
    }
  }
  return faults;
}

/** Makes a step's `file`, which lies beside the flow, its task. A project's flow may name nothing outside the project. */
function resolvePaths(context: Context, config: Config, { path: flowFile, project }: Recipe, step: Step): void {
  for (const key of ["cwd", "output"] as const) {
    step[key] &&= expandHome(step[key], config.userHome);
    if (project && step[key]) config.project.confine(resolve(context.cwd, step[key]));
  }
  if (project)
    for (const skill of step.skills ?? []) skillText(config, realPath(folderOf(context, step)), skill, project);
  if (step.file === undefined) return;
  if (step.task !== undefined) throw new Error("give `task` or `file`, not both");
  const path = resolve(dirname(flowFile), step.file);
  step.task = readSettings({ path, project });
  if (step.task === undefined) throw new Error(`there is no file ${path}`);
  delete step.file;
}

function applyDefaults(
  context: Context,
  step: Step,
  { kind, model, thinking, timeout, worktree, base }: z.infer<typeof FlowRequest>,
): void {
  if (!(step.kind || step.model || step.profiles || step.fork)) Object.assign(step, { kind, model });
  if (checkoutOf(realPath(folderOf(context, step))) === checkoutOf(realPath(context.cwd))) step.worktree ??= worktree;
  if (step.worktree) step.base ??= base;
  step.thinking ??= thinking;
  step.timeout ??= timeout;
}

/** Plans each step as `run` would, and finds those that would get in each other's way. */
async function planSteps(context: Context, definition: Definition, id: string) {
  const warnings: string[] = [];
  const known = new Map<Step, { readOnly: boolean; checkout: string }>();
  const faults = await faultsOf(definition, async (place) => {
    const plan = await planRun(context, requestOf(place, id, 1));
    warnings.push(...plan.warnings);
    known.set(place.step, { readOnly: onlyReads(plan.settings), checkout: checkoutOf(plan.cwd) });
  });
  const accessOf = (place: PlacedStep, index: number): StepAccess | undefined => {
    const plan = known.get(place.step);
    const { worktree, output } = requestOf(place, id, index);
    return (
      plan && {
        ...plan,
        checkout: worktree ? `the worktree ${worktree}` : plan.checkout,
        output: output && resolve(context.cwd, output),
      }
    );
  };
  return { faults: [...faults, ...collisionFaults(definition, accessOf)], warnings: [...new Set(warnings)] };
}

async function basesOf(context: Context, definition: Definition, base: string | undefined): Promise<FlowSpec["bases"]> {
  const bases: FlowSpec["bases"] = {};
  for (const folder of new Set(placedStepsOf(definition).map(({ step }) => folderOf(context, step)))) {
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

/** Throws if the flow's first step reads the diff and there is none. */
async function assertHasDiff(context: Context, { definition, bases }: FlowSpec): Promise<void> {
  const [first] = placedStepsOf(definition);
  if (!first || "repeat" in first.entry || first.step.worktree || !placeholdersIn(first.template).includes("diff"))
    return;
  const folder = folderOf(context, first.step);
  if (bases[folder] && (await diffOf(folder, bases[folder]))) return;
  const why = bases[folder]
    ? "has no uncommitted change. For committed work, name where it began with --base"
    : "is not in a git repository";
  throw new ShepherdError("no_diff", `This flow starts from a diff, and ${folder} ${why}.`);
}

async function warningsOf(context: Context, definition: Definition, id: string): Promise<string[]> {
  const alike: string[] = [];
  for (const place of placedStepsOf(definition)) {
    if (!("vary" in place.stage && place.stage.vary) || stepsOf(place.stage)[0] !== place.step) continue;
    if ((await withVariedModel(context, requestOf(place, id, 1), 1)).models < 2) alike.push(place.phase);
  }
  if (alike.length === 0) return [];
  return [
    `${alike.join(", ")}: one model does every step, as no other is listed. \`shepherd-launch init\` lists those installed.`,
  ];
}

/** With `isCheckOnly`, the flow is checked for any caller, task and state of the checkout. */
export async function prepareFlow(
  caller: Context,
  given: FlowRequest,
  id: string,
  isCheckOnly = false,
): Promise<Prepared> {
  const request = parseRequest(FlowRequest, given);
  const context = { ...caller, cwd: folderOf(caller, request) };
  if (!isFolder(context.cwd)) {
    throw new ShepherdError("usage", `${context.cwd} is not a folder. Check --cwd.`);
  }
  const config = new Config(context);
  const { flow } = request;
  const recipe = typeof flow === "string" ? findRecipe(config, caller, flow) : CHAIN;
  const { definition, refuse } = typeof flow === "string" ? readRecipe(recipe) : readChain(flow);
  refuse(await faultsOf(definition, ({ step }) => resolvePaths(context, config, recipe, step)));
  for (const { step } of placedStepsOf(definition)) {
    applyDefaults(context, step, request);
    if (isCheckOnly) step.fork = false;
  }
  const planned = await planSteps(context, definition, id);
  refuse([...referenceFaults(definition), ...planned.faults]);

  const task = isCheckOnly ? "" : taskOf(recipe, definition, request.task);
  const spec: FlowSpec = { version: 1, definition, task, bases: await basesOf(context, definition, request.base) };
  if (!isCheckOnly) await assertHasDiff(context, spec);
  const warnings = [...planned.warnings, ...(await warningsOf(context, definition, id))];
  if (request.task?.trim() && !usesPlaceholder(definition, "task")) {
    warnings.push(`No step of ${recipe.name} gets the task that you gave. Put {task} in one that should.`);
  }
  return { context, recipe, spec, warnings };
}
