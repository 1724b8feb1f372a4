import { join, resolve } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { AgentKind } from "@shepherd/protocol/records";
import { isOnPath } from "../install.ts";
import { isKnownTool, KINDS } from "../kinds/index.ts";
import type { Candidate, Spec } from "../records/spec.ts";
import { intersect, isTypoOf, type Rights, type ToolNames } from "../rules/rights.ts";
import { type Config, expandHome } from "./config.ts";
import { type Choice, candidatesOf, strongest } from "./precedence.ts";
import type { FromProject } from "./project.ts";
import { loadRoles, type Role, roleNamed } from "./roles.ts";
import type { Choices, Conversation } from "./schemas.ts";
import { skillText } from "./skills.ts";

export interface Call extends Choices {
  role?: string | undefined;
  fork: Conversation | null;
  cwd: string;
  /** Decides a pool's spread. */
  seed: string;
  callerKind: string | null;
  /** Absent when the caller is nobody's child. */
  callerRights?: Rights | undefined;
}

function usualKind({ callerKind }: Call, env: Environment): AgentKind {
  const installed = Object.keys(KINDS).find((kind) => isOnPath(kind, env));
  const kind = AgentKind.safeParse(callerKind).data ?? AgentKind.safeParse(installed).data;
  if (kind) return kind;
  throw new ShepherdError(
    "no_agent",
    `None of ${AgentKind.options.join(", ")} is on PATH. Install one, or pass --kind.`,
  );
}

/** The caller's own account, unless the profile names one. Naming the default would make Claude Code log in afresh. */
function environmentOf({ kind, env = {} }: Choice, caller: Environment, userHome: string): Record<string, string> {
  const { variable, usual } = KINDS[kind].account;
  const inherited = caller[variable] ? { [variable]: caller[variable] } : {};
  const entries = Object.entries({ ...inherited, ...env }).map(
    ([name, value]) => [name, expandHome(value, userHome)] as const,
  );
  return Object.fromEntries(
    entries.filter(([name, value]) => name !== variable || resolve(userHome, value) !== join(userHome, usual)),
  );
}

/** A mistyped name in `denyTools` would deny nothing. Names of extensions' tools are checked as the child starts. */
function checkToolName(name: string, kind: AgentKind, { builtIn, others }: ToolNames): void {
  if (isKnownTool(name)) return;
  const [tool = name] = name.split("(");
  const meant = builtIn.find((known) => known.length > 3 && !name.includes("*") && isTypoOf(tool, known));
  if (!meant && others.test(name)) return;
  const advice = meant ? `Did you mean ${meant}?` : `It has ${builtIn.join(", ")}.`;
  throw new ShepherdError("unsupported_setting", `${kind} has no tool ${name}. ${advice}`);
}

function checkHonoured({ kind, thinking, model }: Candidate, spec: Spec, env: Environment): void {
  const can = KINDS[kind];
  const refuse = (what: string, advice: string): never => {
    throw new ShepherdError("unsupported_setting", `${kind} cannot ${what}. ${advice}`);
  };
  const levels = thinking ? can.thinkingLevels(env, model) : [];
  if (thinking && !levels.includes(thinking)) {
    const advice = levels.length > 0 ? `Use one of ${levels.join(", ")}.` : "Leave thinking out.";
    refuse(`be started with thinking ${thinking}`, advice);
  }
  if (spec.tools || spec.denyTools.length > 0) {
    const advice = "Use --read-only, or the kind claude or pi. A child's own limits hold for those that it launches.";
    const names = can.tools ?? refuse("be limited to certain tools", advice);
    for (const name of [...(spec.tools ?? []), ...spec.denyTools]) checkToolName(name, kind, names);
  }
  if (spec.watchdog && kind !== "pi") refuse("run the watchdog", "Use the kind pi, or a check.");
  if (spec.fork && !can.forks) refuse("fork a conversation", "Put what it needs to know in the task.");
  if (spec.fork && spec.fork.kind !== kind)
    refuse(`fork a ${spec.fork.kind} conversation`, "Drop --fork, or the kind.");
}

/**
 * The call beats the role, which beats the config, except that no one of them lifts another's restriction or the
 * caller's own. Throws for whatever the child could not be given.
 */
export function resolveSpec(call: Call, config: Config, env: Environment): Spec {
  const role = call.role === undefined ? undefined : roleNamed(config, call.role);
  const layers: (Choices & FromProject)[] = [
    { ...call, kind: call.kind ?? call.fork?.kind },
    { ...role?.settings, project: role?.project },
    ...config.files.map(({ roles, project }) => ({ ...(role && roles?.[role.name]), project })),
    ...config.files.map(({ defaults, project }) => ({ ...defaults, project })),
  ];
  const setting = <Key extends keyof Choices>(key: Key) => strongest(layers, key)?.[key];

  const candidates = candidatesOf(layers, config, call.seed, () => usualKind(call, env)).map((choice): Candidate => {
    const { profile, kind, model = null, thinking = null, args = [] } = choice;
    return { profile, kind, model, thinking, args, env: environmentOf(choice, env, config.userHome) };
  });
  const namedBy = strongest(layers, "skills")?.project;
  const skills = (setting("skills") ?? []).map((skill) => skillText(config, call.cwd, skill, namedBy));
  const { startup, stall, check } = config.limits;

  const spec: Spec = {
    version: 1,
    candidates,
    role: role?.name ?? null,
    roleText: [role?.text, ...skills].filter(Boolean).join("\n\n"),
    ...intersect([...layers, call.callerRights ?? {}]),
    spawn: role?.settings.spawn ?? true,
    spawnSelf: role?.settings.spawnSelf ?? false,
    watchdog: setting("watchdog") ?? false,
    check: setting("check") ?? null,
    retries: setting("retries") ?? 0,
    timeoutMs: setting("timeout") ?? null,
    keep: setting("keep") ?? false,
    fork: call.fork,
    resume: null,
    subfolder: "",
    limits: { startup, stall, check },
  };
  for (const candidate of candidates) checkHonoured(candidate, spec, env);
  return spec;
}

/** Each role, with whatever would keep it from starting as its error. */
export function checkedRoles(config: Config, env: Environment): Role[] {
  return loadRoles(config).map((role) => {
    try {
      const call = { role: role.name, fork: null, cwd: config.project.root, seed: "", callerKind: "claude" };
      if (!role.error) resolveSpec(call, config, env);
      return role;
    } catch (error) {
      return { ...role, error: messageOf(error) };
    }
  });
}
