// Agents keep the definitions of their own subagents in Markdown, much like roles. This finds those files.
import { lstatSync } from "node:fs";
import { basename, join } from "node:path";
import { isFile, namesIn } from "@shepherd/system/files";
import type { Config, SourceFile } from "./config.ts";
import { LAUNCHABLE } from "./kinds.ts";
import type { Project } from "./project.ts";
import { readSettingsText } from "./yaml.ts";

export interface SubagentFile extends SourceFile {
  /** The kind of agent that it was written for. */
  kind: string;
}

const NAME = /^name:[ \t]*["']?([\w .-]{1,64}?)["']?[ \t]*$/m;

/** Links to folders are not followed, since they can form a loop. */
export function filesIn(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    return lstatSync(path).isDirectory() ? filesIn(path) : path;
  });
}

function subagentsIn(folder: string, kind: string, project?: Project): SubagentFile[] {
  const isAllowed = (path: string) => project?.contains(path) ?? true;
  const paths = isAllowed(folder) ? filesIn(folder).sort() : [];
  return paths.flatMap((path) => {
    // A file without front matter, such as a README, defines nothing. Only the name is taken before it is approved.
    const text = path.endsWith(".md") && isAllowed(path) && isFile(path) ? readSettingsText(path) : undefined;
    const [before, frontMatter] = text?.split(/^---[ \t]*$/m, 2) ?? [];
    if (before?.trim() || frontMatter === undefined) return [];
    const name = NAME.exec(frontMatter)?.[1] ?? basename(path, ".md");
    return { name, source: project ? "project" : "user", path, project, kind };
  });
}

export function projectSubagents(project: Project): SubagentFile[] {
  return LAUNCHABLE.flatMap(({ kind, subagentFolder }) =>
    subagentFolder && !project.isUsers ? subagentsIn(join(project.root, subagentFolder), kind, project) : [],
  );
}

/** Strongest first. An untrusted project comes last, so that it hides none of the user's own. */
export function subagentFiles({ project, userHome, env }: Config): SubagentFile[] {
  const users = LAUNCHABLE.flatMap(({ kind, subagentFolder, homes }) => {
    const account = env[homes.variable] || join(userHome, homes.defaultFolder);
    return subagentFolder ? subagentsIn(join(account, "agents"), kind) : [];
  });
  return project.trusted ? [...projectSubagents(project), ...users] : [...users, ...projectSubagents(project)];
}
