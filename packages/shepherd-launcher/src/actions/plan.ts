import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, ShepherdError } from "@shepherd/protocol/errors";
import { AgentKind } from "@shepherd/protocol/records";
import { plainText } from "@shepherd/protocol/text";
import type * as z from "zod";
import type { Context } from "../context.ts";
import { askDaemon, EVERYWHERE } from "../daemon.ts";
import type { Run, Worktree } from "../records.ts";
import { checkMayLaunch } from "../rules/groups.ts";
import { type Config, loadConfig } from "../settings/config.ts";
import { resolveSpec } from "../settings/resolve.ts";
import { type Conversation, RunRequest } from "../settings/schemas.ts";
import { describeIssue } from "../settings/yaml.ts";
import { ifPresent, isFolder } from "../store/files.ts";
import { readGroup, readSpec } from "../store/runs.ts";
import type { Spec } from "../store/spec.ts";
import { planWorktree } from "../worktrees/checkout.ts";
import { agentIn } from "./peers.ts";
import { runsOn } from "./worktrees.ts";

export const MAX_TEXT_BYTES = 4 * 1024 * 1024;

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

const invalid = (message: string) => new ShepherdError("usage", message);

export function parseRequest<T>(schema: z.ZodType<T>, request: unknown): T {
  const parsed = schema.safeParse(request);
  if (parsed.success) return parsed.data;
  throw invalid(parsed.error.issues.map(describeIssue).join("\n"));
}

function tooLong(): ShepherdError {
  return invalid("The text is over 4 MiB. Leave the bulk in a file, and name that file in the task.");
}

export function checkText(text: string): string {
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw tooLong();
  if (plainText(text).trim() === "") throw invalid("The text is empty. Say what the agent should do.");
  return text;
}

/** `-` is standard input. */
export function readTextFile(cwd: string, file: string): string {
  const path = file === "-" ? 0 : resolve(cwd, file);
  try {
    if (path !== 0 && statSync(path).size > MAX_TEXT_BYTES) throw tooLong();
    return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
  } catch (error) {
    throw invalid(`Could not read ${file}: ${messageOf(error)}`);
  }
}

/** Found out now, and not after the child has done its work. */
export function outputPath(cwd: string, output: string | undefined): string | null {
  if (output === undefined) return null;
  const path = resolve(cwd, output);
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    if (!statSync(folder).isDirectory() || ifPresent(() => statSync(path))?.isFile() === false)
      throw new Error("not a file");
    accessSync(folder, constants.W_OK);
    return path;
  } catch (error) {
    throw invalid(`--output cannot write ${path} (${messageOf(error)}). Name another file.`);
  }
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

export function checkLicence(context: Context, config: Config, role: string | null): void {
  const own = ownRun(context);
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
  const fork = request.fork === true ? await ownConversation(context) : request.fork || null;
  const seed = request.name ?? `${request.label} ${task}`;
  const settings = resolveSpec({ ...request, fork, cwd, seed, callerKind: self.kind }, config, env);

  const planned = request.worktree ? await planWorktree(cwd, request.worktree, request.base) : undefined;
  // Whoever joins a worktree reports on all that was done in it.
  const maker = planned?.joining && !request.base ? runsOn(context.home, planned.worktree)[0] : undefined;
  return {
    name: request.name,
    label: request.label ?? null,
    task,
    cwd,
    output: outputPath(context.cwd, request.output),
    flow: request.flow ?? null,
    worktree: planned ? { ...planned.worktree, base: maker?.worktree?.base ?? planned.worktree.base } : null,
    settings: { ...settings, subfolder: planned?.subfolder ?? "" },
    warnings: planned?.warnings ?? [],
    maxChildren: config.limits.children,
  };
}
