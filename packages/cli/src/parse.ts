import { COMMANDS, type Command, type CommandName, flagsOf, isCommand } from "./command-table.ts";

export interface Invocation {
  name: CommandName;
  operands: string[];
  flags: Record<string, unknown>;
}

/** Plain data: the wording and the suggestions load only when something is wrong. */
export type Mistake =
  | { problem: "unknown command"; words: string[] }
  | { problem: "unknown flag" | "extra operand" | "bad operand"; name: CommandName; typed: string }
  | { problem: "bad value"; name: CommandName; flag: string; typed: string | undefined }
  | { problem: "missing operand"; name: CommandName };

const SHORT_FLAGS: Record<string, string> = { "-h": "--help", "-v": "--version", "-V": "--version" };

function takesValue(flag: string): boolean {
  return Object.values<Command>(COMMANDS).some((command) => command.flags?.[flag]?.value);
}

/** Flags may stand anywhere before `--`, as `--limit 5` or `--limit=5`. */
export function splitArguments(args: string[]): { words: string[]; given: Map<string, string | undefined> } {
  const words: string[] = [];
  const given = new Map<string, string | undefined>();
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const equals = arg.indexOf("=");
    if (arg === "--") words.push(...rest.splice(0));
    else if (arg[0] !== "-" || arg === "-") words.push(arg);
    else if (equals > 0) given.set(arg.slice(0, equals), arg.slice(equals + 1));
    else if (takesValue(arg.slice(2)) && !rest[0]?.startsWith("--")) given.set(arg, rest.shift());
    else given.set(SHORT_FLAGS[arg] ?? arg, undefined);
  }
  return { words, given };
}

export function commandOf(words: string[]): CommandName | undefined {
  return [words.slice(0, 2).join(" "), words[0] ?? ""].find(isCommand);
}

export function parse(args: string[]): Invocation | Mistake {
  const { words, given } = splitArguments(args);
  const name = commandOf(words);
  const json = given.has("--json");
  if (given.has("--version")) return { name: "version", operands: [], flags: { json } };
  if (given.has("--help") || words.length === 0)
    return { name: "help", operands: name?.split(" ") ?? words, flags: { json } };
  if (!name) return { problem: "unknown command", words };

  const known = flagsOf(name);
  const flags: Record<string, unknown> = {};
  for (const [spelling, typed] of given) {
    const flag = spelling.slice(2);
    const spec = spelling.startsWith("--") && Object.hasOwn(known, flag) ? known[flag] : undefined;
    if (!spec) return { problem: "unknown flag", name, typed: spelling };
    flags[flag] = (typed === undefined) === (spec.value === undefined) ? spec.read(typed ?? "") : undefined;
    if (flags[flag] === undefined) return { problem: "bad value", name, flag, typed };
  }
  const operands = words.slice(name.split(" ").length);
  return operandMistake(name, operands) ?? { name, operands, flags };
}

function operandMistake(name: CommandName, operands: string[]): Mistake | undefined {
  const { operand }: Command = COMMANDS[name];
  const extra = operand?.many ? undefined : operands[operand ? 1 : 0];
  if (extra !== undefined) return { problem: "extra operand", name, typed: extra };
  if (!operand) return undefined;
  const missing = operands.length === 0 || operands.some((word) => word.trim() === "");
  if (missing && !operand.optional) return { problem: "missing operand", name };
  const choices = operand.complete;
  const stray = typeof choices === "object" ? operands.find((word) => !choices.includes(word)) : undefined;
  return stray === undefined ? undefined : { problem: "bad operand", name, typed: stray };
}
