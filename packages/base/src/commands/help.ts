import { block, fields } from "../terminal/layout.ts";
import { paint, type Screen } from "../terminal/screen.ts";
import { commandOf, commandsIn, flagsOf, type Program, synopsis } from "./table.ts";
import { usageError } from "./usage.ts";

/** What a program's help says besides its table. */
export interface HelpTexts {
  /** Opens the list of commands. */
  about: string;
  /** The commands that a newcomer needs. They and the examples then come before the others. */
  firstCommands?: string[];
  /** What follows the program's name. */
  examples: string[];
  /** Closes the list of commands. */
  footer: string;
  /** A paragraph for the page of every command that has this flag. */
  flagNotes?: Record<string, string>;
}

const MAX_WIDTH = 100;

type Row = [label: string, text: string];

function section(title: string, lines: string[], screen: Screen): string[] {
  return lines.length > 0 ? ["", paint(title, "bold", screen), ...lines] : [];
}

function exampleSection(program: Program, examples: string[], screen: Screen): string[] {
  return section(
    "Examples",
    examples.map((example) => `  ${program.name} ${example}`.trimEnd()),
    screen,
  );
}

function commandList(program: Program, texts: HelpTexts, names: string[], screen: Screen): string[] {
  const rowsOf = (some: string[]) =>
    some.map((name): Row => [synopsis(program, name), program.commands[name]?.summary ?? ""]);
  const isWhole = names.length === commandsIn(program).length;
  const first = (isWhole && texts.firstCommands) || names;
  const others = names.filter((name) => !first.includes(name));
  return [
    ...block([texts.about], screen),
    ...section("Usage", [`  ${program.name} COMMAND [flags]`], screen),
    ...section("Commands", fields(rowsOf(first), screen, "cyan"), screen),
    ...exampleSection(program, isWhole ? texts.examples : [], screen),
    ...section("More commands", fields(rowsOf(others), screen, "cyan"), screen),
    ...(isWhole ? ["", ...block([texts.footer], screen)] : []),
  ];
}

function commandPage(program: Program, texts: HelpTexts, name: string, screen: Screen): string[] {
  const { summary, details, examples = [] } = program.commands[name] ?? {};
  const flags = Object.entries(flagsOf(program, name));
  const rows = flags.flatMap(([flag, { short, value, help, negatedHelp = "" }]): Row[] => [
    [`${short ? `-${short}, ` : ""}--${flag} ${value ?? ""}`.trim(), help],
    [`--no-${flag}`, negatedHelp],
  ]);
  const paragraphs = [`${summary}.`, details, ...flags.map(([flag]) => texts.flagNotes?.[flag])];
  return [
    ...block([paragraphs.filter(Boolean).join("\n\n")], screen),
    ...section("Usage", [`  ${program.name} ${synopsis(program, name)} [flags]`], screen),
    ...section("Flags", fields(rows, screen, "cyan"), screen),
    ...exampleSection(
      program,
      examples.map((example) => `${name} ${example}`),
      screen,
    ),
  ];
}

function describe(program: Program, name: string) {
  const flags = Object.entries(flagsOf(program, name)).map(([flag, { value = null, help }]) => ({
    name: flag,
    value,
    help,
  }));
  return { name, usage: `${program.name} ${synopsis(program, name)}`, summary: program.commands[name]?.summary, flags };
}

/** Help on the command or group that `words` name, or with no words on the whole program, as JSON and as text. */
export function helpFor(program: Program, texts: HelpTexts, words: string[], screen: Screen) {
  const name = commandOf(program, words);
  const names = name ? [name] : commandsIn(program, words.join(" "));
  if (names.length === 0) throw usageError(program, { problem: "unknown command", words });
  const narrow = { ...screen, wrapAt: Math.min(screen.wrapAt, MAX_WIDTH) };
  return {
    json: { commands: names.map((each) => describe(program, each)) },
    lines: name ? commandPage(program, texts, name, narrow) : commandList(program, texts, names, narrow),
  };
}
