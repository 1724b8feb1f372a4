import { textOf } from "../reduce/fields.ts";
import { forgetUncounted, readNotification, readTaskResult } from "./background.ts";
import type { User } from "./records.ts";
import type { Claude } from "./state.ts";

const INTERRUPT = /^\[Request interrupted by user(?: for tool use)?\]/;
const HARNESS_TAG =
  /^<(command-(?:name|message)|local-command-[a-z]+|bash-(?:input|stdout|stderr)|(?:task|bash|agent)-notification|user-memory-input)>/;
const INJECTED_BLOCK = /^\s*<(?:system-reminder|ide_opened_file|ide_selection)>/;
const PASTE_TAG = /<pasted_content id="[^"\n]{0,80}">\n?|\n?<\/pasted_content id="[^"\n]{0,80}">/g;

export function readUser(claude: Claude, record: User): void {
  const { content } = record.message;
  if (typeof content !== "string" && content.some((block) => block?.type === "tool_result")) {
    readResults(claude, content, record.toolUseResult);
    return;
  }
  if (record.isCompactSummary) return;
  const text = typeof content === "string" ? content : textOf(withoutInjected(content));
  if (record.isMeta) {
    // A Stop hook that objects sends the model back to work.
    if (text.startsWith("Stop hook feedback")) claude.resume();
    else claude.cue();
  } else if (!record.promptSource && INTERRUPT.test(text)) {
    claude.interrupt();
  } else if (text !== "") {
    readInput(claude, text, record.origin?.kind);
  }
}

/** Text in the person's place: a prompt, a command, or news from a background task. */
export function readInput(claude: Claude, text: string, origin: string | null | undefined): void {
  claude.own.round = null;
  const tag = harnessTagOf(text);
  if (tag?.endsWith("-notification") || (origin && origin !== "human")) {
    claude.begin();
    claude.notice(inside(text, "summary") ?? text);
    readNotification(claude, text);
  } else if (tag) {
    readCommand(claude, text);
    // Only a command that expands to a prompt has an origin.
    if (origin && tag === "command-message") claude.begin();
  } else {
    forgetUncounted(claude);
    claude.prompt(text.includes("<pasted_content") ? text.replace(PASTE_TAG, "").trim() : text);
  }
}

/** A slash or `!` command, or its output. */
export function readCommand(claude: Claude, text: string): void {
  const name = inside(text, "command-name");
  const shell = inside(text, "bash-input");
  const outputs = ["local-command-stdout", "local-command-stderr", "bash-stdout", "bash-stderr", "user-memory-input"];
  let shown: string;
  if (text.startsWith("<command-") && name) shown = `${name} ${inside(text, "command-args") ?? ""}`;
  else if (text.startsWith("<bash-input>")) shown = `! ${shell}`;
  else shown = outputs.flatMap((tag) => inside(text, tag) || []).join("\n");
  if (shown.trim() !== "") claude.notice(shown.trim());
  claude.cue();
}

type Blocks = Exclude<User["message"]["content"], string>;

function readResults(claude: Claude, blocks: Blocks, details: unknown): void {
  let interrupted = false;
  for (const block of blocks) {
    if (block?.type === "tool_result") {
      const text = withoutReminders(textOf(block.content ?? ""));
      const isError = block.is_error ?? false;
      const call = claude.state.turn.calls.find(({ id }) => id === block.tool_use_id);
      readTaskResult(claude, details, call?.input ?? "");
      claude.result(block.tool_use_id ?? "", isError ? (inside(text, "tool_use_error") ?? text) : text, isError);
      interrupted ||= isError && INTERRUPT.test(text.slice(text.lastIndexOf("\n") + 1));
      interrupted ||= isError && INTERRUPT.test(text);
    } else {
      interrupted ||= INTERRUPT.test(block?.text ?? "");
    }
  }
  if (interrupted && claude.state.turn.open) claude.interrupt();
}

/** A prompt may start with any tag, even one of these; the harness's own text is closed too. */
function harnessTagOf(text: string): string | undefined {
  const tag = HARNESS_TAG.exec(text)?.[1];
  return tag && text.includes(`</${tag}>`) ? tag : undefined;
}

function withoutInjected(blocks: Blocks): Blocks {
  return blocks.filter(
    (block) => !(block?.text && INJECTED_BLOCK.test(block.text) && block.text.trimEnd().endsWith(">")),
  );
}

/** Drops the reminders that follow a result. Each opens a line, which the same tag in a numbered file does not. */
function withoutReminders(result: string): string {
  let text = result;
  while (text.trimEnd().endsWith("</system-reminder>")) {
    const start = text.lastIndexOf("\n<system-reminder>");
    if (start < 0) return text.startsWith("<system-reminder>") ? (inside(text, "system-reminder") ?? text) : text;
    text = text.slice(0, start).trimEnd();
  }
  return text;
}

function inside(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = start < 0 ? -1 : text.lastIndexOf(`</${tag}>`);
  return end > start ? text.slice(start + tag.length + 2, end) : undefined;
}
