import { realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { messageOf, ShepherdError } from "@shepherd/protocol/errors";
import { isWithin } from "@shepherd/protocol/paths";
import type { Context } from "../context.ts";
import { git } from "../git.ts";
import type { Config, Source } from "../settings/config.ts";
import { strongestFiles } from "../settings/config.ts";
import { projectAt } from "../settings/project.ts";
import { parseYaml, readSettingsText } from "../settings/yaml.ts";
import type { Fault } from "./check.ts";
import { Definition } from "./definition.ts";

const MOST_BYTES = 1024 * 1024;

export interface Recipe {
  name: string;
  source: Source["source"] | "file";
  path: string;
  trusted: boolean;
}

const nameOf = (path: string) => basename(path, extname(path));

/** Each flow by its file's name, from the strongest source that has it. */
export function listRecipes({ sources }: Pick<Config, "sources">): Recipe[] {
  return strongestFiles(sources, "flows", /\.ya?ml$/i);
}

/** A file that came with a project is that project's, however it is named. Any other is the caller's own. */
async function isTrusted(config: Config, home: string, path: string): Promise<boolean> {
  if (config.sources.some(({ folder, trusted }) => !trusted && isWithin(folder, path))) return false;
  const project = projectAt(home, config.userHome, dirname(path));
  if (project.trusted || isWithin(home, path)) return true;
  const tracked = await git(dirname(path), ["--literal-pathspecs", "ls-files", "--", basename(path)]).catch(() => "");
  return !tracked && !isWithin(project.folder, path);
}

export async function findRecipe(config: Config, { home, cwd }: Context, nameOrFile: string): Promise<Recipe> {
  const recipes = listRecipes(config);
  const named = recipes.find(({ name }) => name === nameOrFile);
  if (named) return named;
  const path = resolve(cwd, nameOrFile);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) {
    return { name: nameOf(path), source: "file", path, trusted: await isTrusted(config, home, realpathSync(path)) };
  }
  const known = recipes.map(({ name }) => name).join(", ");
  throw new ShepherdError(
    "unknown_flow",
    `There is no flow ${nameOrFile}, and no file ${path}. Known flows: ${known}.`,
  );
}

/** The flow, and a way to refuse it for faults that are found later. */
export function readRecipe({ path }: Recipe) {
  if (statSync(path).size > MOST_BYTES) {
    throw new ShepherdError(
      "invalid_file",
      `${path} is over 1 MiB. Keep long tasks in files of their own, with \`file\`.`,
    );
  }
  const { value: definition, lineOf } = parseYaml(path, readSettingsText(path) ?? "", Definition);
  // A bare list has no `stages` key, and a key that is missing counts as line 1.
  const lineAt = (keys: Fault["keys"]) => Math.max(lineOf(keys), lineOf(["stages", ...keys]));
  const refuse = (faults: Fault[], code = "invalid_file") => {
    const lines = faults.map(({ keys, message }) => ({ line: lineAt(keys), message })).sort((a, b) => a.line - b.line);
    const texts = new Set(lines.map(({ line, message }) => `${path}:${line}: ${message}`));
    if (texts.size > 0) throw new ShepherdError(code, [...texts].join("\n"));
  };
  return { definition, refuse };
}

export function describeRecipe(recipe: Recipe): Recipe & { description: string | null; error: string | null } {
  try {
    return { ...recipe, description: readRecipe(recipe).definition.description ?? null, error: null };
  } catch (error) {
    return { ...recipe, description: null, error: messageOf(error) };
  }
}
