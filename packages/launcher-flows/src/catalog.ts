import { statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { isWithin } from "@shepherd/base/paths";
import type { Context } from "@shepherd/launcher-core";
import { type Config, Project, parseYaml, readSettings, type SourceFile } from "@shepherd/launcher-core/settings";
import { isFile, realPath } from "@shepherd/system/files";
import { trackingOf } from "@shepherd/system/git";
import { Definition, type Step } from "./definition.ts";
import type { Fault } from "./faults.ts";

const MOST_BYTES = 1024 * 1024;

export interface Recipe extends Omit<SourceFile, "source"> {
  source: SourceFile["source"] | "file";
}

const nameOf = (path: string) => basename(path, extname(path));

/** Each flow by its file's name, from the strongest source that has it. */
const recipesOf = (config: Config): Recipe[] => config.filesIn("flows", /\.ya?ml$/i);

/** The project whose approval a flow's file needs: one that tracks it or has it in `.shepherd`. Other files are the caller's. */
function projectOf(config: Config, home: string, path: string): Project | undefined {
  const project = new Project(home, config.userHome, dirname(path));
  if (project.isUsers || isWithin(realPath(home), path)) return undefined;
  return isWithin(project.folder, path) || trackingOf(path) !== "untracked" ? project : undefined;
}

export function findRecipe(config: Config, { home, cwd }: Context, nameOrFile: string): Recipe {
  const recipes = recipesOf(config);
  const given = resolve(cwd, nameOrFile);
  const listed = recipes.find(({ name, path }) => name === nameOrFile || path === given);
  if (listed) return listed;
  if (!isFile(given)) {
    const known = `Known flows: ${recipes.map(({ name }) => name).join(", ")}.`;
    throw config.notFound("unknown_flow", `There is no flow ${nameOrFile}, and no file ${given}. ${known}`);
  }
  // Either a link or the file behind it may be a project's.
  for (const path of [join(realPath(dirname(given)), basename(given)), realPath(given)]) {
    const project = projectOf(config, home, path);
    if (project) return { name: nameOf(given), source: "file", path, project };
  }
  return { name: nameOf(given), source: "file", path: given };
}

/** The flow's definition, and a function that throws for faults that are found later, naming their lines. */
export function readRecipe(recipe: Recipe) {
  const { path } = recipe;
  if (statSync(path).size > MOST_BYTES) {
    throw new ShepherdError(
      "invalid_file",
      `${path} is over 1 MiB. Keep long tasks in files of their own, with \`file\`.`,
    );
  }
  const { value: definition, lineOf } = parseYaml(path, readSettings(recipe) ?? "", Definition);
  // A bare list has no `stages` key, and a key that is missing counts as line 1.
  const lineAt = (keys: Fault["keys"]) => Math.max(lineOf(keys), lineOf(["stages", ...keys]));
  const refuse = (faults: Fault[]) => {
    const lines = faults.map(({ keys, message }) => ({ line: lineAt(keys), message })).sort((a, b) => a.line - b.line);
    const texts = new Set(lines.map(({ line, message }) => `${path}:${line}: ${message}`));
    if (texts.size > 0) throw new ShepherdError("invalid_file", [...texts].join("\n"));
  };
  return { definition, refuse };
}

/** A flow whose steps were given in the call. */
export const CHAIN: Recipe = { name: "chain", source: "file", path: "" };

/** The same as `readRecipe`, for such steps. */
export function readChain(stages: Step[]): ReturnType<typeof readRecipe> {
  const refuse = (faults: Fault[]) => {
    const texts = faults.map(({ keys: [index], message }) => `Step ${Number(index) + 1}: ${message}`);
    if (texts.length > 0) throw new ShepherdError("usage", texts.join("\n"));
  };
  return { definition: { stages }, refuse };
}

/** Each flow that can be run by name, with its description or its error. */
export function listRecipes(config: Config): (Recipe & { description: string | null; error: string | null })[] {
  return recipesOf(config).map((recipe) => {
    try {
      return { ...recipe, description: readRecipe(recipe).definition.description ?? null, error: null };
    } catch (error) {
      return { ...recipe, description: null, error: messageOf(error) };
    }
  });
}
