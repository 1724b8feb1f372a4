import { homedir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import { type Environment, shepherdHome } from "@shepherd/protocol/environment";
import { expandTilde } from "@shepherd/protocol/paths";
import { PACKAGE_ROOT } from "../processes.ts";
import { namesIn } from "../store/files.ts";
import { type Project, projectAt } from "./project.ts";
import { type Choices, ConfigFile, type Limits, type Pool, type Profile } from "./schemas.ts";
import { parseYaml, readSettingsText } from "./yaml.ts";

export const CONFIG_FILE = "launcher.yaml";

const DEFAULT_LIMITS: Limits = { depth: 3, children: 16, startup: 90_000, stall: 900_000, check: 600_000 };

/** Marks what came from a project that the user has not trusted, with the file to blame. */
export type Sourced<T> = T & { untrustedFile?: string | undefined };

/** A folder that may hold `roles/` and `flows/`. */
export interface Source {
  source: "project" | "user" | "pack" | "shipped";
  folder: string;
  trusted: boolean;
}

export interface SourceFile {
  name: string;
  source: Source["source"];
  path: string;
  trusted: boolean;
}

export interface Config {
  project: Project;
  userHome: string;
  /** Strongest first, as are the next two. */
  sources: Source[];
  files: Sourced<ConfigFile>[];
  defaults: Sourced<Choices>[];
  limits: Limits;
  profiles: Map<string, Sourced<Profile>>;
  pools: Map<string, Pool>;
  tasks: Map<string, string[]>;
  hook: boolean;
}

export function expandHome(path: string, userHome: string): string {
  return expandTilde(path.replace(/^(\$HOME|\$\{HOME\})(?=\/|$)/, "~"), userHome);
}

function readConfig({ folder, trusted }: Source): Sourced<ConfigFile> {
  const path = join(folder, CONFIG_FILE);
  const { value } = parseYaml(path, readSettingsText(path) ?? "", ConfigFile);
  return { ...value, untrustedFile: trusted ? undefined : path };
}

/** An untrusted project may tighten the caps, but not lift them. */
function limitsOf(user: ConfigFile, project: Sourced<ConfigFile>): Limits {
  const own = { ...DEFAULT_LIMITS, ...user.limits };
  const both = { ...own, ...project.limits };
  if (!project.untrustedFile) return both;
  return { ...both, depth: Math.min(own.depth, both.depth), children: Math.min(own.children, both.children) };
}

/** The project's config over the user's. Neither need exist. */
export function loadConfig({ env, cwd }: { env: Environment; cwd: string }): Config {
  const home = shepherdHome(env);
  const userHome = env.HOME || homedir();
  const project = projectAt(home, userHome, cwd);
  const projectSource: Source = { source: "project", folder: project.folder, trusted: project.trusted };
  const userSource: Source = { source: "user", folder: home, trusted: true };
  const user = readConfig(userSource);
  const local = project.folder === home ? {} : readConfig(projectSource);
  const packs = (file: ConfigFile, base: string, trusted: boolean) =>
    (file.packs ?? []).map(
      (pack): Source => ({ source: "pack", folder: resolve(base, expandHome(pack, userHome)), trusted }),
    );
  const sourcedProfiles = ({ profiles = {}, untrustedFile }: Sourced<ConfigFile>) =>
    Object.entries(profiles).map(([name, profile]) => [name, { ...profile, untrustedFile }] as const);
  const files: Sourced<ConfigFile>[] = [local, user];

  return {
    project,
    userHome,
    sources: [
      ...(project.folder === home ? [] : [projectSource]),
      userSource,
      ...packs(local, project.root, project.trusted),
      ...packs(user, home, true),
      { source: "shipped", folder: PACKAGE_ROOT, trusted: true },
    ],
    files,
    defaults: files.map(({ defaults, untrustedFile }) => ({ ...defaults, untrustedFile })),
    limits: limitsOf(user, local),
    profiles: new Map([...sourcedProfiles(user), ...sourcedProfiles(local)]),
    pools: new Map(Object.entries({ ...user.pools, ...local.pools })),
    tasks: new Map(Object.entries({ ...user.tasks, ...local.tasks })),
    hook: files.every((file) => file.hook !== false),
  };
}

/** The files in each source's `subfolder`, by name without the extension, each from the strongest source that has it. */
export function strongestFiles(sources: Source[], subfolder: string, extension: RegExp): SourceFile[] {
  const files = new Map<string, SourceFile>();
  for (const { source, folder, trusted } of sources) {
    for (const file of namesIn(join(folder, subfolder)).filter((name) => extension.test(name))) {
      const name = basename(file, extname(file));
      if (!files.has(name)) files.set(name, { name, source, path: join(folder, subfolder, file), trusted });
    }
  }
  return [...files.values()].sort((a, b) => a.name.localeCompare(b.name));
}
