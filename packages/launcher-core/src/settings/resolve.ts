import { join, resolve } from "node:path";
import type { Launch, Tools } from "@shepherd/agents/shared/launch/launch";
import { intersect, type Rights } from "@shepherd/agents/shared/launch/rights";
import type { Environment } from "@shepherd/base/environment";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { isOnPath } from "@shepherd/system/files";
import type { AgentChoice, Conversation, Resumed, Spec } from "../records/spec.ts";
import { type Config, expandHome } from "./config.ts";
import { findKind, isToolOfAnyKind, kindNamed, LAUNCHABLE, LAUNCHABLE_NAMES, rankedKinds } from "./kinds.ts";
import { candidatesOf, type ProfileChoice, strongest } from "./precedence.ts";
import type { FromProject } from "./project.ts";
import { loadRoles, type Role } from "./roles.ts";
import type { RunSettings } from "./schemas.ts";
import { skillText } from "./skills.ts";

export interface Call extends RunSettings {
  role?: Role | undefined;
  instructions?: string | undefined;
  fork: Conversation | null;
  resumed?: Resumed | undefined;
  cwd: string;
  /** Decides a pool's spread. */
  seed: string;
  callerKind: string | null;
  /** Absent when the caller is nobody's child. */
  callerRights?: Rights | undefined;
}

/** The caller's own kind, or else the first that is installed. */
function defaultKind({ callerKind }: Call, env: Environment): string {
  const kind = findKind(callerKind)?.kind ?? rankedKinds("default").find((kind) => isOnPath(kind, env));
  if (kind) return kind;
  throw new ShepherdError(
    "no_agent",
    `None of ${LAUNCHABLE_NAMES.join(", ")} is on PATH. Install one, or pass --kind.`,
  );
}

/**
 * The profile's variables, with the caller's own account unless the profile names one. The default account is never
 * named, because an agent may keep its login elsewhere once the variable is set, and then ask to log in again.
 */
function environmentOf(
  { kind, env = {} }: ProfileChoice,
  caller: Environment,
  userHome: string,
): Record<string, string> {
  const { variable, defaultFolder } = kindNamed(kind).homes;
  const inherited = caller[variable] ? { [variable]: caller[variable] } : {};
  const entries = Object.entries({ ...inherited, ...env }).map(
    ([name, value]) => [name, expandHome(value, userHome)] as const,
  );
  return Object.fromEntries(
    entries.filter(([name, value]) => name !== variable || resolve(userHome, value) !== join(userHome, defaultFolder)),
  );
}

/** A conversation exists in one account alone, so a profile that names another cannot open it. */
function resumingChoice(choices: ProfileChoice[], call: Call, resumed: Resumed, { userHome }: Config): ProfileChoice {
  const { kind } = resumed.conversation;
  const { variable, defaultFolder } = kindNamed(kind).homes;
  const folderOf = (value: string) => resolve(userHome, expandHome(value, userHome));
  const account = folderOf(resumed.env[variable] ?? defaultFolder);
  const fitting = choices.find(({ env }) => folderOf(env?.[variable] ?? account) === account);
  if (fitting) return { ...fitting, env: { ...fitting.env, ...resumed.env } };
  if (!call.profiles)
    return { kind, profile: null, model: call.model?.split(",")[0], thinking: call.thinking, env: resumed.env };
  throw new ShepherdError(
    "unsupported_setting",
    `That conversation is in the account ${account}, and those profiles name others. Drop --profiles.`,
  );
}

/** Whether one letter is wrong, missing, added, or swapped with the next. */
function isTypoOf(typed: string, name: string): boolean {
  const [a, b] = [typed.toLowerCase(), name.toLowerCase()];
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [restA, restB] = [a.slice(at), b.slice(at)];
  const swapped = restA.charAt(1) + restA.charAt(0) + restA.slice(2);
  return a !== b && ([restA.slice(1), swapped].includes(restB) || [restA, restA.slice(1)].includes(restB.slice(1)));
}

/** A mistyped name in `denyTools` would deny nothing. Names of extensions' tools are checked as the child starts. */
function assertToolName(name: string, kind: string, { builtIn, otherNames }: Tools): void {
  if (isToolOfAnyKind(name, "builtIn")) return;
  const [tool = name] = name.split("(");
  const meant = builtIn.find((known) => known.length > 3 && !name.includes("*") && isTypoOf(tool, known));
  if (!meant && otherNames.test(name)) return;
  const advice = meant ? `Did you mean ${meant}?` : `It has ${builtIn.join(", ")}.`;
  throw new ShepherdError("unsupported_setting", `${kind} has no tool ${name}. ${advice}`);
}

