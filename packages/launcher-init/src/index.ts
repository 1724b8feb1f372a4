import { join } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { ShepherdError } from "@shepherd/base/errors";
import { shepherdHome } from "@shepherd/client/environment";
import {
  CONFIG_FILE,
  Config,
  ConfigFile,
  LAUNCHABLE_NAMES,
  loadRoles,
  parseYaml,
  readSettings,
} from "@shepherd/launcher-core/settings";
import { readIfPresent, rewriteUserFile } from "@shepherd/system/files";
import { createPatch, FILE_HEADERS_ONLY } from "diff";
import { type Account, findAccounts } from "./accounts.ts";
import { withAdditions } from "./edit.ts";
import { propose } from "./propose.ts";

export interface Proposal {
  path: string;
  accounts: Account[];
  /** Where each role will go, once the change is made. */
  routes: { role: string; task: string; profiles: string[] }[];
  before: string;
  after: string;
  /** Empty when there is nothing to add. */
  diff: string;
}

const textAt = (path: string) => readIfPresent(path) ?? "";

export function proposeConfig(env: Environment): Proposal {
  const home = shepherdHome(env);
  const path = join(home, CONFIG_FILE);
  // `/` is in no project, so only the user's own settings are read.
  const config = new Config({ env, cwd: "/" });
  const accounts = findAccounts(env, config.userHome);
  if (accounts.length === 0) {
    throw new ShepherdError(
      "no_agents",
      `None of ${LAUNCHABLE_NAMES.join(", ")} is on PATH. Install one, then run init again.`,
    );
  }
  const roles = loadRoles(config);
  const before = textAt(path);
  const present = parseYaml(path, readSettings({ path }) ?? "", ConfigFile).value;
  const after = withAdditions(before, propose(present, accounts, roles, config.userHome));
  const proposed = parseYaml(path, after, ConfigFile).value;
  const routes = roles.flatMap(({ name, settings }) => {
    const task = /^task:(.+)/.exec(settings.model ?? proposed.roles?.[name]?.model ?? "")?.[1];
    return task ? { role: name, task, profiles: proposed.tasks?.[task] ?? [] } : [];
  });
  const diff =
    after === before
      ? ""
      : createPatch(path, before, after, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY });
  return { path, accounts, routes, before, after, diff };
}

export function writeConfig({ path, before, after }: Proposal): void {
  if (textAt(path) !== before) {
    throw new ShepherdError(
      "changed_meanwhile",
      `${path} has changed since that was shown, and is left as it is. Run init again.`,
    );
  }
  rewriteUserFile(path, after);
}
