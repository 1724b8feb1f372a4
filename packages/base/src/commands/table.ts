// A program describes its command line once, in a table that parsing, help, errors and completion all read.
import { type Completion, type Flag, toggle } from "./flags.ts";

export interface Operand {
  /** What help calls it, such as `TARGET`. */
  name: string;
  optional?: boolean;
  /** It takes all the remaining words, so only the last operand can have this. */
  many?: boolean;
  /** It is a phrase, which may begin with a dash, and not a name or a list of names. */
  isText?: boolean;
  /** A list of fixed words also refuses any other word. */
  complete?: Completion;
}

export interface Command {
  summary: string;
  details?: string;
  operands?: readonly Operand[];
  flags?: Record<string, Flag>;
  /** What follows the command's name. */
  examples?: readonly string[];
  hidden?: boolean;
}

/** By name, which is one word or two. `--help` and `--version` run the commands of those names. */
export type Commands = Record<string, Command> & { help: Command; version: Command };

export interface Program<Table extends Commands = Commands> {
  /** What people type to run it. */
  name: string;
  commands: Table;
}

const COMMON_FLAGS = { json: toggle("Print JSON"), help: toggle("Show this help") };

type CamelCase<Name> = Name extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<CamelCase<Tail>>}` : Name;
type ValuesOf<Flags> = {
  [Name in keyof Flags as CamelCase<Name>]?: Flags[Name] extends Flag<infer Value> ? Value : never;
};

/** A command's flags as its handler gets them: `--session-id` is `sessionId`. */
export type FlagValues<Entry> = ValuesOf<typeof COMMON_FLAGS> &
  (Entry extends { flags: infer Flags } ? ValuesOf<Flags> : unknown);

export type Handlers<Table> = {
  [Name in keyof Table]?: (flags: FlagValues<Table[Name]>, operands: string[]) => unknown;
};

/** The command that a line's first one or two words name. */
export function commandOf<Table extends Commands>(
  { commands }: Program<Table>,
  words: string[],
): (keyof Table & string) | undefined {
  return [words.slice(0, 2).join(" "), words[0] ?? ""].find((name) => Object.hasOwn(commands, name));
}

export function flagsOf({ commands }: Program, name: string): Record<string, Flag> {
  return { ...commands[name]?.flags, ...COMMON_FLAGS };
}

export function operandsOf({ commands }: Program, name: string): readonly Operand[] {
  return commands[name]?.operands ?? [];
}

/** The operand that takes the word at this position after the command's name. */
export function operandAt(operands: readonly Operand[], position: number): Operand | undefined {
  return operands[position] ?? operands.find(({ many }) => many);
}

/** The commands that people are shown: all of them, or those of a group such as `agent`. */
export function commandsIn({ commands }: Program, group = ""): string[] {
  return Object.keys(commands).filter(
    (name) => !commands[name]?.hidden && (group === "" || name.startsWith(`${group} `)),
  );
}

/** Such as `agent read TARGET`, `agent wait TARGET…` or `help [COMMAND]`. */
export function synopsis(program: Program, name: string): string {
  const words = operandsOf(program, name).map((operand) => {
    const word = operand.many && !operand.isText ? `${operand.name}…` : operand.name;
    return operand.optional ? `[${word}]` : word;
  });
  return [name, ...words].join(" ");
}
