import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { callingSession } from "@shepherd/agents/caller";
import { ShepherdError } from "@shepherd/base/errors";
import { isFolder } from "@shepherd/system/files";
import type { Worktree } from "../records/run.ts";
import type { Conversation, Spec } from "../records/spec.ts";
import { usageError } from "../rules/errors.ts";
import { escapeMentions } from "../runs/mentions.ts";
import { outputPath } from "../runs/output.ts";
import { Config } from "../settings/config.ts";
import { resolveSpec } from "../settings/resolve.ts";
import { roleNamed } from "../settings/roles.ts";
import { RunRequest } from "../settings/schemas.ts";
import { planWorktree } from "../worktrees/checkout.ts";
import type { Context } from "./context.ts";
import { assertText, parseRequest } from "./input.ts";
import { assertMayLaunch, callerRightsFor } from "./permissions.ts";
import { findResumed } from "./resume.ts";
import { runsOn } from "./worktrees.ts";

/** A checked request, with all its settings resolved. */
export interface Plan {
  name: string | undefined;
  label: string | null;
  /** Null for a child that a person will drive. */
  task: string | null;
  cwd: string;
  output: string | null;
  flow: string | null;
  worktree: Worktree | null;
  settings: Spec;
  warnings: string[];
  maxChildren: number;
}

async function ownConversation({ env, self, daemon, conversation }: Context): Promise<Conversation> {
  if (conversation) return conversation();
  // An agent that names its conversation to its commands also forks by that id alone, so no log is needed.
  const calling = callingSession(env);
  if (calling) return { ...calling, log: "" };
  const found = await daemon.agentIn(self.socketPath, self.pane.paneId);
  const agent = found && (await daemon.agent(found.id));
  const { sessionId, source, binding } = agent?.history ?? {};
  if (agent && sessionId && source) return { kind: agent.agent, sessionId, log: source };
  const why = binding ? `its log is not known: ${binding.reason}` : "no agent runs in this pane";
  throw new ShepherdError("nothing_to_fork", `A fork copies the caller's conversation, but ${why}. Give --no-fork.`);
}

/** Checks and resolves a request, and changes nothing. Whatever can be found wrong before a pane exists throws here. */
export async function planRun(context: Context, given: RunRequest): Promise<Plan> {
  const request = parseRequest(RunRequest, given);
  const { self, env } = context;
  if (request.base && !request.worktree)
    throw usageError("--base says where a worktree starts. Add --worktree BRANCH.");
  if (request.setup && !request.worktree) throw usageError("--setup prepares a new worktree. Add --worktree BRANCH.");
  const task = request.task ?? null;
  if (task !== null) assertText(task);
  if (task === null && (request.check || request.output))
    throw usageError("--check and --output need a task. Give one.");
  const resumed = request.resume === undefined ? undefined : await findResumed(context, request.resume, request);
  const wanted = resolve(context.cwd, resumed?.cwd ?? request.cwd ?? ".");
  if (resumed && !request.cwd && !isFolder(wanted))
    throw usageError(`That conversation's folder ${wanted} is gone. Restore it, or give another with --cwd.`);
  if (!isFolder(wanted)) throw usageError(`${wanted} is not a folder. Check --cwd.`);
  const cwd = realpathSync.native(wanted);

  const config = new Config({ env, cwd });
  assertMayLaunch(context, config, request.role ?? null);
  const callerRights = callerRightsFor(context, request);
  const role = request.role === undefined ? undefined : roleNamed(config, request.role);
  if (role?.needsWorktree && !request.worktree)
    throw usageError(`The role ${role.name} must work in a worktree. Add --worktree BRANCH.`);
  const fork = (request.fork ?? (role?.settings.fork && !resumed)) ? await ownConversation(context) : null;
  // An agent attaches a mentioned file unasked, even one that this child may not read.
  const escaped = (text: string) => (callerRights ? escapeMentions(text, [cwd]) : text);
  const instructions = request.instructions && escaped(request.instructions);
  // The same name, or else the same task, starts at the same place in a spread pool.
  const seed = request.name ?? `${request.label} ${task}`;
  const settings = resolveSpec(
    { ...request, role, instructions, fork, resumed, cwd, seed, callerKind: self.kind, callerRights },
    config,
    env,
  );

  const planned = request.worktree ? await planWorktree(cwd, request.worktree, request.base) : undefined;
  // A run that joins a worktree keeps its maker's base, so that it reports all that was done there.
  const maker = planned?.joining && !request.base ? runsOn(context.home, planned.worktree)[0] : undefined;
  return {
    name: request.name,
    label: request.label ?? null,
    task: task && escaped(task),
    cwd,
    output: outputPath(context.home, context.cwd, request.output),
    flow: request.flow ?? null,
    worktree: planned ? { ...planned.worktree, base: maker?.worktree?.base ?? planned.worktree.base } : null,
    settings: { ...settings, subfolder: planned?.subfolder ?? "" },
    warnings: [...config.warnings, ...(role?.warnings ?? []), ...(planned?.warnings ?? [])],
    maxChildren: config.limits.children,
  };
}
