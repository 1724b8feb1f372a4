// The rules of a flow that its schema cannot express. Each fault names the key to blame.
import {
  concurrencyOf,
  type Definition,
  type PlacedStep,
  placedStepsOf,
  reviewersOf,
  type Stage,
  stagesOf,
  stepsOf,
} from "./definition.ts";
import { placeholdersIn, typosIn } from "./template.ts";

export interface Fault {
  keys: (string | number)[];
  message: string;
}

/** What is known of a step once its role and folder have been looked up. */
export interface StepAccess {
  readOnly: boolean;
  checkout: string;
  output: string | undefined;
}

/** These become names of files and branches, so nothing that an agent wrote may get into them. */
export const PATH_KEYS = ["worktree", "output"] as const;

function namesGivenBy(stage: Stage): string[] {
  return [...new Set([stage, ...stepsOf(stage)])].flatMap(({ as }) => as ?? []);
}

function textsOf({ step, stage, template }: PlacedStep): [key: string, text: string][] {
  const texts: [string, string][] = [["task", template]];
  if ("each" in stage && typeof stage.each === "string") texts.push(["each", stage.each]);
  for (const key of PATH_KEYS) if (step[key]) texts.push([key, step[key]]);
  return texts;
}

export function usesPlaceholder(definition: Definition, name: string): PlacedStep | undefined {
  return placedStepsOf(definition).find((place) =>
    textsOf(place).some(([, text]) => placeholdersIn(text).includes(name)),
  );
}

function misuseOf(name: string, key: string, place: PlacedStep, known: string[], isFirst: boolean): string | undefined {
  if (name === "item" && !("each" in place.stage)) return "{item} needs `each`";
  if (key !== "task" && key !== "each") {
    return name === "flow" || name === "index" ? undefined : `only {flow} and {index} can be used here, not {${name}}`;
  }
  if (key === "each" && !/^(task|previous|output)/.test(name)) return `{${name}} cannot give the slices`;
  if (name === "previous" && isFirst && !("repeat" in place.entry)) return "no stage comes before this {previous}";
  if (name.startsWith("output") && !known.includes(name)) {
    return `{${name}} is not the output of an earlier stage. Those are: ${known.map((name) => `{${name}}`).join(" ") || "none"}`;
  }
  return undefined;
}

/** Names that are used twice, and placeholders that are mistyped or stand for nothing. */
export function referenceFaults(definition: Definition): Fault[] {
  const faults: Fault[] = [];
  const places = placedStepsOf(definition);
  const stages = definition.stages.flatMap(stagesOf);
  const taken = new Set<string>();
  const claim = (keys: Fault["keys"], key: "as" | "name", value: string | undefined) => {
    if (value === undefined) return;
    if (taken.has(`${key} ${value}`)) faults.push({ keys: [...keys, key], message: `${value} is already used above` });
    taken.add(`${key} ${value}`);
  };

  for (const place of places) {
    const { step, stage, entry, keys } = place;
    if ("parallel" in stage && stage.parallel[0] === step) claim(keys.slice(0, -2), "as", stage.as);
    claim(keys, "as", step.as);
    claim(keys, "name", step.name);
    if (!place.template.trim()) faults.push({ keys: [...keys, "task"], message: "the task is empty" });
    if (
      "repeat" in entry &&
      stepsOf(stage).at(-1) === step &&
      entry.repeat.at(-1) === stage &&
      reviewersOf(entry).length === 0
    ) {
      faults.push({ keys: keys.slice(0, 2), message: "no step here gives a verdict; mark one `verdict: true`" });
    }
    // In a repeat a step can also use what the last round gave.
    const earlier = [...stages.slice(0, stages.indexOf(stage)), ...("repeat" in entry ? entry.repeat : [])];
    const known = [...new Set(earlier.flatMap(namesGivenBy))].map((name) => `outputs.${name}`);
    for (const [key, text] of textsOf(place)) {
      for (const name of new Set(placeholdersIn(text))) {
        const message = misuseOf(name, key, place, known, stage === stages[0]);
        if (message) faults.push({ keys: [...keys, key], message });
      }
      for (const [typed, meant] of typosIn(text, stages.flatMap(namesGivenBy))) {
        const message = `{${typed}} is no placeholder. Did you mean {${meant}}? To keep it as text, put it in backticks`;
        faults.push({ keys: [...keys, key], message });
      }
    }
  }
  return faults;
}

/** Steps that could be at work in one checkout, or on one output file, at the same time. */
export function collisionFaults(
  definition: Definition,
  accessOf: (place: PlacedStep, index: number) => StepAccess | undefined,
): Fault[] {
  const places = placedStepsOf(definition);
  return definition.stages.flatMap(stagesOf).flatMap((stage) => {
    const own = places.filter((place) => place.stage === stage);
    // If two slices of an `each` do not collide, no number of them does.
    const together =
      "each" in stage && !(Array.isArray(stage.each) && stage.each.length === 1) ? [...own, ...own] : own;
    const [checkouts, outputs] = [new Set<string>(), new Set<string>()];
    return together.flatMap((place, at): Fault[] => {
      const access = accessOf(place, at + 1);
      if (!access) return [];
      const { readOnly, checkout, output } = access;
      const faults: Fault[] = [];
      if (!readOnly && concurrencyOf(stage) > 1 && checkouts.has(checkout)) {
        const message = `two parallel steps could write in ${checkout}. Give each its own \`worktree\`, make them \`readOnly\`, or set \`concurrency: 1\``;
        faults.push({ keys: place.keys, message });
      }
      if (output && outputs.has(output)) {
        faults.push({
          keys: [...place.keys, "output"],
          message: `two steps of this stage would write ${output}. Put {index} in its name`,
        });
      }
      if (!readOnly) checkouts.add(checkout);
      if (output) outputs.add(output);
      return faults;
    });
  });
}
