import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Kind } from "../kinds.ts";

interface Release {
  kind: Kind;
  package: string;
  version: string;
}

const RELEASES = {
  claude: { kind: "claude", package: "@anthropic-ai/claude-code", version: "2.1.358" },
  codex: { kind: "codex", package: "@openai/codex", version: "0.177.4" },
  gemini: { kind: "gemini", package: "@google/gemini-cli", version: "0.72.0" },
  opencode: { kind: "opencode", package: "opencode-ai", version: "1.19.5" },
  "opencode-2": { kind: "opencode", package: "@opencode/cli", version: "2.2.5" },
  pi: { kind: "pi", package: "@earendil-works/pi-coding-agent", version: "1.11.0" },
  "pi-0.80.6": { kind: "pi", package: "@earendil-works/pi-coding-agent", version: "0.80.6" },
  "pi-0.73.1": { kind: "pi", package: "@mariozechner/pi-coding-agent", version: "0.73.1" },
} satisfies Record<string, Release>;

export type RealAgentName = keyof typeof RELEASES;
export const REAL_AGENTS = Object.keys(RELEASES) as RealAgentName[];
export const REAL_PIS = REAL_AGENTS.filter((name) => RELEASES[name].kind === "pi");

export interface InstalledAgent {
  kind: Kind;
  version: string;
  /** The executable, named after the kind. */
  command: string;
}

function cacheDirectory(): string {
  const { SHEPHERD_TEST_CACHE, XDG_CACHE_HOME } = process.env;
  return SHEPHERD_TEST_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "shepherd-test-agents");
}

/** Installs a pinned agent CLI from npm, unless the cache has it. */
export async function installAgent(name: RealAgentName): Promise<InstalledAgent> {
  const release = RELEASES[name];
  const { kind, version } = release;
  const directory = join(cacheDirectory(), `${kind}-${version}`);
  if (!existsSync(directory)) await install(release, directory);
  return { kind, version, command: join(directory, "node_modules", ".bin", kind) };
}

/** Installs aside and renames, so that racing callers see a whole install or none. */
async function install(release: Release, directory: string): Promise<void> {
  await mkdir(cacheDirectory(), { recursive: true });
  const staging = await mkdtemp(`${directory}.staging-`);
  try {
    await writeFile(join(staging, "package.json"), JSON.stringify(manifest(release)));
    const scripts = release.kind === "pi" ? ["--ignore-scripts"] : [];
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

function manifest({ kind, package: name, version }: Release): object {
  // An older Pi otherwise gets newer siblings, and dies on import.
  const siblings = kind === "pi" ? ["pi-ai", "pi-tui", "pi-agent-core"] : [];
  const overrides = Object.fromEntries(siblings.map((sibling) => [`${name.split("/")[0]}/${sibling}`, version]));
  return { private: true, dependencies: { [name]: version }, overrides };
}
