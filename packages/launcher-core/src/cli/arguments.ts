import { parseDuration } from "@shepherd/base/duration";
import { type Command, InvalidArgumentError } from "commander";

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

export function milliseconds(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined) return ms;
  throw new InvalidArgumentError("Give a duration such as 90s, 10m or 1h30m.");
}

/** As in `shepherd`, `--json` may also stand before the command. */
export function withJsonLast(args: string[]): string[] {
  if (args[0] !== "--json") return args;
  const rest = args.slice(1);
  return rest.toSpliced(rest.includes("--") ? rest.indexOf("--") : rest.length, 0, "--json");
}

/** Every command takes `--json`. */
export function command(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option("--json", "print JSON");
}

const SHIELD = "\0";

const optionsOf = ({ options, commands }: Command): unknown[] => [
  ...options.map(({ long }) => long),
  ...commands.flatMap(optionsOf),
];

/**
 * No option has a space in its name, so `- first item` or `--force fails` can only be text, wherever it stands.
 * No argument can hold a NUL, so one in front keeps the parser from taking such text for an option.
 */
export function shield(program: Command, argument: string): string {
  const isText = /^-.*\s/s.test(argument) && !optionsOf(program).includes(argument.split("=", 1)[0]);
  return isText ? SHIELD + argument : argument;
}

export function unshield(command: Command): void {
  const plain = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(plain) : typeof value === "string" ? value.replace(SHIELD, "") : value;
  command.processedArgs = command.processedArgs.map(plain);
  for (const [key, value] of Object.entries(command.opts())) command.setOptionValue(key, plain(value));
}
