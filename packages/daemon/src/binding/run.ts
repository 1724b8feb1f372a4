import { resolve } from "node:path";
import type { Environment } from "@shepherd/protocol";
import {
  type AgentProcess,
  type FileCache,
  type Locator,
  type ProcessFacts,
  type ProcessTable,
  realFolder,
  type SessionFinder,
} from "@shepherd/transcripts/locate";
import { freshMemory } from "./memory.ts";
import type { Memory, PaneBinding, PaneFacts } from "./pane.ts";
import { agentProcesses, argumentsFor, argvOf, type Listed, runs } from "./pane-process.ts";

/** One pane's agent process, and what stays the same for as long as it runs. */
export interface Run {
  locator: Locator;
  /** Those of its processes that can be seen. */
  members: ProcessFacts[];
  /** Its process is named like the agent's program. */
  isNamed: boolean;
  agentProcess: AgentProcess;
  finder: SessionFinder;
  /** See `Claimant.store`. */
  store: string | null;
  /** Equal for runs in one folder that see the same logs. */
  view: string;
  process: PaneBinding["process"];
  /** What it starts from when the daemon has no memory of it. */
  blank: Memory;
  /** Equal for two looks at the same run. */
  identity: string;
}

export interface Surroundings {
  env: Environment;
  /** From the daemon's configuration. */
  roots: string[];
  /** For each session that Herdr has reported lately, the start of the run that it was reported for. */
  reportedSince: ReadonlyMap<string, number>;
  cache: FileCache;
  processes: ProcessTable;
}

export function storeOf(locator: Locator, env: Environment): string | null {
  const root = locator.logFolderOf?.(env) ?? locator.rootOf(env);
  return root && realFolder(root);
}

/** A root that the process chose is the only one. Otherwise its default comes first. */
function rootsOf(
  locator: Locator,
  own: Environment,
  folder: string | null,
  around: Surroundings,
): AgentProcess["roots"] {
  const ownRoot = locator.rootOf(own);
  if (ownRoot && ownRoot !== locator.rootOf({ HOME: own.HOME })) return [resolve(folder ?? "/", ownRoot)];
  const usual = [ownRoot, ...around.roots, locator.rootOf(around.env), locator.rootOf({ HOME: around.env.HOME })];
  const [first = "/nonexistent", ...others] = new Set(usual.filter((root) => root !== null));
  return [first, ...others];
}

function startOf(
  { previous, agentSession }: PaneFacts,
  agent: Listed | undefined,
  { cache, reportedSince }: Surroundings,
) {
  const facts = agent?.facts;
  const memory = previous?.memory;
  // A pane whose process is out of sight for a moment is still in the same run.
  const isSame = !facts || (facts.pid === previous?.process?.pid && facts.stamp === memory?.stamp);
  if (memory && isSame) return { process: previous.process, blank: freshMemory(memory.stamp, memory.since, null) };
  const firstRun = agentSession && reportedSince.get(agentSession.value);
  const inherited = facts && firstRun && firstRun < facts.startedAt ? agentSession.value : null;
  return {
    process: facts ? { pid: facts.pid, startedAt: facts.startedAt } : null,
    blank: freshMemory(facts?.stamp ?? null, facts?.startedAt ?? cache.now, inherited),
  };
}

/** The run that these processes are; `before` itself when it is still that one. */
export function runOf(
  pane: PaneFacts,
  locator: Locator,
  listed: Listed[],
  before: Run | undefined,
  around: Surroundings,
): Run {
  const { cache } = around;
  const found = agentProcesses(locator.program, listed);
  // Whatever takes the foreground from a known agent, such as an editor, is not another agent.
  const isIntruder =
    before?.isNamed && before.locator === locator && !found.some((process) => runs(locator.program, process));
  const members = isIntruder ? [] : found;
  const [agent] = members;
  const { process, blank } = startOf(pane, agent, around);
  const argv = agent ? argvOf(agent, locator.program) : [];
  const isKnown = before?.locator === locator && before.blank.since === blank.since;
  // Herdr goes on showing an agent for a moment after its process has ended.
  if (isKnown && before.process && !agent?.facts) return before;
  const parsed = locator.parseArguments(argumentsFor(locator.program, argv) ?? argv.slice(1));
  const commandLine = isKnown && (parsed.resumes === null || !agent) ? before.agentProcess.commandLine : parsed;
  const cwd = agent?.cwd ?? agent?.facts?.cwd ?? pane.foregroundCwd ?? pane.cwd;
  const asked = cwd && commandLine.folder && resolve(cwd, commandLine.folder);
  // OpenCode moves into the folder that it was given, and a relative one then leads nowhere.
  const folder = cwd && realFolder(asked && cache.stat(asked)?.isDirectory() ? asked : cwd);
  const env = { ...agent?.facts?.env, ...commandLine.env };
  const agentProcess: AgentProcess = {
    pids: members.map(({ pid }) => pid),
    process: agent?.facts ?? null,
    env: locator.rootOf(env) ? env : { ...around.env, ...env },
    commandLine,
    roots: rootsOf(locator, env, folder, around),
    folder,
    since: blank.since,
  };
  const identity = JSON.stringify([pane.kind, blank.stamp, { ...agentProcess, process: null, env }]);
  if (before?.identity === identity) return before;
  const store = locator.rootOf(env) && realFolder(locator.logFolderOf?.(env) ?? agentProcess.roots[0]);
  const view = JSON.stringify([agentProcess.roots[0], env]);
  const finder = locator.createFinder(agentProcess, cache, around.processes);
  const isNamed = agent !== undefined && runs(locator.program, agent);
  return {
    locator,
    isNamed,
    members: members.flatMap(({ facts }) => facts ?? []),
    agentProcess,
    finder,
    store,
    view,
    process,
    blank,
    identity,
  };
}
