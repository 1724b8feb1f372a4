// Credentials that their format gives away, wherever they stand.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { MASK } from "./values.ts";

/** A word's start, which inside JSON may follow an escaped line break. */
const WORD_START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]))`;

/** Formats that secretlint lacks, and common ones at any length: it passes over a token that was cut short. */
const PREFIXED_FORMATS = [
  "sk-(?:ant|proj|or|svcacct|admin)-[\\w-]{16,}",
  "sk-(?=[\\w-]{0,20}[A-Za-z0-9]{20})[\\w-]+",
  "[sr]k_(?:live|test)_\\w{16,}",
  "whsec_[\\w+/=]{24,}",
  "gh[pousr]_\\w{20,}",
  "github_pat_\\w{22,}",
  "gl(?:pat|rt|dt|ptt)-[\\w-]{20,}",
  "x(?:ox[abceprs]|app)-[\\w-]{10,}",
  "(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
  "AIza[\\w-]{30,}",
  "ya29\\.[\\w-]{20,}",
  "GOCSPX-[\\w-]{20,}",
  "(?:npm|hf|gsk|r8|do[opr]_v1|shpat|sbp|rubygems|nfp|pscale_(?:tkn|pw))_[A-Za-z0-9]{30,}",
  "(?:xai|pplx|tvly|pul)-[A-Za-z0-9]{30,}",
  "(?:pypi-AgE|sntry[su]_|ATATT3|PMAK-|dp\\.(?:pt|st|sa)\\.|hv[sbr]\\.|sq0(?:atp|csp)-)[\\w.=+/-]{22,}",
  "\\d{8,10}:AA[\\w-]{30,}",
  "SG\\.[\\w-]{16,}\\.[\\w-]{16,}",
  "AGE-SECRET-KEY-1[A-Z0-9]{40,}",
  "eyJ[\\w-]{8,}\\.eyJ[\\w-]{4,}(?:\\.[\\w-]*)?",
].join("|");
const PREFIXED_TOKENS = new RegExp(`${WORD_START}(?:${PREFIXED_FORMATS})`, "g");
/**
 * Trying every format at every word is slow, so this looks only where a prefix can end: at punctuation, or at a capital
 * of `AKIA`, `AIza` or `eyJ`. V8 skips ahead over a class that is written out, but not over one with a count.
 */
const PREFIXED_TOKEN_HINT = new RegExp(
  String.raw`[_.:AJ-]${String.raw`[\w.=+/-]`.repeat(8)}(?<=(?=${WORD_START}(?:${PREFIXED_FORMATS}))\w{0,12}.{9})`,
);

const KEY_START = "-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----";
const TO_KEY_END = "(?:[^-]|-(?!----)){0,16000}?-----END [A-Z ]{0,40}-----";
/** For a key whose end was cut off: the lines of base64 that follow, with or without line numbers. */
const KEY_LINES = String.raw`(?:(?:\s|\\n){1,20}(?:\d{1,6}[\t→:] ?)?[A-Za-z0-9+/=]{16,}){0,500}`;
const PRIVATE_KEY = new RegExp(`${KEY_START}(?:${TO_KEY_END}|${KEY_LINES})`, "g");

/** Only words that could be a token are shown to secretlint, which is far quicker than showing it all the text. */
const LONG_WORD = new RegExp(`${WORD_START}(?:[a-z]{2,10}[_.-]|dapi)[\\w+/=.-]{24,}`, "g");
/** The same words, found five times as quickly by the punctuation after their first letters, which are the group. */
const LONG_WORD_BY_END = new RegExp(
  `(?:[_.-](?<=${WORD_START}([a-z]{2,10}).)|dapi(?<=${WORD_START}dapi))[\\w+/=.-]{24,}`,
  "g",
);
const RANDOM_RUN = /[A-Za-z\d]{14}/;

/** These read files or whole documents. The other passes cover what they would find in a message. */
const DOCUMENT_RULES = /-(?:aws|gcp|privatekey|basicauth|database-connection-string|filter-comments)$/;

// secretlint's own runner is asynchronous and its token rules are not, so they are called directly.
let reports = 0;
const context = { createTranslator: () => () => "", report: () => reports++ };
const scanners = rules.filter(({ meta }) => !DOCUMENT_RULES.test(meta.id)).map((rule) => rule.create(context, {}));

function hasKnownToken(content: string): boolean {
  const before = reports;
  for (const scanner of scanners) scanner.file?.({ content });
  return reports > before;
}

export function maskTokens(text: string): string {
  let masked = text.replace(PRIVATE_KEY, MASK);
  if (PREFIXED_TOKEN_HINT.test(masked)) masked = masked.replace(PREFIXED_TOKENS, MASK);
  const words: string[] = [];
  for (let found = LONG_WORD_BY_END.exec(masked); found; found = LONG_WORD_BY_END.exec(masked)) {
    if (RANDOM_RUN.test(found[0])) words.push((found[1] ?? "") + found[0]);
  }
  if (words.length === 0 || !hasKnownToken(words.join("\n"))) return masked;
  return masked.replace(LONG_WORD, (word) => (hasKnownToken(word) ? word.replace(/^.*[^.]/, MASK) : word));
}
