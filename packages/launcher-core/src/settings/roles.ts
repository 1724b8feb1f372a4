import { readSubagent } from "@shepherd/agents/shared/launch/subagents";
import { codeOf, messageOf, ShepherdError } from "@shepherd/base/errors";
import type { Config, SourceFile } from "./config.ts";
import { kindNamed } from "./kinds.ts";
import { readSettings } from "./project.ts";
import { RoleSettings } from "./schemas.ts";
import { type SubagentFile, subagentFiles } from "./subagent-files.ts";
import { parseYaml } from "./yaml.ts";

export interface Role extends SourceFile {
  settings: RoleSettings;
  text: string;
  /** What a subagent's file asks for that a run goes without. */
  warnings?: string[];
  needsWorktree?: boolean;
  /** A role with an error still hides a weaker one of its name: running that one instead would be a surprise. */
  error: string | null;
}

const FRONT_MATTER = /^(\s*)---[ \t]*(\n(?:.*\n)*?)---[ \t]*(?:\n|$)/;

function subagentSettings({ path, name, kind }: SubagentFile, yaml: string) {
  const read = readSubagent(yaml, kindNamed(kind).tools, (text, schema) => parseYaml(path, text, schema).value);
  const { settings, unused, needsWorktree } = read;
  const warnings = unused.length > 0 ? [`The role ${name} runs without ${unused.join(", ")}, from ${path}.`] : [];
  return { settings: { ...settings, kind }, warnings, needsWorktree };
}

function readRole(file: SourceFile | SubagentFile): Role {
  const text = readSettings(file) ?? "";
  const [head = "", blank = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  if (!head && /^\s*---[ \t]*\n/.test(text)) throw new Error(`${file.path}:1: the front matter has no closing ---`);
  const read =
    "kind" in file
      ? subagentSettings(file, blank + yaml)
      : { settings: parseYaml(file.path, blank + yaml, RoleSettings).value };
  return { ...file, ...read, text: text.slice(head.length).trim(), error: null };
}

const ownFiles = (config: Config) => config.filesIn("roles", /\.md$/);

/** Flows depend on the launcher's own roles, so a subagent hides none of them. If its name is taken, it is `KIND:NAME`. */
function roleFiles(config: Config): SourceFile[] {
  const files = new Map(ownFiles(config).map((file) => [file.name, file]));
  for (const file of subagentFiles(config)) {
    const name = [file.name, `${file.kind}:${file.name}`].find((name) => !files.has(name));
    if (name) files.set(name, { ...file, name });
  }
  return [...files.values()];
}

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
  const isNamed = (file: SourceFile) => file.name === name;
  const file = ownFiles(config).find(isNamed) ?? roleFiles(config).find(isNamed);
  if (!file) {
    const known = `Known roles: ${roleFiles(config)
      .map((file) => file.name)
      .join(", ")}. See \`shepherd-launch roles\`.`;
    throw config.notFound("unknown_role", `There is no role ${name}. ${known}`);
  }
  try {
    return readRole(file);
  } catch (error) {
    if (codeOf(error) === "untrusted_project") throw error;
    throw new ShepherdError("invalid_role", `The role ${name} has an error:\n${messageOf(error)}`);
  }
}
