import { resolve } from "node:path";
import {
  type AgentProcess,
  type FileCache,
  type ProcessFacts,
  type ProcessTable,
  realFolder,
  type SessionFinder,
} from "@shepherd/agents/shared/locate/index";
import type { Environment } from "@shepherd/base/environment";
import { rootsNamedLike } from "./hidden-variables.ts";
import type { KindLocator } from "./locators.ts";
import { freshMemory } from "./memory.ts";
import type { BindingMemory, PaneBinding, PaneFacts } from "./pane.ts";
import { agentProcesses, argumentsFor, argvOf, type ListedProcess, runsProgram } from "./pane-process.ts";

/** One pane's agent process, and what stays the same for as long as it runs. */
export interface AgentInstance {
  locator: KindLocator;
  /** Those of its processes that can be seen. */
  members: ProcessFacts[];
  /** Its process is named like the agent's program. */
  hasProgramName: boolean;
  agentProcess: AgentProcess;
  finder: SessionFinder;
  /** See `ProcessTable.bytesWritten`. */
  bytesWritten(): number | null;
  /** See `PaneEvidence.store`. */
  store: string | null;
  /** Equal for instances in one folder that see the same logs. */
  logsKey: string;
  process: PaneBinding["process"];
  /** The memory to begin with when the daemon has stored none for this process. */
  initialMemory: BindingMemory;
  /** Equal for two inspections of the same instance that found nothing changed. */
  identity: string;
}

export interface InstanceContext {
  env: Environment;
  /** From the daemon's configuration. */
  roots: string[];
  /** For each session that Herdr has reported lately, the process that it was reported for. */
  reportedSince: ReadonlyMap<string, { pid: number; startedAt: number }>;
  cache: FileCache;
  processes: ProcessTable;
}

export function storeOf(locator: KindLocator, env: Environment): string | null {
  const root = locator.logFolderOf?.(env) ?? locator.rootOf(env);
  return root && realFolder(root);
}

/** Where to look for logs. A root that the process's environment chose is the only one; otherwise its default is first. */
function rootsOf(
  locator: KindLocator,
  own: Environment,
  parentEnv: Environment | undefined,
  folder: string | null,
  context: InstanceContext,
): AgentProcess["roots"] {
  const ownRoot = locator.rootOf(own);
  if (ownRoot && ownRoot !== locator.rootOf({ HOME: own.HOME })) return [resolve(folder ?? "/", ownRoot)];
  const { HOME } = context.env;
  const defaultRoot = locator.rootOf({ HOME });
  const usual = [ownRoot, ...context.roots, locator.rootOf(context.env), defaultRoot];
  if (parentEnv) {
    usual.unshift(locator.rootOf({ HOME, ...parentEnv }));
    if (defaultRoot && HOME) usual.push(...rootsNamedLike(defaultRoot, HOME, context.cache));
  }
  const [first = "/nonexistent", ...others] = new Set(usual.filter((root) => root !== null));
  return [first, ...others];
}

/** The instance's process and first memory. A new instance notes a report that Herdr has kept from the terminal's last agent. */
function startOf(
  { previous, agentSession }: PaneFacts,
  agent: ListedProcess | undefined,
  { cache, reportedSince }: InstanceContext,
) {
  const facts = agent?.facts;
  const memory = previous?.memory;
  // A pane whose process is not listed for a moment is still in the same instance.
  const isSame = !facts || (facts.pid === previous?.process?.pid && facts.stamp === memory?.stamp);
  if (memory && isSame)
    return { process: previous.process, initialMemory: freshMemory(memory.stamp, memory.since, null) };
  const firstInstance = agentSession && reportedSince.get(agentSession.value);
  // Where starts have whole seconds, the terminal's last agent may have had the same one.
  const isEarlier =
    firstInstance && facts && firstInstance.pid !== facts.pid && firstInstance.startedAt <= facts.startedAt;
  const inherited = isEarlier ? agentSession.value : null;
  return {
    process: facts ? { pid: facts.pid, startedAt: facts.startedAt } : null,
    initialMemory: freshMemory(facts?.stamp ?? null, facts?.startedAt ?? cache.now, inherited),
  };
}

