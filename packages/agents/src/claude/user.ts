import { textOf } from "../shared/reduce/fields.ts";
import { forgetUncounted, readNotification } from "./background.ts";
import { readLocalCommand, readSlashCommand } from "./commands.ts";
import type { Parent, User, UserBlock } from "./records.ts";
import { readResult, showEarlyResults } from "./results.ts";
import { followPerson, noteContext } from "./rewind.ts";
import type { Claude, LastInput } from "./state.ts";
import { describeNotification } from "./subagents.ts";
import { INTERRUPT } from "./tags.ts";

const COMMAND_TAG = /^<(command-(?:name|message)|local-command-[a-z]+|bash-(?:input|stdout|stderr)|user-memory-input)>/;
/** News from a background task, a teammate, another session or a channel. */
const NEWS_TAG = /^<((?:task|bash|agent)-notification|(?:teammate|cross-session)-message|channel)[ >]/;
const CONTEXT_TAG = /^\s*<(system-reminder|ide_opened_file|ide_selection|[a-z-]{1,30}-hook)>/;
const CAVEAT = /^(?:<local-command-caveat>|Caveat: The messages below)/;
const PASTE_TAG = /<pasted_content id="[^"\n]{0,80}">\n?|\n?<\/pasted_content id="[^"\n]{0,80}">/g;
/** What Claude Code itself says beside the result of a search for tools. */
const TOOL_LOADED = "Tool loaded.";

type Blocks = (UserBlock | null)[];

export function readUser(claude: Claude, record: User, parent: Parent): void {
  if (record.isCompactSummary) return;
  const { content } = record.message;
  const blocks: Blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
  if (blocks.some((block) => block?.type === "tool_result")) readResults(claude, record, blocks, parent);
  else readWords(claude, record, textOf(blocks.map(withoutContext)), parent);
}

function readResults(claude: Claude, record: User, blocks: Blocks, parent: Parent): void {
  let interrupted = false;
  for (const block of blocks) {
    if (block?.type === "tool_result" && readResult(claude, block, record.toolUseResult, parent)) interrupted = true;
  }
  // The person can add words when approving or refusing a call.
  const words = textOf(blocks.filter((block) => block?.text).map(withoutContext)).trim();
  if (interrupted || INTERRUPT.test(words)) {
    if (claude.state.turn.open) interrupt(claude);
  } else if (words !== "" && words !== TOOL_LOADED && !record.isMeta) {
    readInput(claude, words, record.origin?.kind);
  }
}

function readWords(claude: Claude, record: User, words: string, parent: Parent): void {
  const { own } = claude;
  const origin = record.origin?.kind;
  // Newer releases vouch for what was typed, and that may start with any tag.
  const isTyped = origin === "human" && Boolean(record.promptSource);
  if (!isTyped && words.startsWith("Stop hook feedback")) {
    // A Stop hook that objects sends the model back to work.
    claude.resume();
    own.lastInput = "objection";
  } else if (record.isMeta || words === "") {
    noteContext(claude, parent);
    if (CAVEAT.test(words)) own.lastInput = "caveat";
    claude.notePendingInput();
  } else if (!record.promptSource && INTERRUPT.test(words)) {
    interrupt(claude);
  } else {
    if (isTyped || !isNews(words, origin)) followPerson(claude, parent);
    if (isTyped) readPrompt(claude, words);
    else readInput(claude, words, origin);
  }
}

/** Text in the person's place: a prompt, a command, or news from elsewhere. */
export function readInput(claude: Claude, text: string, origin: string | null | undefined): void {
  const tag = closedTag(COMMAND_TAG, text);
  if (isNews(text, origin)) {
    beginInput(claude);
    claude.begin();
    claude.notice(describeNews(text));
    readNotification(claude, text);
  } else if (tag?.startsWith("command-")) {
    readSlashCommand(claude, text, beginInput(claude));
  } else if (tag) {
    if (tag === "bash-input") beginInput(claude);
    readLocalCommand(claude, text);
  } else {
    readPrompt(claude, text);
  }
}

function readPrompt(claude: Claude, text: string): void {
  beginInput(claude);
  forgetUncounted(claude);
  claude.prompt(text.includes("<pasted_content") ? text.replace(PASTE_TAG, "").trim() : text);
}

/** Closes what the input before left open, and returns what that input was. */
function beginInput(claude: Claude): LastInput {
  const { lastInput } = claude.own;
  claude.own.lastInput = null;
  claude.own.command = null;
  showEarlyResults(claude);
  return lastInput;
}

function interrupt(claude: Claude): void {
  showEarlyResults(claude);
  claude.interrupt();
}

function isNews(text: string, origin: string | null | undefined): boolean {
  return (Boolean(origin) && origin !== "human") || closedTag(NEWS_TAG, text) !== undefined;
}

/** A task's summary, or a message as `sender: words`. */
function describeNews(text: string): string {
  if (/^<\w+-notification>/.test(text)) return describeNotification(text);
  return text
    .replace(/<(?:teammate|cross-session)-message \w+="([^"\n]{0,200})"[^\n>]{0,500}>\n?/g, "$1: ")
    .replace(/\n?<\/(?:teammate|cross-session)-message>/g, "");
}

/** A prompt may start with any tag, even one of Claude Code's own; only its own text is closed too. */
function closedTag(opening: RegExp, text: string): string | undefined {
  const tag = opening.exec(text)?.[1];
  return tag && text.includes(`</${tag}>`) ? tag : undefined;
}

/** Reminders, hooks and editors put their context ahead of the person's words, in a block of its own or in the same one. */
function withoutContext(block: UserBlock | null): UserBlock | null {
  if (!block?.text) return block;
  let { text } = block;
  for (let tag = closedTag(CONTEXT_TAG, text); tag; tag = closedTag(CONTEXT_TAG, text)) {
    text = text.slice(text.indexOf(`</${tag}>`) + tag.length + 3).trimStart();
  }
  return { ...block, text };
}
