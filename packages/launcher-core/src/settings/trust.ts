import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { ShepherdError } from "@shepherd/base/errors";
import { shepherdHome } from "@shepherd/client/environment";
import { isFile, isFolder, namesIn, realPath } from "@shepherd/system/files";
import { CONFIG_FILE, packFolders } from "./config.ts";
import { Project } from "./project.ts";
import { ConfigFile } from "./schemas.ts";
import { skillFoldersIn } from "./skills.ts";
import { filesIn, projectSubagents } from "./subagent-files.ts";
import { parseYaml, readSettingsText } from "./yaml.ts";

/** The project's config, roles, flows, skills and subagents, with those of its packs. */
function launcherFilesOf(project: Project, userHome: string): string[] {
  const config = project.confine(join(project.folder, CONFIG_FILE));
  const settings = parseYaml(config, readSettingsText(config) ?? "", ConfigFile).value;
  const sources = [project.folder, ...packFolders(settings, project.root, userHome)];
  const folders = [project.folder, ...sources.flatMap((source) => [join(source, "roles"), join(source, "flows")])];
  const skills = [...sources, ...skillFoldersIn(project)].flatMap((folder) =>
    namesIn(join(folder, "skills")).map((name) => join(folder, "skills", name, "SKILL.md")),
  );
  const subagents = projectSubagents(project).map(({ path }) => path);
  return [...folders.flatMap((folder) => filesIn(project.confine(folder))), ...skills, ...subagents].filter(
    (path) => project.contains(path) && isFile(path),
  );
}

/** Approves one file, or for a folder all the launcher files of its project. */
export async function setTrust(env: Environment, target: string, trusted: boolean) {
  if (trusted && env.SHEPHERD_LAUNCH_CHILD) {
    throw new ShepherdError("not_user", "Only the user may trust a project. Ask them to run this.");
  }
  const userHome = env.HOME || homedir();
  if (!existsSync(target)) throw new ShepherdError("usage", `There is no folder or file ${target}.`);
  const file = isFolder(target) ? undefined : join(realPath(dirname(target)), basename(target));
  const project = new Project(shepherdHome(env), userHome, file ? dirname(file) : target);
  const files = !trusted || project.isUsers ? [] : file ? [file] : [...new Set(launcherFilesOf(project, userHome))];
  await (trusted ? project.approve(files) : project.revoke());
  return { project: project.root, trusted, files };
}
