import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { ShepherdError } from "@shepherd/base/errors";
import { expandTilde } from "@shepherd/base/paths";
import { shellQuote } from "@shepherd/base/shell";
import { shepherdHome } from "@shepherd/client/environment";
import { PACKAGE_ROOT } from "../install.ts";
import { isFolder, namesIn } from "../store/files.ts";
import { type FromProject, Project, readSettings } from "./project.ts";
import { ConfigFile, type Limits, type Pool, type Profile } from "./schemas.ts";
import { parseYaml } from "./yaml.ts";

export const CONFIG_FILE = "launcher.yaml";

const DEFAULT_LIMITS: Limits = { depth: 3, children: 16, startup: 90_000, stall: 900_000, check: 600_000 };

/** A folder that may hold `roles/` and `flows/`. */
export interface Source extends FromProject {
  source: "project" | "user" | "pack" | "shipped";
  folder: string;
}

export interface SourceFile extends Omit<Source, "folder"> {
  name: string;
  path: string;
}

export interface Config {
  project: Project;
  userHome: string;
  /** Strongest first, as are `files`. */
  sources: Source[];
  files: (ConfigFile & FromProject)[];
  limits: Limits;
  profiles: Map<string, Profile>;
  pools: Map<string, Pool>;
  tasks: Map<string, string[]>;
  hook: boolean;
  /** Says that the project has launcher files, which were left out because it is not trusted. */
  untrusted: string | null;
  /** Every setting that is not in effect, `untrusted` included. */
  warnings: string[];
}

export function expandHome(path: string, userHome: string): string {
  return expandTilde(path.replace(/^(\$HOME|\$\{HOME\})(?=\/|$)/, "~"), userHome);
}

export function packFolders({ packs = [] }: ConfigFile, base: string, userHome: string): string[] {
  return packs.map((pack) => resolve(base, expandHome(pack, userHome)));
}

function untrustedNote({ root, folder, trusted, isUsers }: Project): string | null {
  const hasFiles = [CONFIG_FILE, "roles", "flows", "skills"].some((name) => existsSync(join(folder, name)));
  if (trusted || isUsers || !hasFiles) return null;
  const advice = `Read them, and if you agree run \`shepherd-launch trust ${shellQuote(root)}\` yourself.`;
  return `The files in ${folder} are not used, because that project is not trusted. ${advice}`;
}

/** The error for a name that is not known, which an untrusted project may have. */
export function notFoundIn({ untrusted }: Pick<Config, "untrusted">, code: string, message: string): ShepherdError {
  return untrusted
    ? new ShepherdError("untrusted_project", `${message}\n${untrusted}`)
    : new ShepherdError(code, message);
}

/** A trusted project's config over the user's. Neither need exist. */
export function loadConfig({ env, cwd }: { env: Environment; cwd: string }): Config {
  const home = shepherdHome(env);
  const userHome = env.HOME || homedir();
  const project = new Project(home, userHome, cwd);
  const own: Source[] = [{ source: "user", folder: home }];
  if (project.trusted && !project.isUsers) own.unshift({ source: "project", folder: project.folder, project });
  const files = own.map(({ folder, project }) => {
    const path = join(folder, CONFIG_FILE);
    return { ...parseYaml(path, readSettings({ path, project }) ?? "", ConfigFile).value, project };
  });
  const packs = files.flatMap(({ project, ...file }) =>
    packFolders(file, project?.root ?? home, userHome).map(
      (folder): Source => ({ source: "pack", folder: project?.confine(folder) ?? folder, project }),
    ),
  );
  const weakestFirst = files.toReversed();
  const untrusted = untrustedNote(project);
  const misnamed = own.map(({ folder }) => join(folder, "launcher.yml")).filter(existsSync);

  return {
    project,
    userHome,
    sources: [...own, ...packs, { source: "shipped", folder: PACKAGE_ROOT }],
    files,
    limits: Object.assign({ ...DEFAULT_LIMITS }, ...weakestFirst.map(({ limits }) => limits)),
    profiles: new Map(weakestFirst.flatMap(({ profiles = {} }) => Object.entries(profiles))),
    pools: new Map(weakestFirst.flatMap(({ pools = {} }) => Object.entries(pools))),
    tasks: new Map(weakestFirst.flatMap(({ tasks = {} }) => Object.entries(tasks))),
    hook: files.every((file) => file.hook !== false),
    untrusted,
    warnings: [
      ...(untrusted ? [untrusted] : []),
      ...misnamed.map((path) => `${path} is not used. Rename it to ${CONFIG_FILE}.`),
      ...packs.flatMap(({ folder }) => (isFolder(folder) ? [] : `The pack ${folder} is not a folder.`)),
    ],
  };
}

/** The files in each source's `subfolder`, by name without the extension, each from the strongest source that has it. */
export function strongestFiles(sources: Source[], subfolder: string, extension: RegExp): SourceFile[] {
  const files = new Map<string, SourceFile>();
  for (const { folder, ...source } of sources) {
    for (const file of namesIn(join(folder, subfolder)).filter((name) => extension.test(name))) {
      const name = basename(file, extname(file));
      if (!files.has(name)) files.set(name, { name, ...source, path: join(folder, subfolder, file) });
    }
  }
  return [...files.values()].sort((a, b) => a.name.localeCompare(b.name));
}
