import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isWithin } from "@shepherd/base/paths";
import { ifPresent } from "../store/files.ts";
import { type Config, expandHome, notFoundIn } from "./config.ts";
import { type FromProject, type Project, readSettings } from "./project.ts";

const IN_PROJECT = [".agents", ".claude", ".codex", ".gemini", ".pi"];
const IN_HOME = [".agents", ".claude", ".codex", ".gemini", ".pi/agent", ".config/opencode"];

type Place = FromProject & { path: string };

export const skillFoldersIn = ({ root }: Project) => IN_PROJECT.map((folder) => join(root, folder));

/** Strongest first. An untrusted project's come last, so that they hide none of the user's. */
function placesByName({ project, userHome, sources }: Config, name: string): Place[] {
  const local = project.isUsers ? [] : skillFoldersIn(project).map((folder) => ({ folder, project }));
  const others = [...IN_HOME.map((folder) => ({ folder: join(userHome, folder), project: undefined })), ...sources];
  return (project.trusted ? [...local, ...others] : [...others, ...local]).map(({ folder, project }) => ({
    path: join(folder, "skills", name, "SKILL.md"),
    project,
  }));
}

function placesByPath({ project }: Config, named: string, namedBy: Project | undefined): Place[] {
  // The user may name any file, but a link in a project must not choose another for them.
  const confined = namedBy ?? (!project.isUsers && isWithin(project.root, named) ? project : undefined);
  return [join(named, "SKILL.md"), named].map((path) => ({ path: confined?.confine(path) ?? path, project: namedBy }));
}

/** A skill by name or path, as instructions. That way any kind can use any other's skills. */
export function skillText(config: Config, cwd: string, skill: string, namedBy?: Project): string {
  const places =
    skill.includes("/") || skill.endsWith(".md")
      ? placesByPath(config, resolve(cwd, expandHome(skill, config.userHome)), namedBy)
      : placesByName(config, skill);
  const file = places.find(({ path }) => ifPresent(() => statSync(path))?.isFile());
  if (file)
    return `Follow this skill. Its paths are relative to ${dirname(file.path)}.\n\n${readSettings(file)?.trim()}`;
  const advice = "Give the name of a folder under an agent's skills/, or the path of a SKILL.md.";
  throw notFoundIn(config, "unknown_skill", `There is no skill ${skill}. ${advice}`);
}
