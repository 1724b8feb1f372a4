import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { ShepherdError } from "@shepherd/base/errors";
import { AgentKind } from "@shepherd/protocol/records";
import { askDaemon, EVERYWHERE } from "../clients/daemon.ts";
import type { Run, Worktree } from "../records/run.ts";
import type { Spec } from "../records/spec.ts";
import { checkMayLaunch } from "../rules/groups.ts";
import { checkEffects, type Effects, type Rights } from "../rules/rights.ts";
import { withoutMentions } from "../runs/mentions.ts";
import { outputPath } from "../runs/output.ts";
import { type Config, loadConfig } from "../settings/config.ts";
import { resolveSpec } from "../settings/resolve.ts";
import { type Conversation, RunRequest } from "../settings/schemas.ts";
import { isFolder } from "../store/files.ts";
import { readGroup, readSpec } from "../store/runs.ts";
import { planWorktree } from "../worktrees/checkout.ts";
import type { Context } from "./context.ts";
import { checkText, invalid, parseRequest, readTextFile } from "./inputs.ts";
import { agentIn } from "./peers.ts";
import { runsOn } from "./worktrees.ts";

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

async function ownConversation(context: Context): Promise<Conversation> {
  // Codex forks by id alone, and this one is right even when its pane's variables are another's.
  const thread = context.env.CODEX_THREAD_ID;
  if (thread) return { kind: "codex", sessionId: thread, log: "" };
  const agent = await agentIn(context, context.self);
  const { history } = agent
    ? (await askDaemon(context, "agent/get", { scope: EVERYWHERE, target: agent.id })).agent
    : {};
  const kind = AgentKind.safeParse(agent?.agent).data;
  if (kind && history?.sessionId && history.source) return { kind, sessionId: history.sessionId, log: history.source };
  const why = history ? `its log is not known: ${history.binding.reason}` : "no agent runs in this pane";
  throw new ShepherdError("nothing_to_fork", `--fork copies the caller's conversation, but ${why}. Drop --fork.`);
}

export function ownRun({ home, self }: Context): Run | undefined {
  return readGroup(home, self.group).findLast(({ childId }) => childId === self.key);
}

/** The caller's own restrictions, if it is a child. Throws if they forbid what it asks the launcher itself to do. */
export function checkedRights(context: Context, asked: Effects): Rights | undefined {
  const own = ownRun(context);
  const rights = own && readSpec(own);
  if (rights) checkEffects(rights, asked);
  return rights;
}

export function checkLicence(context: Context, config: Config, role: string | null): void {
  const own = ownRun(context);
  // A command or a flow that it began can outlive it.
  if (own?.cancel && own.cancel.mode !== "turn") {
    throw new ShepherdError("spawn_denied", `${own.name} has been stopped, so it starts no more agents.`);
  }
  checkMayLaunch(context.self.depth, config.limits.depth, own ? readSpec(own) : null, role);
}

/** Everything that can be known to be wrong before a pane exists fails here. It changes nothing. */
export async function planRun(context: Context, given: RunRequest): Promise<Plan> {
  const request = parseRequest(RunRequest, given);
  const { self, env } = context;
  if (request.task !== undefined && request.file !== undefined) throw invalid("Give a task or --file, not both.");
  if (request.base && !request.worktree) throw invalid("--base says where a worktree starts. Add --worktree BRANCH.");
  const text = request.file === undefined ? request.task : readTextFile(context.cwd, request.file);
  const task = text === undefined ? null : checkText(text);
  if (task === null && (request.check || request.output)) throw invalid("--check and --output need a task. Give one.");
  const wanted = resolve(context.cwd, request.cwd ?? ".");
  if (!isFolder(wanted)) throw invalid(`${wanted} is not a folder. Check --cwd.`);
  const cwd = realpathSync(wanted);

  const config = loadConfig({ env, cwd });
  checkLicence(context, config, request.role ?? null);
  const callerRights = checkedRights(context, request);
  const fork = request.fork === true ? await ownConversation(context) : request.fork || null;
  // The same name, or else the same task, starts at the same place in a spread pool.
  const seed = request.name ?? `${request.label} ${task}`;
  const settings = resolveSpec({ ...request, fork, cwd, seed, callerKind: self.kind, callerRights }, config, env);

  const planned = request.worktree ? await planWorktree(cwd, request.worktree, request.base) : undefined;
  // Whoever joins a worktree reports on all that was done in it.
  const maker = planned?.joining && !request.base ? runsOn(context.home, planned.worktree)[0] : undefined;
  return {
    name: request.name,
    label: request.label ?? null,
    // An agent attaches a mentioned file unasked, even one that this child may not read.
    task: task && callerRights ? withoutMentions(task, [cwd]) : task,
    cwd,
    output: outputPath(context, request.output),
    flow: request.flow ?? null,
    worktree: planned ? { ...planned.worktree, base: maker?.worktree?.base ?? planned.worktree.base } : null,
    settings: { ...settings, subfolder: planned?.subfolder ?? "" },
    warnings: [...config.warnings, ...(planned?.warnings ?? [])],
    maxChildren: config.limits.children,
  };
}
