import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, symlink, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Profile, profiles, type Release } from "./profile.ts";

const RELEASES = [...profiles()].flatMap(([kind, profile]) =>
  Object.entries(profile.releases).map(([name, release]) => ({ name, kind, profile, release })),
);

const wanted = process.env.TEST_AGENTS?.split(",") ?? [];

/** The name of each pinned release that every run of the tests uses, such as `codex` or `pi-0.73.1`. */
export const REAL_AGENTS = RELEASES.filter(({ profile }) => !profile.isOptional).map(({ name }) => name);
/** The optional ones that `TEST_AGENTS` asks for, as `kilo,qwen` or `all`. */
export const OPTIONAL_AGENTS = RELEASES.filter(
  ({ name, profile }) => profile.isOptional && (wanted.includes(name) || wanted.includes("all")),
).map(({ name }) => name);
export const REAL_PIS = RELEASES.filter(({ kind }) => kind === "pi").map(({ name }) => name);

export interface InstalledAgent {
  kind: string;
  version: string;
  profile: Profile;
  /** The executable, named after the kind. */
  command: string;
  /** The folders that it needs on its PATH. */
  path: string[];
}

export function cacheDirectory(): string {
  const { SHEPHERD_TEST_CACHE, XDG_CACHE_HOME } = process.env;
  return SHEPHERD_TEST_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "shepherd-test-agents");
}

/** Installs a pinned agent CLI, unless the cache has it. */
export async function installAgent(name: string): Promise<InstalledAgent> {
  const found = RELEASES.find((known) => known.name === name);
  const names = RELEASES.map((known) => known.name).join(", ");
  if (!found) throw new Error(`There is no real agent named ${name}. Choose from ${names}.`);
  const { kind, profile, release } = found;
  const directory = join(cacheDirectory(), `${kind}-${release.version}`);
  if (!existsSync(directory)) await install(release, directory);
  const programs = join(directory, release.registry === "pypi" ? "venv/bin" : "node_modules/.bin");
  const runtime = release.runtime ? [join(directory, "node_modules", release.runtime.package, "bin")] : [];
  return { kind, version: release.version, profile, command: join(programs, kind), path: [programs, ...runtime] };
}

const run = promisify(execFile);

/** Installs in a staging folder and then gives it its name, so that concurrent callers see a whole install or none. */
async function install(release: Release, directory: string): Promise<void> {
  await mkdir(cacheDirectory(), { recursive: true });
  const staging = await mkdtemp(`${directory}.staging-`);
  try {
    if (release.registry === "pypi") {
      await run("python3", ["-m", "venv", join(staging, "venv")]);
      await run(join(staging, "venv/bin/pip"), ["install", `${release.package}==${release.version}`]);
      // A virtual environment cannot be moved.
      await symlink(staging, directory);
    } else {
      await installFromNpm(release, staging);
      await rename(staging, directory);
    }
  } catch (cause) {
    await rm(staging, { recursive: true, force: true });
    if (existsSync(directory)) return;
    throw new Error(
      `Could not install ${release.package}@${release.version}. Check that its registry can be reached.`,
      {
        cause,
      },
    );
  }
}

async function installFromNpm(release: Release, folder: string): Promise<void> {
  const { runtime } = release;
  const dependencies = { [release.package]: release.version, ...(runtime && { [runtime.package]: runtime.version }) };
  await writeFile(
    join(folder, "package.json"),
    JSON.stringify({ private: true, dependencies, overrides: release.overrides }),
  );
  const scripts = release.ignoreScripts ? ["--ignore-scripts"] : [];
  await run("npm", ["install", "--prefix", folder, "--no-audit", "--no-fund", ...scripts], { cwd: folder });
}
