import type { Role } from "@shepherd/protocol";

// What FTS5's trigram tokenizer is fed and asked. Its answers are only candidates: each is checked against its text.
// Searchable text has no control characters, so they are free to mark trigrams of our own making.
const GAP = "\x01";
const ROLE = "\x02";
const LOG = "\x03";
const DIGITS = 0x8000;
const FIRST_DIGIT = 0x1000;

/** More would rule out few further candidates, and each costs a seek in every segment of the index. */
const MOST_TRIGRAMS = 12;

const NON_ASCII_RUNS = /\P{ASCII}{1,1000}/gu;

/** With a gap after each character, even a word of one or two characters has a trigram. */
function spaced(text: string): string {
  return `${GAP}${[...text].join(GAP)}${GAP}`;
}

function roleTag(role: Role): string {
  return `${ROLE}${role.slice(0, 2)}`;
}

function logTag(logId: number): string {
  return LOG + String.fromCharCode(FIRST_DIGIT + (Math.floor(logId / DIGITS) % DIGITS), FIRST_DIGIT + (logId % DIGITS));
}

/** The columns of `trigrams` for one message. */
export function columnsOf(folded: string, role: Role, logId: number) {
  let short = "";
  for (const { 0: run, index } of folded.matchAll(NON_ASCII_RUNS)) {
    // With a character on each side, for words such as "A型".
    short += spaced(folded.slice(Math.max(0, index - 1), index + run.length + 2));
  }
  return { text: folded, short, role: roleTag(role), log: logTag(logId) };
}

function trigramsOf(term: string): string[] {
  const characters = [...term];
  if (characters.length < 3) {
    if (!/\P{ASCII}/u.test(term)) return [];
    return [characters.length === 1 ? spaced(term) : characters.join(GAP)];
  }
  const all = [...new Set(characters.slice(2).map((_, at) => characters.slice(at, at + 3).join("")))];
  if (all.length <= MOST_TRIGRAMS) return all;
  const chosen = Array.from({ length: MOST_TRIGRAMS }, (_, n) =>
    Math.round((n * (all.length - 1)) / (MOST_TRIGRAMS - 1)),
  );
  return all.filter((_, at) => chosen.includes(at));
}

function quoted(trigram: string): string {
  return `"${trigram.replaceAll('"', '""')}"`;
}

/** An FTS5 query that every wanted message satisfies, or undefined when the index can rule nothing out. */
export function queryOf(term: string, role: Role | undefined, logIds: number[] | undefined): string | undefined {
  const parts = trigramsOf(term).map(quoted);
  if (role) parts.push(quoted(roleTag(role)));
  if (logIds) parts.push(`(${logIds.map(logTag).map(quoted).join(" OR ")})`);
  return parts.join(" AND ") || undefined;
}
