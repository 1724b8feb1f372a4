// Which of a pane's processes is its agent, among the wrappers above it and the commands below it.
import { basename } from "node:path";
import type { ProcessFacts } from "@shepherd/transcripts/locate";
import type { PaneProcess } from "./pane.ts";

const INTERPRETER = /^(node|nodejs|bun|deno)[\d.]*$/;

export type Listed = PaneProcess & { facts: ProcessFacts | null };

export function argvOf({ argv, cmdline, facts, name }: Listed): string[] {
  // A program that sets its title leaves empty words behind.
  const words = argv?.length ? argv : cmdline ? cmdline.split(" ") : (facts?.argv ?? [name]);
  return words.slice(0, words.findLastIndex(Boolean) + 1);
}

const isScript = (argv: string[]) => INTERPRETER.test(basename(argv[0] ?? ""));

/** The words after the program, if the command line runs it directly or through an interpreter. */
export function argumentsFor(program: RegExp, argv: string[]): string[] | null {
  const at = isScript(argv) ? argv.findIndex((word, index) => index > 0 && !word.startsWith("-")) : 0;
  return program.test(argv[at] ?? "") ? argv.slice(at + 1) : null;
}

export function runs(program: RegExp, listed: Listed): boolean {
  const argv = argvOf(listed);
  const isShellScript = /^-?(ba|z|da|k|fi)?sh$/.test(basename(argv[0] ?? ""));
  return argumentsFor(program, argv) !== null || (program.test(listed.name) && !isShellScript);
}

export function ancestorsOf({ facts }: Listed, all: Listed[]): Listed[] {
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
 * topmost process stands for it.
 */
export function agentProcesses(program: RegExp, all: Listed[]): Listed[] {
  const named = all.filter((listed) => runs(program, listed));
  const pool = named.length > 0 ? named : all;
  const topmost = pool.filter((listed) => !ancestorsOf(listed, all).some((above) => pool.includes(above)));
  const age = ({ facts }: Listed) => facts?.startedAt ?? Number.MAX_SAFE_INTEGER;
  const [agent] = topmost.sort((a, b) => age(a) - age(b));
  if (!agent) return [];
  const wordsOf = (listed: Listed) => argumentsFor(program, argvOf(listed))?.join(" ");
  const isRelaunch = (child: Listed) => child.facts?.parentPid === agent.pid && wordsOf(child) === wordsOf(agent);
  return [agent, ...(isScript(argvOf(agent)) ? named.filter(isRelaunch) : [])];
}
