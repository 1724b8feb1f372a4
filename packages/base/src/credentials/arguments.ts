// Credentials that follow a flag or a keyword, with no `=` or `:` between.
import { MASK, maskValue, QUOTED } from "./values.ts";

const WORD = String.raw`(?:${QUOTED}|[^\s"'\x60\\-][^\s"'\x60\\]{0,500})`;
/** The rest of a command, which a backslash continues on the next line. */
const ARGUMENTS = String.raw`(?:[^\n|;]|\\\n){0,300}?`;
const SECRET = "(?:pass(?:word|wd|phrase)?|secret|token|(?:api|access|secret)[_-]?key)";

/** In each, the value is what follows the first group. */
const ARGUMENT_PATTERNS = [
  `(--(?:[a-z]{1,20}-){0,3}(?:${SECRET}|requirepass|oauth2-bearer) {1,2})${WORD}`,
  String.raw`(\b(?:mysql(?:dump|admin)?|mariadb) ${ARGUMENTS}(?<= )-p)${WORD}`,
  String.raw`(\b(?:sshpass|(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)) ${ARGUMENTS}(?<= )-p ?)${WORD}`,
  String.raw`(\bredis-cli ${ARGUMENTS}(?<= )-a )${WORD}`,
  String.raw`(\b(?:ENV|setenv|set -g?x|(?:config|configure) set) {1,4}[\w./:-]{0,60}${SECRET} {1,4})${WORD}`,
  String.raw`(\bmachine \S{1,200}\s{1,9}login \S{1,200}\s{1,9}password )${WORD}`,
  String.raw`(\b(?:identified(?: with \w{1,40})? by|(?:with|login|encrypted|(?:user|role) \S{1,60}) password) )(?:${QUOTED})`,
  String.raw`(<\w{0,30}${SECRET}>)[^<\n]{1,500}(?=</)`,
];
const ARGUMENT = new RegExp(ARGUMENT_PATTERNS.join("|"), "gi");
/** Each of those patterns holds one of these, which are far quicker to rule out. */
const ARGUMENT_HINT = new RegExp(`[ >](?<=(?:${SECRET}|bearer|identified).)| -[pa]`, "i");

/** What follows a flag where it is talked about or listed in help, and not used. */
const PROSE =
  /^(?:flags?|options?|arguments?|requires|is|are|to|and|or|for|in|on|with|when|if|the|string|value|\W+|[A-Z_]{4,}|[[<].*)[.,:)]?$/;

const CURL_USER = new RegExp(
  String.raw`(\bcurl ${ARGUMENTS}(?<=\s)(?:-[a-zA-Z]{0,4}u ?|--(?:proxy-)?user[ =]))(${WORD})`,
  "g",
);

function maskUser(user: string): string {
  return user.replace(
    /^((\\?["']|)[^:]*:)(.+)(\2)$/,
    (_, name, _quote, password, end) => name + maskValue(password) + end,
  );
}

function maskArgument(whole: string, ...groups: (string | undefined)[]): string {
  const start = groups.find((group) => group !== undefined) ?? "";
  const value = whole.slice(start.length);
  return PROSE.test(value) || value.startsWith(MASK) ? whole : start + maskValue(value);
}

export function maskArguments(text: string): string {
  const masked = ARGUMENT_HINT.test(text) ? text.replace(ARGUMENT, maskArgument) : text;
  return masked.replace(CURL_USER, (_, start, user) => start + maskUser(user));
}
