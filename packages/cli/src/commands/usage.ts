import { ShepherdError } from "@shepherd/base/errors";
import { suggestName } from "@shepherd/base/nearest";
import { clip, oneLine } from "@shepherd/base/text";
import { COMMANDS, type Command, type CommandName, commandsIn, flagsOf } from "../command-table.ts";
import type { Mistake } from "../parse.ts";

const quoted = (typed: string) => `"${clip(oneLine(typed), 80)}"`;
const lastWord = (name: string) => name.slice(name.indexOf(" ") + 1);

/** `agent read TARGET`, `agent wait TARGET…`, `help [COMMAND…]`. */
export function synopsis(name: CommandName): string {
  const { operand }: Command = COMMANDS[name];
  if (!operand) return name;
  const word = operand.many && operand.name === "TARGET" ? `${operand.name}…` : operand.name;
  return `${name} ${operand.optional ? `[${word}]` : word}`;
}

function unknownCommand([first = "", second]: string[]): string {
  const group = first === "" ? [] : commandsIn(first);
  const choices = `Choose from ${group.map(lastWord).join(", ")}.`;
  if (group.length > 0 && second === undefined) return `\`shepherd ${first}\` needs a command. ${choices}`;
  const all = commandsIn();
  const byLastWord = (word: string | undefined, names: string[]) => {
    const meant = word && suggestName(word, names.map(lastWord));
    return names.find((name) => lastWord(name) === meant);
  };
  const meantGroup = suggestName(first, [...new Set(all.map((name) => name.split(" ")[0] ?? ""))]);
  const meant =
    all.find((name) => lastWord(name) === first) ??
    (meantGroup && byLastWord(second, commandsIn(meantGroup))) ??
    (group.length > 0 ? byLastWord(second, all) : (meantGroup ?? byLastWord(first, all)));
  const next = meant ? `Did you mean \`shepherd ${meant}\`?` : group.length > 0 ? choices : "See `shepherd help`.";
  return `Unknown command ${quoted(group.length > 0 ? `${first} ${second}` : first)}. ${next}`;
}

function explain(mistake: Mistake): string {
  if (mistake.problem === "unknown command") return unknownCommand(mistake.words);
  const { name } = mistake;
  const { operand }: Command = COMMANDS[name];
  const choices =
    typeof operand?.complete === "object" && !operand.name.includes("|")
      ? `, one of ${operand.complete.join(", ")}`
      : "";
  const usage = `Usage: shepherd ${synopsis(name)}${choices}`;
  const seeHelp = `See \`shepherd help ${name}\`.`;
  switch (mistake.problem) {
    case "missing operand":
      return `\`shepherd ${name}\` needs an argument. ${usage}`;
    case "extra operand":
    case "bad operand":
      return `Unexpected argument ${quoted(mistake.typed)}. ${usage}`;
    case "unknown flag": {
      const meant = suggestName(mistake.typed.replace(/^-+/, ""), Object.keys(flagsOf(name)));
      const dashes = name === "search" ? " To search for it, put `--` before the query." : "";
      const next = meant ? `Did you mean --${meant}?` : seeHelp;
      return `\`shepherd ${name}\` has no flag ${quoted(mistake.typed)}. ${next}${dashes}`;
    }
    case "bad value": {
      const { value, expects = `a value, as in --${mistake.flag} ${value}` } = flagsOf(name)[mistake.flag] ?? {};
      if (!value) return `--${mistake.flag} takes no value. ${seeHelp}`;
      return `--${mistake.flag} needs ${expects}${mistake.typed ? `, not ${quoted(mistake.typed)}` : ""}.`;
    }
  }
}

export function usageError(mistake: Mistake): ShepherdError {
  return new ShepherdError("usage", explain(mistake));
}