function kindsWith(feature: keyof Launch): string {
  const kinds = LAUNCHABLE.filter((launch) => launch[feature]);
  return kinds.map(({ kind }) => kind).join(" or ");
}

/** Throws if the agent would silently ignore one of the settings. */
function assertSupported({ kind, thinking, model }: AgentChoice, spec: Spec, env: Environment): void {
  const launch = kindNamed(kind);
  const refuse = (what: string, advice: string): never => {
    throw new ShepherdError("unsupported_setting", `${kind} cannot ${what}. ${advice}`);
  };
  const levels = (thinking && launch.thinkingLevels?.(env, model)) || [];
  if (thinking && !levels.includes(thinking)) {
    const advice = levels.length > 0 ? `Use one of ${levels.join(", ")}.` : "Leave thinking out.";
    refuse(`be started with thinking ${thinking}`, advice);
  }
  if (spec.tools || spec.denyTools.length > 0) {
    const advice = `Use --read-only, or the kind ${kindsWith("tools")}. A child's own limits also apply to those that it launches.`;
    const tools = launch.tools ?? refuse("be limited to certain tools", advice);
    for (const name of [...(spec.tools ?? []), ...spec.denyTools]) assertToolName(name, kind, tools);
  }
  if (spec.watchdog && !launch.loadsExtension)
    refuse("run the watchdog", `Use the kind ${kindsWith("loadsExtension")}, or a check.`);
  if (spec.fork && !launch.forks) refuse("fork a conversation", "Put what it needs to know in the task.");
  if (spec.fork && spec.fork.kind !== kind)
    refuse(`fork a ${spec.fork.kind} conversation`, "Give --no-fork, or drop the kind.");
}

/**
 * The call beats the role, which beats the config, except that no one of them lifts another's restriction or the
 * caller's own. Throws for whatever the child could not be given.
 */
export function resolveSpec(call: Call, config: Config, env: Environment): Spec {
  const { role } = call;
  const layers: (RunSettings & FromProject)[] = [
    { ...call, kind: call.kind ?? (call.fork ?? call.resumed?.conversation)?.kind },
    { ...role?.settings, project: role?.project },
    ...config.files.map(({ roles, project }) => ({ ...(role && roles?.[role.name]), project })),
    ...config.files.map(({ defaults, project }) => ({ ...defaults, project })),
  ];
  const setting = <Key extends keyof RunSettings>(key: Key) => strongest(layers, key)?.[key];

  const choices = candidatesOf(layers, config, call.seed, () => defaultKind(call, env));
  const candidates = (call.resumed ? [resumingChoice(choices, call, call.resumed, config)] : choices).map(
    (choice): AgentChoice => {
      const { profile, kind, model = null, thinking = null, args = [] } = choice;
      return {
        profile,
        kind,
        model,
        thinking,
        args,
        env: environmentOf(choice, call.resumed ? {} : env, config.userHome),
      };
    },
  );
  const namedBy = strongest(layers, "skills")?.project;
  const skills = (setting("skills") ?? []).map((skill) => skillText(config, call.cwd, skill, namedBy));
  const { startup, stall, check } = config.limits;

  const spec: Spec = {
    version: 1,
    candidates,
    role: role?.name ?? null,
    roleText: [role?.text, ...skills, call.instructions].filter(Boolean).join("\n\n"),
    ...intersect([...layers, call.callerRights ?? {}]),
    spawn: role?.settings.spawn ?? true,
    spawnSelf: role?.settings.spawnSelf ?? false,
    watchdog: setting("watchdog") ?? false,
    setup: setting("setup"),
    check: setting("check") ?? null,
    retries: setting("retries") ?? 0,
    timeoutMs: setting("timeout") ?? null,
    budget: Object.assign({}, ...layers.toReversed().map(({ budget }) => budget)),
    keep: setting("keep") ?? false,
    fork: call.fork,
    resume: call.resumed?.conversation ?? null,
    subfolder: "",
    limits: { startup, stall, check },
  };
  // A watchdog in the config's defaults is meant for the kinds that can run it.
  const watchdog = strongest(layers.slice(0, -config.files.length), "watchdog")?.watchdog ?? false;
  for (const candidate of candidates) assertSupported(candidate, { ...spec, watchdog }, env);
  return spec;
}

/** Each role, with whatever would keep it from starting as its error. It is enough that it suits one kind of caller. */
export function listRoles(config: Config, env: Environment): Role[] {
  return loadRoles(config).map((role) => {
    let error = role.error;
    for (const callerKind of error ? [] : rankedKinds("default")) {
      try {
        resolveSpec({ role, fork: null, cwd: config.project.root, seed: "", callerKind }, config, env);
        return role;
      } catch (thrown) {
        error ??= messageOf(thrown);
      }
    }
    return { ...role, error };
  });
}
