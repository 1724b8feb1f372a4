import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ShepherdError } from "@shepherd/protocol/errors";
import { ifPresent } from "../store/files.ts";
import { type Config, expandHome } from "./config.ts";
import { readSettingsText } from "./yaml.ts";

const IN_PROJECT = [".agents", ".claude", ".codex", ".gemini", ".pi"];
const IN_HOME = [".agents", ".claude", ".codex", ".gemini", ".pi/agent", ".config/opencode"];

/** A skill by name or path, as instructions. That way any kind can use any other's skills. */
export function skillText({ project, userHome, sources }: Config, cwd: string, skill: string): string {
  const folders = [
    ...IN_PROJECT.map((folder) => join(project.root, folder)),
    ...IN_HOME.map((folder) => join(userHome, folder)),
    ...sources.map(({ folder }) => folder),
  ];
  const path = resolve(cwd, expandHome(skill, userHome));
  const byPath = skill.includes("/") || skill.endsWith(".md");
  const places = byPath
    ? [join(path, "SKILL.md"), path]
    : folders.map((folder) => join(folder, "skills", skill, "SKILL.md"));
  const file = places.find((place) => ifPresent(() => statSync(place))?.isFile());
  if (file)
    return `Follow this skill. Its paths are relative to ${dirname(file)}.\n\n${readSettingsText(file)?.trim()}`;
  const advice = "Give the name of a folder under an agent's skills/, or the path of a SKILL.md.";
  throw new ShepherdError("unknown_skill", `There is no skill ${skill}. ${advice}`);
}