/** Herdr's list is not refreshed when an agent changes folder, as one does that creates a worktree as it starts. */
function folderOf(pane: PaneFacts, worker: ListedProcess | undefined, locator: KindLocator): string | null {
  const isProgram = worker?.facts && argumentsFor(locator.program, worker.facts.argv) !== null;
  const cwd = isProgram ? (worker.facts?.cwd ?? worker.cwd) : (worker?.cwd ?? worker?.facts?.cwd);
  return cwd ?? pane.foregroundCwd ?? pane.cwd;
}

/** The host's folder that holds the logs of an agent which has relaunched itself in a container. */
function containerRootOf({ sandbox, program }: KindLocator, members: ListedProcess[], listed: ListedProcess[]) {
  const children = listed.filter(({ facts }) => members.some(({ pid }) => pid === facts?.parentPid));
  return children.map((child) => sandbox?.rootOf(argvOf(child, program))).find(Boolean);
}

function bytesWrittenBy(pids: number[], processes: ProcessTable): number | null {
  const counts = pids.map((pid) => processes.bytesWritten(pid));
  return counts.length > 0 && counts.every((count) => count !== null) ? counts.reduce((a, b) => a + b) : null;
}

/** Describes the instance that these processes are. Returns `before` itself when nothing about that instance has changed. */
export function instanceOf(
  pane: PaneFacts,
  locator: KindLocator,
  listed: ListedProcess[],
  before: AgentInstance | undefined,
  context: InstanceContext,
): AgentInstance {
  const { cache, processes } = context;
  const { program } = locator;
  const found = agentProcesses(program, listed);
  const hasProgramName = found.some((process) => runsProgram(program, process));
  const isSameKind = before?.locator.kind === locator.kind;
  // Whatever takes the foreground from a known agent, such as an editor, is not another agent.
  const members = isSameKind && before.hasProgramName && !hasProgramName ? [] : found;
  const [agent] = members;
  const { process, initialMemory } = startOf(pane, agent, context);
  const isKnown = isSameKind && before.initialMemory.since === initialMemory.since;
  // Herdr goes on showing an agent for a moment after its process has ended.
  if (isKnown && before.process && !agent?.facts) return before;

  const argv = agent ? argvOf(agent, program) : [];
  const parsed = locator.parseArguments(argumentsFor(program, argv) ?? argv.slice(1));
  const commandLine = isKnown && (parsed.resumes === null || !agent) ? before.agentProcess.commandLine : parsed;
  // Of a launcher and its relaunches, the last is the one that writes the log.
  const worker = members.at(-1);
  const cwd = folderOf(pane, worker, locator);
  const asked = cwd && commandLine.folder && resolve(cwd, commandLine.folder);
  // An agent may move into the folder that it was given, and a relative path then leads nowhere.
  const folder = cwd && realFolder(asked && cache.stat(asked)?.isDirectory() ? asked : cwd);
  const env = { ...(worker?.facts?.env ?? agent?.facts?.env), ...commandLine.env };
  const parentEnv = agent?.facts?.env ? undefined : worker?.parentEnv;
  const containerRoot = containerRootOf(locator, members, listed);
  const agentProcess: AgentProcess = {
    pids: members.map(({ pid }) => pid),
    process: agent?.facts ?? null,
    env: locator.rootOf(env) ? env : { ...context.env, ...env },
    ...(parentEnv && { parentEnv }),
    commandLine,
    roots: containerRoot ? [containerRoot] : rootsOf(locator, env, parentEnv, folder, context),
    folder,
    since: initialMemory.since,
  };
  const identity = JSON.stringify([pane.kind, initialMemory.stamp, { ...agentProcess, process: null, env }]);
  if (before?.identity === identity) return before;
  return {
    locator,
    hasProgramName,
    members: members.flatMap(({ facts }) => facts ?? []),
    agentProcess,
    finder: locator.createFinder(agentProcess, cache, processes),
    // A container's writes are not counted for any process in the pane.
    bytesWritten: () => (containerRoot ? null : bytesWrittenBy(agentProcess.pids, processes)),
    store: locator.rootOf(env) && realFolder(locator.logFolderOf?.(env) ?? agentProcess.roots[0]),
    logsKey: JSON.stringify([agentProcess.roots[0], env, parentEnv]),
    process,
    initialMemory,
    identity,
  };
}
