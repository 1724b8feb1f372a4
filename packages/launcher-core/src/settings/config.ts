import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { ShepherdError } from "@shepherd/base/errors";
import { expandTilde } from "@shepherd/base/paths";
import { shellQuote } from "@shepherd/base/shell";
import { shepherdHome } from "@shepherd/client/environment";
import { isFolder, namesIn } from "@shepherd/system/files";
import { PACKAGE_ROOT } from "../install.ts";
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

export function packFolders({ packs = [] }: ConfigFile, base: string, userHome: string): string[] {
  return packs.map((pack) => resolve(base, expandHome(pack, userHome)));
}

export function expandHome(path: string, userHome: string): string {
  return expandTilde(path.replace(/^(\$HOME|\$\{HOME\})(?=\/|$)/, "~"), userHome);
}

function untrustedWarning({ root, folder, trusted, isUsers }: Project): string | null {
  const hasFiles = [CONFIG_FILE, "roles", "flows", "skills"].some((name) => existsSync(join(folder, name)));
  if (trusted || isUsers || !hasFiles) return null;
  const advice = `Read them, and if you agree run \`shepherd-launch trust ${shellQuote(root)}\` yourself.`;
  return `The files in ${folder} are not used, because that project is not trusted. ${advice}`;
}

/** The settings that apply in a folder: a trusted project's config over the user's. Neither need exist. */
export class Config {
  readonly project: Project;
  readonly env: Environment;
  readonly userHome: string;
  /** Strongest first, as are `files`. */
  readonly sources: Source[];
  readonly files: (ConfigFile & FromProject)[];
  readonly limits: Limits;
  readonly profiles: Map<string, Profile>;
  readonly pools: Map<string, Pool>;
  readonly tasks: Map<string, string[]>;
  /** One for each setting that is not in effect. */
  readonly warnings: string[];

  constructor({ env, cwd }: { env: Environment; cwd: string }) {
    const home = shepherdHome(env);
    this.env = env;
    this.userHome = env.HOME || homedir();
    const project = new Project(home, this.userHome, cwd);
    const own: Source[] = [{ source: "user", folder: home }];
    if (project.trusted && !project.isUsers) own.unshift({ source: "project", folder: project.folder, project });
    this.project = project;
    this.files = own.map(({ folder, project }) => {
      const path = join(folder, CONFIG_FILE);
      return { ...parseYaml(path, readSettings({ path, project }) ?? "", ConfigFile).value, project };
    });
    const packs = this.files.flatMap(({ project, ...file }) =>
      packFolders(file, project?.root ?? home, this.userHome).map(
        (folder): Source => ({ source: "pack", folder: project?.confine(folder) ?? folder, project }),
      ),
    );
    this.sources = [...own, ...packs, { source: "shipped", folder: PACKAGE_ROOT }];

    const weakestFirst = this.files.toReversed();
    this.limits = Object.assign({ ...DEFAULT_LIMITS }, ...weakestFirst.map(({ limits }) => limits));
    this.profiles = new Map(weakestFirst.flatMap(({ profiles = {} }) => Object.entries(profiles)));
    this.pools = new Map(weakestFirst.flatMap(({ pools = {} }) => Object.entries(pools)));
    this.tasks = new Map(weakestFirst.flatMap(({ tasks = {} }) => Object.entries(tasks)));

    const misnamed = own.map(({ folder }) => join(folder, "launcher.yml")).filter(existsSync);
    this.warnings = [
      untrustedWarning(project) ?? [],
      misnamed.map((path) => `${path} is not used. Rename it to ${CONFIG_FILE}.`),
      packs.flatMap(({ folder }) => (isFolder(folder) ? [] : `The pack ${folder} is not a folder.`)),
    ].flat();
  }

  /** The error for a name that is not known. If the project's files were left out, it says so: they may define it. */
  notFound(code: string, message: string): ShepherdError {
    const warning = untrustedWarning(this.project);
    return warning
      ? new ShepherdError("untrusted_project", `${message}\n${warning}`)
      : new ShepherdError(code, message);
  }

  /** The files in each source's `subfolder`, named without their extension, each from the strongest source that has it. */
  filesIn(subfolder: string, extension: RegExp): SourceFile[] {
    const files = new Map<string, SourceFile>();
    for (const { folder, ...source } of this.sources) {
      for (const file of namesIn(join(folder, subfolder)).filter((name) => extension.test(name))) {
        const name = basename(file, extname(file));
        if (!files.has(name)) files.set(name, { name, ...source, path: join(folder, subfolder, file) });
      }
    }
    return [...files.values()].sort((a, b) => a.name.localeCompare(b.name));
  }
}
