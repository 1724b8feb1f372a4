import { suggestName } from "@shepherd/base/nearest";

const NAMES = ["task", "previous", "diff", "item", "index", "flow"];
// Braces around anything else are ordinary text, since tasks quote code. `{output.x}` matches, so that it is refused.
const PLACEHOLDER = new RegExp(`\\{(${NAMES.join("|")}|outputs?\\.[^{}\\s]*)\\}`, "g");
/** Code in backticks, and the braces of a shell variable or an attribute. */
const CODE = /(`+)[\s\S]*?\1|[$=@]\{+/g;

/** Stricter than `nearest` alone, which would take `{test}` for `{task}` and `{foo}` for `{flow}`. */
function nameMeantBy(word: string): string | undefined {
  const name = suggestName(word, [...NAMES, "outputs"]);
  if (!name || name[0] !== word[0]) return undefined;
  return name.startsWith(word) || [...name].filter((letter) => !word.includes(letter)).length <= 1 ? name : undefined;
}

/** Words in braces that are no placeholders but look like a misspelling of one, each with what it may have meant. */
export function typosIn(template: string, outputs: string[]): [typed: string, meant: string][] {
  const words =
    template
      .replace(CODE, "")
      .replace(PLACEHOLDER, "")
      .match(/(?<=\{)[\w.-]{3,}(?=\})/g) ?? [];
  return words.flatMap((word) => {
    const [head = "", name = "NAME"] = outputs.includes(word) ? ["outputs", word] : word.split(".");
    const meant = nameMeantBy(head.toLowerCase());
    return meant ? [[word, meant === "outputs" ? `outputs.${name}` : meant]] : [];
  });
}

export function placeholdersIn(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), ([, name = ""]) => name);
}

/** Fills the placeholders in one pass, so that braces in the inserted text stay text. */
export function fill(template: string, valueFor: (name: string) => string): string {
  return template.replace(PLACEHOLDER, (_, name: string) => valueFor(name));
}
