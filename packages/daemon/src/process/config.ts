import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { KINDS } from "@shepherd/agents/kinds";
import { ModelOverrides } from "@shepherd/archive/prices/model";
import { DAY_MS } from "@shepherd/base/duration";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { expandTilde } from "@shepherd/base/paths";
import * as z from "zod";

const milliseconds = z.int().positive();
const folder = z
  .string()
  .transform((path) => expandTilde(path, homedir()))
  .refine(isAbsolute, "must be an absolute path, or start with ~/");

const Config = z.strictObject({
  version: z.literal(1, "must be the number 1; a later version needs a newer Shepherd").default(1),
  /** How long ended agents and their outcomes are kept. */
  retentionDays: z.number().positive().default(30),
  /** More places to look for each agent's logs. */
  roots: z.partialRecord(z.enum(KINDS), z.array(folder)).default({}),
  /** Prices and context windows, for models that the built-in table lacks or has wrong. */
  models: ModelOverrides.default({}),
  notify: z
    .strictObject({
      /** Whether a finished turn is worth a notification too. */
      completed: z.boolean().default(false),
      command: z
        .array(z.string(), 'must be a list of arguments, such as ["sh", "-c", "…"]')
        .refine(([program]) => program?.trim(), "must begin with a program")
        .transform(([program = "", ...args]) => [expandTilde(program, homedir()), ...args])
        .optional(),
      timeoutMs: milliseconds.max(DAY_MS).default(10_000),
      /** How long a question in the focused pane may stay open before the command is told after all. */
      awayMs: milliseconds.max(DAY_MS).default(120_000),
    })
    .prefault({}),
  timing: z
    .strictObject({
      quietEndMs: milliseconds.default(5000),
      stallMs: milliseconds.default(30_000),
      ownerGraceMs: milliseconds.default(30_000),
    })
    .prefault({}),
});
export type Config = z.infer<typeof Config>;

export function readConfig(home: string): Config {
  const path = join(home, "config.json");
  try {
    // `trim` also takes off a byte order mark.
    return Config.parse(JSON.parse((existsSync(path) && readFileSync(path, "utf8").trim()) || "{}"));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new ShepherdError("invalid_config", `${path} cannot be used. Correct or remove it.\n${why}`);
  }
}
