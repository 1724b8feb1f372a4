import type { StoredEntry } from "@shepherd/agents/model";
import { MARGIN_CHARS, safeHead, safeText, withoutControls } from "@shepherd/base/excerpt";
import { maskCredentials, mayMaskEnds } from "@shepherd/base/mask";
import { clip, firstChars, lastChars } from "@shepherd/base/text";

const MAX_COMPACT_CHARS = 1600;

export interface CompactResult {
  text: string;
  compaction: { mode: "whole" | "head-tail" | "head-failures-tail"; originalChars: number; returnedChars: number };
}

/** Of a longer result, only this much at each end is read closely; the rest is searched for plain failures alone. */
const SEARCHED_CHARS = 128 * 1024;
const FAILURES_CHARS = 700;
const FAILURE_LINE_CHARS = 200;
/** Room for the notes on what was cut. */
const NOTES_CHARS = 110;
const END_CHARS = (MAX_COMPACT_CHARS - NOTES_CHARS) / 2;

const FAILURE =
  /(?:error|exception)s?\b|\b(?:fail(?:s|ed|ing|ures?)?|fatal|panic(?:ked)?|traceback|denied|not ok|not found|no such file|timed out|segmentation fault|ERR!?)\b|[✗✘×]\s|エラー|失敗/i;
const NO_FAILURE = /\b(?:0|no|without) (?:errors?|fail(?:ed|ures?))\b|\b(?:errors?|fail(?:ed|ures?))[:=] ?0\b/gi;
/** What test runners and compilers print, as against a line that merely mentions an error. */
const PLAIN_FAILURE =
  /\b(?:FAIL(?:ED|URE)?|ERROR|FATAL|not ok|panic(?:ked)?)\b|(?:[Ee]rror|Exception|fatal)(?::|\[| TS)|[✗✘×]\s/;

const READING_TOOL = /read|view|grep|glob|search|fetch|^(?:ls|list|find)/i;
const READING_COMMAND =
  /^(?:\S{0,40}sh -l?c )?(?:cd \S+ ?(?:&&|;) ?)?(?:cat|sed|nl|head|tail|rg|grep|git (?:diff|show|log|blame|grep))\s/;

type Call = Pick<StoredEntry, "toolName" | "input" | "isError" | "omittedChars">;

/** A tool's result in at most 1,600 characters: whole if it fits, else its ends and the lines that report failure. */
export function compactToolResult(original: string, call?: Call): CompactResult {
  const omitted = call?.omittedChars ?? 0;
  const result = (mode: CompactResult["compaction"]["mode"], text: string) => ({
    text,
    compaction: { mode, originalChars: original.length + omitted, returnedChars: text.length },
  });
  const sought = failuresSought(call);
  const { text, unseen } = safeEnds(original, sought);
  if (unseen === 0 && text.length <= MAX_COMPACT_CHARS) return result("whole", text);

  let [head, tail] = endsOf(text, END_CHARS);
  const [shortHead, shortTail] = endsOf(text, END_CHARS - FAILURES_CHARS / 2);
  const found = sought ? failureLines(text.slice(shortHead.length, text.length - shortTail.length), sought) : [];
  if (found.length > 0) [head, tail] = endsOf(text, Math.floor(END_CHARS - found.join("\n").length / 2));
  const failures = found.filter((line) => !head.includes(line) && !tail.includes(line));

  const total = text.length + unseen + omitted;
  const cut = `${total - head.length - tail.length} of ${total} characters cut`;
  if (failures.length === 0) return result("head-tail", `${head}\n[… ${cut} …]\n${tail}`);
  return result(
    "head-failures-tail",
    `${head}\n[… ${cut}, but for these lines:]\n${failures.join("\n")}\n[…]\n${tail}`,
  );
}

/** A command that succeeded may still report failures, as through a pipe. A file that was read only mentions them. */
function failuresSought(call: Call | undefined): RegExp | null {
  if (!call || call.isError) return FAILURE;
  return READING_TOOL.test(call.toolName ?? "") || READING_COMMAND.test(call.input ?? "") ? null : PLAIN_FAILURE;
}

/** The text to choose from, masked wherever it could be chosen, and how many characters were left out of it. */
function safeEnds(text: string, sought: RegExp | null): { text: string; unseen: number } {
  if (text.length <= 3 * SEARCHED_CHARS) {
    const plain = withoutControls(text);
    // Most long results show only their ends, and masking the rest would be the main cost of indexing for search.
    const needsMask = sought?.test(plain) || mayMaskEnds(plain, END_CHARS);
    return { text: needsMask ? maskCredentials(plain) : plain, unseen: 0 };
  }
  const { head, rest } = safeHead(text, SEARCHED_CHARS / 2);
  // The margin is masked and then dropped, with whatever credential the cut ran through.
  const end = safeText(text.slice(-SEARCHED_CHARS - MARGIN_CHARS));
  const tail = lastChars(end, Math.max(end.length - MARGIN_CHARS, 0));
  const middle = sought ? safeText(plainFailures(text.slice(text.length - rest, -SEARCHED_CHARS)).join("\n")) : "";
  return { text: `${head}\n${middle}\n${tail}`, unseen: Math.max(rest - middle.length - tail.length - 2, 1) };
}

/** Only whole lines, since part of one could hold part of a credential. */
function plainFailures(text: string): string[] {
  const lines: string[] = [];
  const search = new RegExp(PLAIN_FAILURE, "g");
  for (let tries = 0; tries < 50 && search.test(text); tries++) {
    const start = text.lastIndexOf("\n", search.lastIndex - 2) + 1;
    const end = text.indexOf("\n", search.lastIndex - 1);
    if (end < 0) break;
    if (start > 0 && end - start < MARGIN_CHARS) lines.push(text.slice(start, end));
    search.lastIndex = end;
  }
  return lines;
}

/** At most `chars` from each end, in whole lines where that keeps most of them. */
function endsOf(text: string, chars: number): [head: string, tail: string] {
  const head = firstChars(text, chars);
  const tail = lastChars(text.slice(head.length), chars);
  const headBreak = head.lastIndexOf("\n");
  const tailBreak = tail.indexOf("\n");
  return [
    headBreak > chars / 2 ? head.slice(0, headBreak) : head,
    tailBreak >= 0 && tailBreak < chars / 2 ? tail.slice(tailBreak + 1) : tail,
  ];
}

/** As many distinct lines as fit, the plainest failures first, in their own order. */
function failureLines(text: string, sought: RegExp): string[] {
  const distinct = new Set<string>();
  for (const line of text.split("\n")) {
    if (!sought.test(line)) continue;
    const rest = line.replace(NO_FAILURE, (match) => " ".repeat(match.length));
    const at = rest.search(sought);
    if (at < 0) continue;
    const from = at < FAILURE_LINE_CHARS / 2 || line.length <= FAILURE_LINE_CHARS ? 0 : at - 60;
    distinct.add(clip(lastChars(line, line.length - from).trim(), FAILURE_LINE_CHARS));
  }
  const lines = [...distinct];
  const chosen = new Set<string>();
  let room = FAILURES_CHARS;
  for (const line of [...lines.filter((candidate) => PLAIN_FAILURE.test(candidate)), ...lines]) {
    if (chosen.has(line) || line.length >= room) continue;
    chosen.add(line);
    room -= line.length + 1;
  }
  return lines.filter((line) => chosen.has(line));
}
