import { resolve } from "node:path";
import type { Purpose } from "@shepherd/agents/shared/launch/launch";
import { withTilde } from "@shepherd/base/paths";
import { type ConfigFile, expandHome, type Profile, type Role, rankedKinds } from "@shepherd/launcher-core/settings";
import { type Account, profileNameOf } from "./accounts.ts";

/** A key that the config lacks, or an item for the end of a list that it has. */
export interface Addition {
  keys: string[];
  value: unknown;
  append?: true;
}

const TASKS = ["coding", "review", "planning", "recon", "research"] as const;

/** The installed kinds in order of their rank, except that the kind that writes the code is the last to review it. */
function kindsFor(task: Purpose, installed: Set<string>): string[] {
  const kinds = rankedKinds(task).filter((kind) => installed.has(kind));
  if (task !== "review") return kinds;
  const [coder] = kindsFor("coding", installed);
  return kinds.toSorted((a, b) => Number(a === coder) - Number(b === coder));
}

function isFor({ kind, folder, variable }: Account, profile: Profile, userHome: string): boolean {
  if (profile.kind !== kind) return false;
  if (!variable) return Object.keys(profile.env ?? {}).length === 0;
  return resolve(userHome, expandHome(profile.env?.[variable] ?? ".", userHome)) === folder;
}

function profileOf({ kind, folder, variable }: Account, userHome: string): Profile {
  if (!variable) return { kind };
  return { kind, env: { [variable]: withTilde(folder, userHome) } };
}

/** What to add to the config. Whatever the user has set or taken out of a list stays so, and a second run proposes nothing. */
export function propose(config: ConfigFile, found: Account[], roles: Role[], userHome: string): Addition[] {
  const { profiles = {}, pools = {}, tasks = {} } = config;
  const accounts = found.some(({ setUp }) => setUp) ? found.filter(({ setUp }) => setUp) : found;
  const additions: Addition[] = config.version ? [] : [{ keys: ["version"], value: 1 }];
  const taken = new Set([...Object.keys(profiles), ...Object.keys(pools)]);
  const freeName = (stem: string) => {
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
    taken.add(name);
    return name;
  };

  /** For each kind: what a new list names for it, and which of its profiles are new. */
  const routes = new Map<string, { route: string; added: string[] }>();
  for (const [kind, own] of Map.groupBy(accounts, (account) => account.kind)) {
    const added: string[] = [];
    const names = own.map((account) => {
      const known = Object.entries(profiles).find(([, profile]) => isFor(account, profile, userHome))?.[0];
      if (known) return known;
      const name = freeName(profileNameOf(account));
      additions.push({ keys: ["profiles", name], value: profileOf(account, userHome) });
      added.push(name);
      return name;
    });
    const pool = `${kind}-accounts`;
    if (pools[pool]) {
      additions.push(...added.map((value): Addition => ({ keys: ["pools", pool, "profiles"], value, append: true })));
      routes.set(kind, { route: pool, added: [] });
    } else if (names.length > 1 && added.length > 0) {
      const route = freeName(pool);
      additions.push({ keys: ["pools", route], value: { pick: "spread", profiles: names } });
      routes.set(kind, { route, added: [route] });
    } else {
      routes.set(kind, { route: names[0] ?? kind, added });
    }
  }

  for (const task of TASKS) {
    const ordered = kindsFor(task, new Set(routes.keys())).flatMap((kind) => routes.get(kind) ?? []);
    const keys = ["tasks", task];
    if (!tasks[task]) additions.push({ keys, value: ordered.map(({ route }) => route) });
    else
      additions.push(
        ...ordered.flatMap(({ added }) => added).map((value): Addition => ({ keys, value, append: true })),
      );
  }

  // The shipped roles name their own task lists. This is for the user's, where they make no choice at all.
  for (const { name, source, settings, error } of roles) {
    if (source !== "user" || error || settings.kind || settings.model || settings.profiles || config.roles?.[name])
      continue;
    // Not every kind can limit its tools.
    if (settings.tools || settings.denyTools) continue;
    additions.push({ keys: ["roles", name], value: { model: settings.readOnly ? "task:review" : "task:coding" } });
  }
  return additions;
}
