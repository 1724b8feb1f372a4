// Which of a pane's processes is its agent, among the wrappers above it and the commands below it.
import { basename } from "node:path";
import type { ProcessFacts } from "@shepherd/transcripts/locate";
import type { PaneProcess } from "./pane.ts";

const INTERPRETER = /^(node|nodejs|bun|deno)[\d.]*$/;

/** Lists the processes of a program on the whole machine. */
export type Search = (program: RegExp) => Promise<ProcessFacts[]>;

export type Listed = PaneProcess & { facts: ProcessFacts | null };

export function argvOf({ argv, cmdline, facts, name }: Listed, program: RegExp): string[] {
  const given = argv?.length ? argv : cmdline?.split(" ");
  // Herdr may have looked before a wrapper gave way to the agent.
  const hasBecomeAgent = facts && argumentsFor(program, facts.argv) && !argumentsFor(program, given ?? []);
  const words = (hasBecomeAgent ? facts.argv : given) ?? facts?.argv ?? [name];
  // A program that sets its title leaves empty words behind.
  return words.slice(0, words.findLastIndex(Boolean) + 1);
}

const isShell = (argv: string[]) => /^-?((ba|z|da|k|fi|t?c)?sh|nu|pwsh)$/.test(basename(argv[0] ?? ""));
const isPrompt = (argv: string[]) => isShell(argv) && argv.slice(1).every((word) => word.startsWith("-"));
const isScript = (argv: string[]) => INTERPRETER.test(basename(argv[0] ?? ""));

/** The words after the program, if the command line runs it directly or through an interpreter. */
export function argumentsFor(program: RegExp, argv: string[]): string[] | null {
  const at = isScript(argv) ? argv.findIndex((word, index) => index > 0 && !word.startsWith("-")) : 0;
  return program.test(argv[at] ?? "") ? argv.slice(at + 1) : null;
}

export function runs(program: RegExp, listed: Listed): boolean {
  const argv = argvOf(listed, program);
  return argumentsFor(program, argv) !== null || (program.test(listed.name) && !isShell(argv));
}

function ancestorsOf({ facts }: Listed, all: Listed[]): Listed[] {
  const parent = all.find(({ pid }) => pid === facts?.parentPid);
  return parent
    ? [
        parent,
        ...ancestorsOf(
          parent,
          all.filter((other) => other !== parent),
        ),
      ]
    : [];
}

/**
 * The agent first, then the process that it relaunched itself as, if any. When none is named like the program, the
 * topmost stands for it, unless that is the shell to which the agent has just returned the terminal.
 */
export function agentProcesses(program: RegExp, all: Listed[]): Listed[] {
  const named = all.filter((listed) => runs(program, listed));
  const pool = named.length > 0 ? named : all.filter((listed) => !isPrompt(argvOf(listed, program)));
  const topmost = pool.filter((listed) => !ancestorsOf(listed, all).some((above) => pool.includes(above)));
  const age = ({ facts }: Listed) => facts?.startedAt ?? Number.MAX_SAFE_INTEGER;
  const [agent] = topmost.sort((a, b) => age(a) - age(b));
  if (!agent) return [];
  const wordsOf = (listed: Listed) => argumentsFor(program, argvOf(listed, program))?.join(" ");
  const isRelaunch = (child: Listed) => child.facts?.parentPid === agent.pid && wordsOf(child) === wordsOf(agent);
  return [agent, ...(isScript(argvOf(agent, program)) ? named.filter(isRelaunch) : [])];
}

/** Adds what a launcher or wrapper has started since Herdr listed the pane's processes. */
export async function withChildren(program: RegExp, listed: Listed[], search: Search): Promise<Listed[]> {
  const [agent, relaunched] = agentProcesses(program, listed);
  if (!agent?.facts || relaunched?.facts || (runs(program, agent) && !isScript(argvOf(agent, program)))) return listed;
  const isNew = ({ pid, parentPid }: ProcessFacts) =>
    listed.some((known) => known.pid === parentPid) && listed.every((known) => known.pid !== pid);
  return [...listed, ...(await search(program)).filter(isNew).map((facts) => ({ pid: facts.pid, name: "", facts }))];
}
