// Which of a pane's processes is its agent, among the wrappers above it and the commands below it.
import { basename } from "node:path";
import type { ProcessFacts, ProcessTable } from "@shepherd/agents/shared/locate/index";
import type { Environment } from "@shepherd/base/environment";
import type { KindLocator } from "./locators.ts";
import type { PaneProcess } from "./pane.ts";

const INTERPRETER = /^(node|nodejs|bun|deno|[Pp]ython)[\d.]*$/;

/** Lists the processes of a program on the whole machine. */
export type ProcessSearch = (program: RegExp) => Promise<ProcessFacts[]>;

/** A process that Herdr listed, with what the system says of it now; null when it is gone or hidden. */
export type ListedProcess = PaneProcess & {
  facts: ProcessFacts | null;
  /** See `AgentProcess.parentEnv`. */
  parentEnv?: Environment;
};

export function argvOf({ argv, cmdline, facts, name }: ListedProcess, program: RegExp): string[] {
  const given = argv?.length ? argv : cmdline?.split(" ");
  // Herdr may have listed the process before a wrapper replaced itself with the agent.
  const hasBecomeAgent = facts && argumentsFor(program, facts.argv) && !argumentsFor(program, given ?? []);
  const words = (hasBecomeAgent ? facts.argv : given) ?? facts?.argv ?? [name];
  // A program that sets its title leaves empty words behind.
  return words.slice(0, words.findLastIndex(Boolean) + 1);
}

const isShell = (argv: string[]) => /^-?((ba|z|da|k|fi|t?c)?sh|nu|pwsh)$/.test(basename(argv[0] ?? ""));
const isInteractiveShell = (argv: string[]) => isShell(argv) && argv.slice(1).every((word) => word.startsWith("-"));
const isScript = (argv: string[]) => INTERPRETER.test(basename(argv[0] ?? ""));

/** The words after the program, if the command line runs it directly or through an interpreter. */
export function argumentsFor(program: RegExp, argv: string[]): string[] | null {
  const at = isScript(argv) ? argv.findIndex((word, index) => index > 0 && !word.startsWith("-")) : 0;
  return program.test(argv[at] ?? "") ? argv.slice(at + 1) : null;
}

export function runsProgram(program: RegExp, listed: ListedProcess): boolean {
  const argv = argvOf(listed, program);
  return argumentsFor(program, argv) !== null || (program.test(listed.name) && !isShell(argv));
}

function ancestorsOf({ facts }: ListedProcess, all: ListedProcess[]): ListedProcess[] {
  const parent = all.find(({ pid }) => pid === facts?.parentPid);
  if (!parent) return [];
  const rest = all.filter((other) => other !== parent);
  return [parent, ...ancestorsOf(parent, rest)];
}

/** The chain of children that a script has started with its own arguments, for a larger heap or in a sandbox. */
function relaunchesOf(parent: ListedProcess, program: RegExp, named: ListedProcess[]): ListedProcess[] {
  if (!isScript(argvOf(parent, program))) return [];
  const wordsOf = (listed: ListedProcess) => argumentsFor(program, argvOf(listed, program))?.join(" ");
  return named
    .filter((child) => child.facts?.parentPid === parent.pid && wordsOf(child) === wordsOf(parent))
    .flatMap((child) => [child, ...relaunchesOf(child, program, named)]);
}

/**
 * The agent first, then the processes that it has relaunched itself as. When none is named like the program, the
 * topmost process stands for it, unless that is the shell to which the agent has just returned the terminal.
 */
export function agentProcesses(program: RegExp, all: ListedProcess[]): ListedProcess[] {
  const named = all.filter((listed) => runsProgram(program, listed));
  const pool = named.length > 0 ? named : all.filter((listed) => !isInteractiveShell(argvOf(listed, program)));
  const topmost = pool.filter((listed) => !ancestorsOf(listed, all).some((above) => pool.includes(above)));
  const start = ({ facts }: ListedProcess) => facts?.startedAt ?? Number.MAX_SAFE_INTEGER;
  const [agent] = topmost.sort((a, b) => start(a) - start(b));
  return agent ? [agent, ...relaunchesOf(agent, program, named)] : [];
}

/** Adds what a launcher or wrapper has started since Herdr listed the pane's processes. */
export async function withDescendants(
  { program, sandbox, relaunches = 1 }: KindLocator,
  listed: ListedProcess[],
  search: ProcessSearch,
): Promise<ListedProcess[]> {
  const [agent, ...relaunched] = agentProcesses(program, listed);
  if (!agent?.facts || (relaunched[relaunches - 1]?.facts && !sandbox)) return listed;
  if (runsProgram(program, agent) && !isScript(argvOf(agent, program))) return listed;
  const found = [...(await search(program)), ...(sandbox ? await search(sandbox.program) : [])];
  const all = [...listed];
  // The loop also visits the children that it appends.
  for (const parent of all) {
    const children = found.filter(({ pid, parentPid }) => parentPid === parent.pid && all.every((p) => p.pid !== pid));
    all.push(...children.map((facts) => ({ pid: facts.pid, name: "", facts })));
  }
  return all;
}

export async function withFacts(listed: PaneProcess[], table: ProcessTable): Promise<ListedProcess[]> {
  const facts = await table.inspect([...new Set(listed.map(({ pid }) => pid))]);
  const byPid = new Map(facts.map((process) => [process.pid, process]));
  return listed.map((process) => ({ ...process, facts: byPid.get(process.pid) ?? null }));
}
