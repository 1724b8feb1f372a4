// Puts a mistake on the command line into words, with the likely correction.
import { ShepherdError } from "../errors.ts";
import { suggestName } from "../nearest.ts";
import { clip, oneLine } from "../text.ts";
import type { Mistake } from "./parse.ts";
import { commandsIn, flagsOf, operandsOf, type Program, synopsis } from "./table.ts";

const quoted = (typed: string) => `"${clip(oneLine(typed), 80)}"`;
const firstWord = (name: string) => name.split(" ")[0] ?? "";
const lastWord = (name: string) => name.slice(name.indexOf(" ") + 1);

/** The command whose last word is closest to this one. */
function closestCommand(word: string | undefined, names: string[]): string | undefined {
  const meant = word && suggestName(word, names.map(lastWord));
  return names.find((name) => lastWord(name) === meant);
}

function unknownCommand(program: Program, [first = "", second]: string[]): string {
  const group = first === "" ? [] : commandsIn(program, first);
  const choices = `Choose from ${group.map(lastWord).join(", ")}.`;
  if (group.length > 0 && second === undefined) return `\`${program.name} ${first}\` needs a command. ${choices}`;
  const all = commandsIn(program);
  const meantGroup = suggestName(first, [...new Set(all.map(firstWord))]);
  const meant =
    all.find((name) => lastWord(name) === first) ??
    (meantGroup && closestCommand(second, commandsIn(program, meantGroup))) ??
    (group.length > 0 ? closestCommand(second, all) : (meantGroup ?? closestCommand(first, all)));
  const otherwise = group.length > 0 ? choices : `See \`${program.name} help\`.`;
  const next = meant ? `Did you mean \`${program.name} ${meant}\`?` : otherwise;
  return `Unknown command ${quoted(group.length > 0 ? `${first} ${second}` : first)}. ${next}`;
}

function explain(program: Program, mistake: Mistake): string {
  if (mistake.problem === "unknown command") return unknownCommand(program, mistake.words);
  const { name } = mistake;
  const command = `\`${program.name} ${name}\``;
  const operands = operandsOf(program, name);
  const flags = flagsOf(program, name);
  // An operand that is called `on|off` shows its choices already.
  const choices = operands.map(({ name, complete }) =>
    typeof complete === "object" && !name.includes("|") ? `, one of ${complete.join(", ")}` : "",
  );
  const usage = `Usage: ${program.name} ${synopsis(program, name)}${choices.join("")}`;
  const seeHelp = `See \`${program.name} help ${name}\`.`;
  switch (mistake.problem) {
    case "missing operand":
      return `${command} needs an argument. ${usage}`;
    case "extra operand":
    case "bad operand":
      return `Unexpected argument ${quoted(mistake.typed)}. ${usage}`;
    case "unknown flag": {
      const meant = suggestName(mistake.typed.replace(/^-+/, ""), Object.keys(flags));
      const text = operands.find(({ isText }) => isText)?.name.toLowerCase();
      const dashes = text ? ` If it is part of the ${text}, put \`--\` before the ${text}.` : "";
      return `${command} has no flag ${quoted(mistake.typed)}. ${meant ? `Did you mean --${meant}?` : seeHelp}${dashes}`;
    }
    case "bad value": {
      const { value, expects = `a value, as in --${mistake.flag} ${value}` } = flags[mistake.flag] ?? {};
      if (!value) return `--${mistake.flag} takes no value. ${seeHelp}`;
      return `--${mistake.flag} needs ${expects}${mistake.typed ? `, not ${quoted(mistake.typed)}` : ""}.`;
    }
  }
}

export function usageError(program: Program, mistake: Mistake): ShepherdError {
  return new ShepherdError("usage", explain(program, mistake));
}
