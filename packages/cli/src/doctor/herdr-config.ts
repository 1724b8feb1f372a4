import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { herdrConfigDir } from "@shepherd/herdr";
import { parse, TomlError } from "smol-toml";
import type * as z from "zod";

export const RELOAD = "then run `herdr server reload-config`";

export const herdrConfigPath = () => process.env.HERDR_CONFIG_PATH || join(herdrConfigDir(process.env), "config.toml");

/** The part of Herdr's config that `schema` describes, or a sentence on why it cannot be read. `what` names that part. */
export function readHerdrConfig<Part extends object>(schema: z.ZodType<Part>, what: string): Part | string {
  const path = herdrConfigPath();
  try {
    return schema.parse(parse(existsSync(path) ? readFileSync(path, "utf8").replace(/^\uFEFF/, "") : ""));
  } catch (error) {
    // The parser's own message is left out, because it quotes the user's file.
    return `${path} ${error instanceof TomlError ? `is not valid TOML at line ${error.line}` : `has no readable ${what}`}.`;
  }
}
