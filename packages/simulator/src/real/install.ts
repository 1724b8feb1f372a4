import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Profile, profiles, type Release } from "./profile.ts";

const RELEASES = [...profiles()].flatMap(([kind, profile]) =>
  Object.entries(profile.releases).map(([name, release]) => ({ name, kind, profile, release })),
);

/** The name of each pinned release, such as `codex` or `pi-0.73.1`. */
export const REAL_AGENTS = RELEASES.map(({ name }) => name);
export const REAL_PIS = RELEASES.filter(({ kind }) => kind === "pi").map(({ name }) => name);

export interface InstalledAgent {
  kind: string;
  version: string;
  profile: Profile;
  /** The executable, named after the kind. */
  command: string;
}

export function cacheDirectory(): string {
  const { SHEPHERD_TEST_CACHE, XDG_CACHE_HOME } = process.env;
  return SHEPHERD_TEST_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "shepherd-test-agents");
}

/** Installs a pinned agent CLI from npm, unless the cache has it. */
export async function installAgent(name: string): Promise<InstalledAgent> {
  const found = RELEASES.find((known) => known.name === name);
  if (!found) throw new Error(`There is no real agent named ${name}. Choose from ${REAL_AGENTS.join(", ")}.`);
  const { kind, profile, release } = found;
  const directory = join(cacheDirectory(), `${kind}-${release.version}`);
  if (!existsSync(directory)) await install(release, directory);
  return { kind, version: release.version, profile, command: join(directory, "node_modules", ".bin", kind) };
}

/** Installs in a staging folder and renames it, so that concurrent callers see a whole install or none. */
async function install(release: Release, directory: string): Promise<void> {
  await mkdir(cacheDirectory(), { recursive: true });
  const staging = await mkdtemp(`${directory}.staging-`);
  try {
    const manifest = {
      private: true,
      dependencies: { [release.package]: release.version },
      overrides: release.overrides,
    };
    await writeFile(join(staging, "package.json"), JSON.stringify(manifest));
    const scripts = release.ignoreScripts ? ["--ignore-scripts"] : [];
    await promisify(execFile)("npm", ["install", "--prefix", staging, "--no-audit", "--no-fund", ...scripts], {
      cwd: staging,
    });
    await rename(staging, directory);
  } catch (cause) {
    if (existsSync(directory)) return;
    throw new Error(`Could not install ${release.package}@${release.version}. Check that npm can reach its registry.`, {
      cause,
    });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
