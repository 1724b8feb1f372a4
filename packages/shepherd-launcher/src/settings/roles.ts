import { messageOf, ShepherdError } from "@shepherd/protocol/errors";
import type { Config } from "./config.ts";
import { type SourceFile, strongestFiles } from "./config.ts";
import { RoleSettings } from "./schemas.ts";
import { parseYaml, readSettingsText } from "./yaml.ts";

export interface Role extends SourceFile {
  settings: RoleSettings;
  text: string;
  /** A role with an error still hides a weaker one of its name: running that one instead would be a surprise. */
  error: string | null;
}

const FRONT_MATTER = /^(\s*)---[ \t]*(\n(?:.*\n)*?)---[ \t]*(?:\n|$)/;

function readRole(path: string): Pick<Role, "settings" | "text" | "error"> {
  try {
    const text = readSettingsText(path) ?? "";
    const [head = "", blank = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
    if (!head && /^\s*---[ \t]*\n/.test(text)) throw new Error(`${path}:1: the front matter has no closing ---`);
    const settings = parseYaml(path, blank + yaml, RoleSettings).value;
    return { settings, text: text.slice(head.length).trim(), error: null };
  } catch (error) {
    return { settings: {}, text: "", error: messageOf(error) };
  }
}

/** Each role by its file's name, from the strongest source that has it. */
export function loadRoles({ sources }: Pick<Config, "sources">): Role[] {
  return strongestFiles(sources, "roles", /\.md$/).map((file) => ({ ...file, ...readRole(file.path) }));
}

export function roleNamed(config: Pick<Config, "sources">, name: string): Role {
  const roles = loadRoles(config);
  const role = roles.find((role) => role.name === name);
  if (role?.error) throw new ShepherdError("invalid_role", `The role ${name} has an error:\n${role.error}`);
  if (role) return role;
  const known = roles.map((role) => role.name).join(", ") || "none";
  throw new ShepherdError(
    "unknown_role",
    `There is no role ${name}. Known roles: ${known}. See \`shepherd-launch roles\`.`,
  );
}
