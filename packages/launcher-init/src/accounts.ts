// Which agents and accounts this machine has. It only looks for files by name, and reads none of them.
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { LAUNCHABLE, type LaunchableKind } from "@shepherd/launcher-core/settings";
import { isOnPath, namesIn, realPath } from "@shepherd/system/files";

export interface Account {
  kind: string;
  folder: string;
  /** The variable that selects it. The default account must never be named, so it has none. */
  variable: string | null;
  /** Whether there is any sign of a login or a key. A keychain leaves none. */
  setUp: boolean;
}

const COPIES = /[-_.](bak|backup|old|orig|copy|tmp)(?![a-z])/i;

function accountsOf({ kind, homes, login }: LaunchableKind, env: Environment, userHome: string): Account[] {
  const hasAny = (folder: string, files: string[] = []) => files.some((file) => existsSync(join(folder, file)));
  const folder = join(userHome, login.folder);
  const setUp =
    hasAny(folder, login.files) || hasAny(userHome, login.homeFiles) || login.variables.some((name) => env[name]);
  const accounts: Account[] = [{ kind, folder, variable: null, setUp }];
  // A variable that names a folder above the agent's own, such as a whole home, gives no sign of other accounts.
  if (homes.defaultFolder !== login.folder) return accounts;

  const { variable } = homes;
  const siblings = namesIn(userHome).filter(
    (name) => name.startsWith(login.folder) && /^[-_.]/.test(name.slice(login.folder.length)) && !COPIES.test(name),
  );
  const seen = new Set([realPath(folder)]);
  for (const other of [...(env[variable] ? [env[variable]] : []), ...siblings].map((path) => resolve(userHome, path))) {
    if (!hasAny(other, login.files) || seen.has(realPath(other))) continue;
    seen.add(realPath(other));
    accounts.push({ kind, folder: other, variable, setUp: true });
  }
  return accounts;
}

export function findAccounts(env: Environment, userHome: string): Account[] {
  return LAUNCHABLE.filter(({ kind }) => isOnPath(kind, env)).flatMap((kind) => accountsOf(kind, env, userHome));
}

/** `claude` for the default account, and `claude-work` for `~/.claude-work`. */
export function profileNameOf({ kind, folder, variable }: Account): string {
  if (!variable) return kind;
  const words = basename(folder)
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && word !== kind);
  return [kind, ...(words.length > 0 ? words : ["other"])].join("-");
}
