// Credentials that are given a name: in environment files, commands, YAML, JSON, INI, query strings and source code.
import { isVariableName, KEYWORDS, sensitivityOf } from "./names.ts";
import { isPlaceholder, looksGenerated, MASK, maskValue, QUOTED, splitQuotes } from "./values.ts";

const SEPARATORS = [
  // Kubernetes gives a variable's value on the next line.
  String.raw`["']?\n[^\n]{0,40}?value: `,
  // As in `define("NAME", "value")`.
  String.raw`(?<=\(["']\w{0,40}[_-]\w{1,40})["'], ?(?=["'])`,
  // The name may be quoted, in bold, an index or typed, as in `env["NAME"] = ` and `name: str = `.
  String.raw`(?:\\?["']\]?|\*\*)?(?:: ?[\w&]{1,20}(?= = ["']))?[ \t]{0,24}(?::=|=>|=(?![=~])|:(?![:/]))(?:\*\*(?= ))?[ \t]{0,24}`,
];
/** The search is for a keyword, since trying every name would cost several times as much. */
const ASSIGNMENT = new RegExp(`((?:${KEYWORDS})[\\w-]{0,30})(${SEPARATORS.join("|")})`, "gi");
const LITERAL = new RegExp(`^(?:${QUOTED}|\`[^\`\\s]{1,500}\`)`);
const LONGEST_VALUE = 4200;

const TYPES_AND_KEYWORDS =
  /^(?:&?str(?:ing)?|text|varchar|bytes|buffer|secret(?:str|string)|number|int|bool(?:ean)?|any|unknown|object|none|null|nil|undefined|true|false|yes|no|required|optional|await|new|async|function|typeof|if|match|[|>][+-]?)[;,)?`]*$/i;
/** A call, an index, a generic type, a member, or the start of a list, object, pattern or path. */
const EXPRESSION = /^(?:[!&*]*[a-z_$][\w$:]*(?:[!?]?\.[a-z_$][\w$]*)*!?[(<[]|[[{(]|\/[\^([]|~?\.{0,2}\/[a-z.]+\/)/i;
const MEMBER = /^[!&*]*[a-z_$][a-z_$]*(?:(?:[!?]?\.|::|->)[a-z_$][a-z_$]*\d{0,2})+!?[;,)}]*$/i;
const DECLARATION = /(?:\b(?:const|let|var|val|final|type|string) |\b(?:this|self)\.[\w.]*)$/i;
/** Indentation, list marks and the line numbers that tools add. */
const LINE_START = /(?:^|\n|\\n)[\s\d→│|:+>*-]*(?:export )?[\w.]*$/;

interface Assignment {
  name: string;
  /** The text before the name, and after the separator to the end of the line. */
  before: string;
  rest: string;
  separator: string;
}

/** The value in `NAME=value`, as in a shell, a query string or a connection string. */
function adjoiningValue({ name, before, rest }: Assignment): string | undefined {
  const quote = /["']$/.exec(before)?.[0];
  if (quote && rest.includes(quote)) return rest.slice(0, rest.indexOf(quote)).split(/\\n|\\$/, 1)[0];
  const end = /[?&]$/.test(before) ? /[\s&"'`]/ : /;$/.test(before) ? /[\s;"'`]/ : /\s|\\n|["'`](?!\w)|\\"/;
  const value = rest.split(end, 1)[0] ?? "";
  if (isVariableName(name)) return value;
  // A keyword argument passes a variable on.
  return /^[a-z_]+[,)]/i.test(value) || value === name ? undefined : value;
}

/** The value in `name: value` or `name = value`, which code and prose use as much as settings do. */
function spacedValue({ name, before, rest, separator }: Assignment): string | undefined {
  const line = rest.split(/ #|\\n|\\?["'`](?!\w)/, 1)[0]?.trimEnd() ?? "";
  const word = line.split(" ", 1)[0] ?? "";
  const endsInCode = /^\w+!?[;,)}]/.test(word) && !looksGenerated(word);
  if (DECLARATION.test(before) || separator.includes(":=") || endsInCode) return;
  const isIdentifier = word === name || /^[a-z]+(?:_|[A-Z])[a-zA-Z_]*$|^[A-Z]+_[A-Z_]+$/.test(word);
  if (separator.includes("=") && isIdentifier && (!isVariableName(name) || separator.includes("]"))) return;
  if (word === line) return word;
  // Several words are a passphrase only on a line of their own, and when they do not describe the setting.
  const isDescription = /[(){}=|;,]|\b(?:the|an?|is|to|for|of|if|must|your|not)\b/i.test(line);
  if (LINE_START.test(before) && !isDescription) return line;
  return looksGenerated(word) || (isVariableName(name) && !isDescription) ? word : undefined;
}

/** The credential at the start of `rest`, if there is one. */
function secretIn(assignment: Assignment): string | undefined {
  const { name, before, rest, separator } = assignment;
  const sensitivity = sensitivityOf(name);
  if (sensitivity === "none") return;
  // In `"password: "`, the quote ends a string and does not begin one.
  const isLabel = /["'`][\w \\]*$/.test(before) && !/["']/.test(separator) && /^["'`](?:[\s,;)+]|$)/.test(rest);
  if (isLabel) return;
  const literal = LITERAL.exec(rest)?.[0];
  const first = rest.split(/\s/, 1)[0] ?? "";
  if (!literal && [TYPES_AND_KEYWORDS, EXPRESSION, MEMBER].some((code) => code.test(first))) return;
  if (!literal && isPlaceholder(first.replace(/\\?["'`][,;)]*$/, ""))) return;
  // A quote that is never closed has been cut off, and the rest of the line is inside it.
  const unclosed = /^["']\S/.test(rest) ? rest : undefined;
  const value = literal ?? unclosed ?? (separator === "=" ? adjoiningValue(assignment) : spacedValue(assignment));
  return value && (sensitivity === "secret" || looksGenerated(splitQuotes(value).content)) ? value : undefined;
}

export function maskAssignments(text: string): string {
  let masked = "";
  let copied = 0;
  for (const { 0: found, 1: nameEnd = "", 2: separator = "", index } of text.matchAll(ASSIGNMENT)) {
    if (index < copied) continue;
    const leading = text.slice(Math.max(index - 120, 0), index);
    const nameStart = /(?<![\w-])(?:(?<=\\)[nrt]|-*)([\w-]*)$/.exec(leading)?.[1] ?? "";
    const start = index + found.length;
    const rest = text.slice(start, start + LONGEST_VALUE).split("\n", 1)[0] ?? "";
    const before = leading.slice(0, leading.length - nameStart.length);
    const secret = rest.startsWith(MASK) ? undefined : secretIn({ name: nameStart + nameEnd, before, rest, separator });
    if (!secret) continue;
    masked += text.slice(copied, start) + maskValue(secret);
    copied = start + secret.length;
  }
  return masked + text.slice(copied);
}
