// npm runs this when it packs or links Shepherd or the launcher, or installs from a git URL.
// It is JavaScript for the same reason as toolchain.mjs.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const { env } = process;
const root = dirname(dirname(fileURLToPath(import.meta.url)));
const isGitInstall = Boolean(env._PACOTE_NO_PREPARE_);
const isWorkspaceInstall = env.npm_config_user_agent?.startsWith("pnpm");
// `pi install` of the git URL: the extension runs from its source and needs no build.
const isPiInstall = env.npm_config_omit === "dev" && !isGitInstall && env.npm_config_global !== "true";

/**
 * For a git URL npm runs a second install inside a temporary clone. That one inherits `--global` and links the prefix to
 * the clone, through which the real install would then be written and deleted. An empty folder takes the link's place.
 */
function unlinkTemporaryClone() {
  const installed = join(env.npm_config_global_prefix ?? "", "lib", "node_modules", env.npm_package_name ?? "");
  if (!existsSync(installed) || !lstatSync(installed).isSymbolicLink()) return;
  if (realpathSync(installed) !== realpathSync(root)) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

if (!isWorkspaceInstall && !isPiInstall) {
  const build = [join(root, "scripts", "toolchain.mjs"), "node", "scripts/build.ts"];
  execFileSync(process.execPath, build, { stdio: ["ignore", 2, 2] });
  if (isGitInstall) unlinkTemporaryClone();
}
