import { createHash } from "node:crypto";
import { ShepherdError } from "@shepherd/base/errors";
import type { Config } from "./config.ts";
import type { Profile, RunSettings } from "./schemas.ts";

type Routes = Pick<Config, "profiles" | "pools" | "tasks" | "notFound">;
export type ProfileChoice = Profile & { profile: string | null };

const TASK_PREFIX = "task:";

const taskOf = ({ model }: RunSettings) =>
  model?.startsWith(TASK_PREFIX) ? model.slice(TASK_PREFIX.length) : undefined;

function unknown(routes: Routes, what: string, name: string, known: Iterable<string>): ShepherdError {
  const choices = [...known].join(", ") || "none";
  return routes.notFound(`unknown_${what}`, `There is no ${what} ${name} in launcher.yaml. It has: ${choices}.`);
}

/** Shuffles a pool. A seed always gives the same order, and adding a profile leaves the order of the others alone. */
export function spread(names: string[], seed: string): string[] {
  const weight = (name: string) => createHash("sha256").update(`${seed}\n${name}`).digest("hex");
  return names.toSorted((a, b) => weight(a).localeCompare(weight(b)));
}

function expand(names: string[], routes: Routes, seed: string, within: string[] = []): ProfileChoice[] {
  const picks = names.flatMap((name): ProfileChoice[] => {
    const profile = routes.profiles.get(name);
    if (profile) return [{ ...profile, profile: name }];
    const pool = routes.pools.get(name);
    if (!pool) throw unknown(routes, "profile", name, [...routes.profiles.keys(), ...routes.pools.keys()]);
    if (within.includes(name))
      throw new ShepherdError("invalid_file", `The pool ${name} in launcher.yaml lists itself.`);
    const members = pool.pick === "spread" ? spread(pool.profiles, seed) : pool.profiles;
    return expand(members, routes, seed, [...within, name]);
  });
  return picks.filter((pick, index) => picks.findIndex(({ profile }) => profile === pick.profile) === index);
}

function listOf(layer: RunSettings, routes: Routes): string[] {
  const task = taskOf(layer);
  return (task === undefined ? undefined : routes.tasks.get(task)) ?? layer.profiles ?? [];
}

/**
 * The agents to try, in order. `layers` are the call's settings and then ever weaker ones. The strongest list of
 * profiles is used, less any of another kind than a stronger layer names. A model goes only to its own layer's kind.
 */
export function candidatesOf(
  layers: RunSettings[],
  routes: Routes,
  seed: string,
  defaultKind: () => string,
): ProfileChoice[] {
  const called = taskOf(layers[0] ?? {});
  if (called !== undefined && !routes.tasks.has(called)) throw unknown(routes, "task", called, routes.tasks.keys());

  let kind: string | undefined;
  let picks: ProfileChoice[] = [];
  let listedAt = layers.length;
  for (const [index, layer] of layers.entries()) {
    if (kind && layer.kind && layer.kind !== kind) continue;
    kind ??= layer.kind;
    const listed = expand(listOf(layer, routes), routes, seed);
    picks = listed.filter((pick) => !kind || pick.kind === kind);
    if (index === 0 && listed.length > 0 && picks.length === 0) {
      throw new ShepherdError(
        "unsupported_setting",
        `None of those profiles is of the kind ${kind}. Drop one of the two.`,
      );
    }
    if (picks.length === 0) continue;
    listedAt = index;
    break;
  }
  if (picks.length === 0) picks = [{ kind: kind ?? defaultKind(), profile: null }];

  const models = layers.map((layer) => (taskOf(layer) === undefined ? layer.model : undefined));
  const modelNamed = models.slice(0, listedAt + 1).some(Boolean);
  return picks
    .filter((pick) => !modelNamed || pick.kind === picks[0]?.kind)
    .flatMap((pick) => {
      const chain = layers.map((layer, index) => ({ ...layer, model: models[index] }));
      const fitting = chain.toSpliced(listedAt + 1, 0, { ...pick, model: pick.model });
      const own = fitting.filter((layer) => !layer.kind || layer.kind === pick.kind);
      const thinking = strongest(own, "thinking")?.thinking;
      return (strongest(own, "model")?.model?.split(",") ?? [undefined]).map((model) => ({ ...pick, model, thinking }));
    });
}

/** The first layer that says anything about `key`. */
export function strongest<L extends RunSettings>(layers: L[], key: keyof RunSettings): L | undefined {
  return layers.find((layer) => layer[key] !== undefined);
}
