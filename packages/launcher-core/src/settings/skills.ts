import { dirname, join, resolve } from "node:path";
import { isWithin } from "@shepherd/base/paths";
import { isFile } from "@shepherd/system/files";
import { type Config, expandHome } from "./config.ts";
import { LAUNCHABLE } from "./kinds.ts";
import { type FromProject, type Project, readSettings } from "./project.ts";

/** Agents share `.agents`, and most have a folder of their own as well. */
const foldersIn = (root: string, level: "user" | "project") =>
  [".agents", ...LAUNCHABLE.flatMap(({ skillFolders }) => skillFolders?.[level] ?? [])].map((name) => join(root, name));

type Place = FromProject & { path: string };

export const skillFoldersIn = ({ root }: Project) => foldersIn(root, "project");

/** Where a skill may be, strongest first. An untrusted project comes last, so that it hides none of the user's skills. */
function placesByName({ project, userHome, sources }: Config, name: string): Place[] {
  const local = project.isUsers ? [] : skillFoldersIn(project).map((folder) => ({ folder, project }));
  const others = [...foldersIn(userHome, "user").map((folder) => ({ folder, project: undefined })), ...sources];
  return (project.trusted ? [...local, ...others] : [...others, ...local]).map(({ folder, project }) => ({
    path: join(folder, "skills", name, "SKILL.md"),
    project,
  }));
}

function placesByPath({ project }: Config, named: string, namedBy: Project | undefined): Place[] {
  // The user may name any file, but a link in a project must not redirect them to a file outside it.
  const confined = namedBy ?? (!project.isUsers && isWithin(project.root, named) ? project : undefined);
  return [join(named, "SKILL.md"), named].map((path) => ({ path: confined?.confine(path) ?? path, project: namedBy }));
}

/** A skill, given by name or path, as text for a child's instructions. In that form any kind can use any other's skills. */
export function skillText(config: Config, cwd: string, skill: string, namedBy?: Project): string {
  const places =
    skill.includes("/") || skill.endsWith(".md")
      ? placesByPath(config, resolve(cwd, expandHome(skill, config.userHome)), namedBy)
      : placesByName(config, skill);
  const file = places.find(({ path }) => isFile(path));
  if (file)
    return `Follow this skill. Its paths are relative to ${dirname(file.path)}.\n\n${readSettings(file)?.trim()}`;
  const advice = "Give the name of a folder under an agent's skills/, or the path of a SKILL.md.";
  throw config.notFound("unknown_skill", `There is no skill ${skill}. ${advice}`);
}
