import { DAY_MS, parseDuration } from "@shepherd/base/duration";
import * as z from "zod";
import { Budget } from "../records/spec.ts";
import { LAUNCHABLE_NAMES } from "./kinds.ts";

const word = z
  .string()
  .trim()
  .min(1)
  .regex(/^[^-\p{Cc}]\P{Cc}*$/u, "must be one line that does not start with a dash");

/** A list, or its items in one string with commas. */
const listOf = (item: z.ZodType<string>) =>
  z.preprocess(
    (value) => (typeof value === "string" ? value.split(",").filter((item) => item.trim()) : value),
    z.array(item),
  );
const words = listOf(word);
const profileNames = listOf(
  z.string({ error: "must be a name. Describe the profile under `profiles` in launcher.yaml" }).pipe(word),
);

const MAX_DURATION_MS = 365 * DAY_MS;

/** `90s`, `1h30m` or a number of seconds; milliseconds once parsed. */
const Duration = z.union([z.string(), z.number()]).transform((value, context) => {
  const ms = parseDuration(String(value));
  if (ms && ms <= MAX_DURATION_MS) return ms;
  context.addIssue({ code: "custom", message: "must be a duration such as 90s, 10m or 1h30m, of a year at most" });
  return z.NEVER;
});

export const AgentName = z
  .string()
  .regex(/^[a-z][a-z0-9_-]{0,31}$/, "must be up to 32 of a-z, 0-9, - and _, starting with a letter")
  .refine((name) => name !== "parent", "`parent` is reserved");

const Kind = z.enum(LAUNCHABLE_NAMES);

/** Which levels exist is checked later, against the installed agent. */
const Thinking = z.string().regex(/^[a-z]+$/, "must be a level such as low, medium or high");

/** A model, several to try in order, or `task:NAME` for one of the config's lists. Once parsed, commas join several. */
const Model = listOf(word)
  .refine((models) => models.length > 0, "must name a model")
  .refine((models) => models.length < 2 || !models.some((model) => model.startsWith("task:")), "task:NAME stands alone")
  .transform((models) => models.join());

const AMOUNT = /^(\d+(?:\.\d+)?)([km]?) *(turn|token|usd)s?$/;
const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6 };

/** Turns `40 turns, 2M tokens, 1.5 usd` into the object that YAML can also give. */
function parseBudget(value: unknown, context: z.RefinementCtx): unknown {
  if (typeof value === "object") return value;
  const parts = String(value).toLowerCase().split(",");
  const amounts = parts.map((part) => {
    const [, number, multiple = "", unit] = AMOUNT.exec(part.trim().replace(/^\$(.*)/, "$1 usd")) ?? [];
    if (!unit) context.addIssue({ code: "custom", message: "must be such as 40 turns, 2M tokens or 1.5 usd" });
    return [unit === "usd" ? unit : `${unit}s`, Number(number) * (MULTIPLES[multiple] ?? 1)];
  });
  return Object.fromEntries(amounts);
}

/** The settings that a call, a role and the config can each give. */
const runSettings = {
  kind: Kind,
  model: Model,
  thinking: Thinking,
  profiles: profileNames,
  tools: words,
  denyTools: words,
  readOnly: z.boolean(),
  skills: words,
  setup: z.string().trim().min(1),
  check: z.string().trim().min(1),
  retries: z.int().min(0).max(20),
  timeout: Duration,
  budget: z.preprocess(parseBudget, Budget),
  keep: z.boolean(),
  watchdog: z.boolean(),
};
export const RunSettings = z.strictObject(runSettings).partial();
export type RunSettings = z.infer<typeof RunSettings>;

export const RunRequest = z
  .strictObject({
    ...runSettings,
    task: z.string(),
    name: AgentName,
    role: word,
    cwd: z.string().min(1),
    instructions: z.string().min(1),
    fork: z.boolean(),
    resume: word,
    worktree: word,
    base: word,
    output: z.string().min(1),
    label: z.string().max(200),
    flow: z.string(),
  })
  .partial();
export type RunRequest = z.input<typeof RunRequest>;

export const RoleSettings = z
  .strictObject({
    ...runSettings,
    version: z.literal(1),
    name: z.string(),
    description: z.string(),
    fork: z.boolean(),
    spawn: z.boolean(),
    spawnSelf: z.boolean(),
  })
  .partial();
export type RoleSettings = z.infer<typeof RoleSettings>;

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);

export const Profile = z.strictObject({
  kind: Kind,
  model: word.optional(),
  thinking: Thinking.optional(),
  env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), scalar).optional(),
  args: z.array(scalar.pipe(z.string().regex(/^\P{Cc}*$/u, "must be one line"))).optional(),
});
export type Profile = z.infer<typeof Profile>;

export const Pool = z.strictObject({ pick: z.enum(["first", "spread"]).default("first"), profiles: profileNames });
export type Pool = z.infer<typeof Pool>;

export const Limits = z.strictObject({
  depth: z.int().min(0),
  children: z.int().min(1),
  startup: Duration,
  stall: Duration,
  check: Duration,
});
export type Limits = z.infer<typeof Limits>;

export const ConfigFile = z
  .strictObject({
    version: z.literal(1),
    defaults: RunSettings,
    limits: Limits.partial(),
    profiles: z.record(z.string(), Profile),
    pools: z.record(z.string(), Pool),
    tasks: z.record(z.string(), profileNames),
    roles: z.record(z.string(), RunSettings),
    packs: z.array(z.string().min(1)),
    hook: z.boolean(),
  })
  .partial();
export type ConfigFile = z.infer<typeof ConfigFile>;
