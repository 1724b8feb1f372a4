import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import type { Config, SourceFile } from "./config.ts";
import { readSettings } from "./project.ts";
import { RoleSettings } from "./schemas.ts";
import { parseYaml } from "./yaml.ts";

export interface Role extends SourceFile {
  settings: RoleSettings;
  text: string;
  /** A role with an error still hides a weaker one of its name: running that one instead would be a surprise. */
  error: string | null;
}

const FRONT_MATTER = /^(\s*)---[ \t]*(\n(?:.*\n)*?)---[ \t]*(?:\n|$)/;

function readRole(file: SourceFile): Role {
  const text = readSettings(file) ?? "";
  const [head = "", blank = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  if (!head && /^\s*---[ \t]*\n/.test(text)) throw new Error(`${file.path}:1: the front matter has no closing ---`);
  const settings = parseYaml(file.path, blank + yaml, RoleSettings).value;
  return { ...file, settings, text: text.slice(head.length).trim(), error: null };
}

const roleFiles = (config: Config) => config.filesIn("roles", /\.md$/);

/** Each role by its file's name, from the strongest source that has it. */
export function loadRoles(config: Config): Role[] {
  return roleFiles(config).map((file) => {
    try {
      return readRole(file);
    } catch (error) {
      return { ...file, settings: {}, text: "", error: messageOf(error) };
    }
  });
}

export function roleNamed(config: Config, name: string): Role {
  const files = roleFiles(config);
  const file = files.find((file) => file.name === name);
  if (!file) {
    const known = `Known roles: ${files.map((file) => file.name).join(", ")}. See \`shepherd-launch roles\`.`;
    throw config.notFound("unknown_role", `There is no role ${name}. ${known}`);
  }
  try {
    return readRole(file);
  } catch (error) {
    if (codeOf(error) === "untrusted_project") throw error;
    throw new ShepherdError("invalid_role", `The role ${name} has an error:\n${messageOf(error)}`);
  }
}
