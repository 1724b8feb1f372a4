import { parseArgs } from "node:util";
import type { Flag } from "./flags.ts";
import { type Commands, commandOf, flagsOf, type Handlers, operandAt, operandsOf, type Program } from "./table.ts";

export interface Invocation<Name extends string = string> {
  name: Name;
  operands: string[];
  flags: Record<string, unknown>;
}

/** It is plain data so that a program can load the wording, in `usage.ts`, only when something is wrong. */
export type Mistake =
  | { problem: "unknown command"; words: string[] }
  | { problem: "unknown flag" | "extra operand" | "bad operand"; name: string; typed: string }
  | { problem: "bad value"; name: string; flag: string; typed: string | undefined }
  | { problem: "missing operand"; name: string };

export interface SplitLine {
  words: string[];
  /** The value of each flag, by its spelling as it was typed. */
  given: Map<string, string | undefined>;
}

const SHORT_FLAGS: Record<string, string> = { "-h": "--help", "-v": "--version", "-V": "--version" };

/** Flags may stand anywhere before `--`, as `--limit 5` or `--limit=5`. `valued` names those that take a value. */
function split(args: string[], valued: string[]): SplitLine {
  // No flag has a space in its name, so `- first item` and `--force fails` can only be text.
  const isText = (arg: string) => /^-.*\s/s.test(arg) && !valued.some((name) => arg.startsWith(`--${name}=`));
  const { tokens } = parseArgs({
    args: args.map((arg) => (isText(arg) ? "text" : arg)),
    options: Object.fromEntries(valued.map((name) => [name, { type: "string" }] as const)),
    strict: false,
    tokens: true,
  });
  const line: SplitLine = { words: [], given: new Map() };
  for (const token of tokens) {
    const [typed = "", next = ""] = args.slice(token.index, token.index + 2);
    if (token.kind === "positional") line.words.push(typed);
    if (token.kind !== "option") continue;
    // A group of letters stays whole: `-all` is far more likely a mistyped `--all` than three switches.
    if (!typed.startsWith("--")) line.given.set(SHORT_FLAGS[typed] ?? typed, undefined);
    else if (token.inlineValue !== false) line.given.set(token.rawName, token.value);
    // `parseArgs` takes the next word as the value even when that is another flag.
    else if (token.value.startsWith("--")) line.given.set(token.rawName, undefined).set(next, undefined);
    else line.given.set(token.rawName, next);
  }
  return line;
}

const valuedNames = (flags: Record<string, Flag> = {}) => Object.keys(flags).filter((name) => flags[name]?.value);

/**
 * Flags may come before the command, so the line is first read with the flags of every command. It is read again where
 * this command has a switch of a name that takes a value in another.
 */
export function splitArguments(program: Program, args: string[]): SplitLine {
  const valued = Object.values(program.commands).flatMap(({ flags }) => valuedNames(flags));
  const line = split(args, valued);
  const name = commandOf(program, line.words);
  const own = name === undefined ? {} : flagsOf(program, name);
  return valued.some((flag) => own[flag] && !own[flag].value) ? split(args, valuedNames(own)) : line;
}

export function parseCommandLine<Table extends Commands>(
  program: Program<Table>,
  args: string[],
): Invocation<keyof Table & string> | Mistake {
  const { words, given } = splitArguments(program, args);
  const name = commandOf(program, words);
  const json = given.has("--json");
  if (given.has("--version")) return { name: "version", operands: [], flags: { json } };
  if (given.has("--help") || words.length === 0)
    return { name: "help", operands: name?.split(" ") ?? words, flags: { json } };
  if (!name) return { problem: "unknown command", words };

  const known = Object.entries(flagsOf(program, name));
  const flags: Record<string, unknown> = {};
  for (const [spelling, typed] of given) {
    const [flag, spec] = known.find(([flag, spec]) => spellingsOf(flag, spec).includes(spelling)) ?? [];
    if (!flag || !spec) return { problem: "unknown flag", name, typed: spelling };
    const value = (typed === undefined) === (spec.value === undefined) ? spec.read(typed ?? "") : undefined;
    if (value === undefined) return { problem: "bad value", name, flag, typed };
    flags[camelCase(flag)] = spelling === `--no-${flag}` ? false : value;
  }
  const operands = words.slice(name.split(" ").length);
  return operandMistake(program, name, operands) ?? { name, operands, flags };
}

function spellingsOf(name: string, { short, negatedHelp }: Flag): string[] {
  return [`--${name}`, ...(short ? [`-${short}`] : []), ...(negatedHelp ? [`--no-${name}`] : [])];
}

function camelCase(name: string): string {
  return name.includes("-") ? name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()) : name;
}

function operandMistake(program: Program, name: string, words: string[]): Mistake | undefined {
  const operands = operandsOf(program, name);
  for (const [position, typed] of words.entries()) {
    const operand = operandAt(operands, position);
    if (!operand) return { problem: "extra operand", name, typed };
    if (!operand.optional && typed.trim() === "") return { problem: "missing operand", name };
    if (typeof operand.complete === "object" && !operand.complete.includes(typed))
      return { problem: "bad operand", name, typed };
  }
  return operands.slice(words.length).some(({ optional }) => !optional)
    ? { problem: "missing operand", name }
    : undefined;
}

/** Calls the handler of a parsed command line, and gives what that returns. */
export function runCommand<Table>(
  handlers: Handlers<Table>,
  { name, flags, operands }: Invocation<keyof Table & string>,
): unknown {
  // Parsing read the flags by this command's entry in the table, from which the handler's type comes too.
  const handler = handlers[name] as ((flags: Invocation["flags"], operands: string[]) => unknown) | undefined;
  return handler?.(flags, operands);
}
