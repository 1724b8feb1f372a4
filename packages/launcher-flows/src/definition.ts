import { LIST_KNOWN_KEYS, RunRequest } from "@shepherd/launcher-core/settings";
import * as z from "zod";

const DEFAULT_ROUNDS = 3;
const DEFAULT_CONCURRENCY = 4;
export const MOST_SLICES = 100;

const text = z.string({ error: "must be text; put a value that starts with { in quotes" });
const scalar = z.union([z.string(), z.number()], { error: "must be text" }).transform(String);
const title = scalar.pipe(z.string().trim().min(1).max(200));
const upTo = (most: number) => scalar.transform(Number).pipe(z.int().min(1).max(most));
const outputName = z.string().regex(/^[A-Za-z][\w-]*$/, "must be one word of letters, digits, - and _");

const { flow: _flow, resume: _resume, ...runOptions } = RunRequest.shape;

export const Step = z.strictObject({
  ...runOptions,
  task: text.optional(),
  file: z.string().min(1).optional(),
  fork: z.boolean().optional(),
  // This is kept as it was typed, because a stored flow is parsed again.
  timeout: z
    .custom<string | number>()
    .refine((value) => runOptions.timeout.safeParse(value).success, "must be a duration such as 90s, 10m or 1h30m")
    .optional(),
  label: title.optional(),
  as: outputName.optional(),
  phase: title.optional(),
  returns: z.enum(["answer", "path", "diff"]).optional(),
  verdict: z.boolean().optional(),
});
export type Step = z.infer<typeof Step>;

const stageOptions = {
  as: outputName.optional(),
  phase: title.optional(),
  concurrency: upTo(64).default(DEFAULT_CONCURRENCY),
};

const Parallel = z.strictObject({
  parallel: z.array(Step).min(1).max(MOST_SLICES),
  vary: z.boolean().optional(),
  ...stageOptions,
});

const Each = Step.extend({
  each: z.union([text, z.array(scalar).min(1).max(MOST_SLICES)]),
  concurrency: stageOptions.concurrency,
});

/** Chooses a schema by a key that the value has. A union would blame every alternative for one mistyped word. */
function byKey<Value>(choose: (has: (key: string) => boolean, value: unknown) => z.ZodType<Value>) {
  return z.unknown().transform((value, context) => {
    const has = (key: string) => typeof value === "object" && value !== null && key in value;
    const parsed = choose(has, value).safeParse(value, LIST_KNOWN_KEYS);
    for (const issue of parsed.error?.issues ?? []) context.addIssue({ ...issue });
    return parsed.data ?? z.NEVER;
  });
}

export type Stage = Step | z.infer<typeof Parallel> | z.infer<typeof Each>;
const NotAStage = z.never({ error: "a stage must be a step, such as `- task: …`, or have `parallel` or `repeat`" });

function stageSchema(has: (key: string) => boolean, value: unknown): z.ZodType<Stage> {
  if (typeof value !== "object" || Array.isArray(value)) return NotAStage;
  return has("parallel") ? Parallel : has("each") ? Each : Step;
}

const Repeat = z.strictObject({
  repeat: z
    .array(
      byKey<Stage>((has, value) =>
        has("repeat") ? z.never({ error: "a repeat cannot hold another" }) : stageSchema(has, value),
      ),
    )
    .min(1),
  rounds: upTo(20).default(DEFAULT_ROUNDS),
  phase: title.optional(),
});
export type Repeat = z.infer<typeof Repeat>;

const Stages = z
  .array(
    byKey<Stage | Repeat>((has, value) => (has("repeat") ? Repeat : stageSchema(has, value))),
    { error: "must be a list of stages" },
  )
  .min(1, "must have a stage");

const Described = z.strictObject({
  version: z.literal(1).optional(),
  description: z.string().optional(),
  task: text.optional().describe("Used when the caller gives none"),
  stages: Stages,
});
export type Definition = z.infer<typeof Described>;

/** A list of stages, alone or under `stages`. */
export const Definition = byKey<Definition>((_, value) =>
  Array.isArray(value) ? Stages.transform((stages) => ({ stages })) : Described,
);

export function stepsOf(stage: Stage): Step[] {
  return "parallel" in stage ? stage.parallel : [stage];
}

export function concurrencyOf(stage: Stage): number {
  return "concurrency" in stage ? stage.concurrency : 1;
}

export function stagesOf(entry: Stage | Repeat): Stage[] {
  return "repeat" in entry ? entry.repeat : [entry];
}

/** The steps whose verdicts count: those marked, or in a repeat with none marked, those of its last stage. */
export function reviewersOf(entry: Stage | Repeat): Step[] {
  const stages = stagesOf(entry);
  const marked = stages.flatMap(stepsOf).filter((step) => step.verdict);
  if (marked.length > 0 || !("repeat" in entry)) return marked;
  return stages
    .slice(-1)
    .flatMap(stepsOf)
    .filter((step) => step.verdict !== false);
}

/** A step together with its position in the flow. */
export interface PlacedStep {
  step: Step;
  stage: Stage;
  entry: Stage | Repeat;
  /** Its path below `stages`. */
  keys: (string | number)[];
  phase: string;
  /** Its task, with the default filled in. */
  template: string;
}

/** Every step, in the order written. */
export function placedStepsOf({ stages }: Definition): PlacedStep[] {
  return stages.flatMap((entry, entryIndex) =>
    stagesOf(entry).flatMap((stage, stageIndex) =>
      stepsOf(stage).map((step, stepIndex) => ({
        step,
        stage,
        entry,
        keys: [
          entryIndex,
          ...("repeat" in entry ? ["repeat", stageIndex] : []),
          ...("parallel" in stage ? ["parallel", stepIndex] : []),
        ],
        phase: step.phase ?? stage.phase ?? entry.phase ?? `Stage ${entryIndex + 1}`,
        template: step.task ?? (entryIndex + stageIndex === 0 ? "{task}" : "{previous}"),
      })),
    ),
  );
}
