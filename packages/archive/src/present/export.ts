import { inputAsText } from "@shepherd/agents/shared/reduce/tool-input";
import { pluralize } from "@shepherd/base/quantities";
import { clip, oneLine } from "@shepherd/base/text";
import { topicOf } from "@shepherd/base/topic";
import type { Conversation, Message } from "@shepherd/protocol";
import { codeBlock, inlineCode, literal, quoted } from "./markdown.ts";

const TITLE_CHARS = 80;
const NOTICE_CHARS = 100;
const TOOLS_NAMED = 5;

/** A blank line ends the HTML block, so that the body is read as Markdown again. */
function folded(summary: string, body: string[]): string[] {
  return [`<details>\n<summary>${summary}</summary>`, ...body, "</details>"];
}

function callBlocks({ toolName, input, arguments: args, text, compact }: Message): string[] {
  const name = `**${literal(toolName || "tool")}**${compact?.isError ? " (failed)" : ""}`;
  const whole = inputAsText(args).trim();
  const call = whole ? [name, codeBlock(whole)] : [input ? `${name} ${inlineCode(input)}` : name];
  return text.trim() ? [...call, codeBlock(text)] : call;
}

function noticeBlocks({ text }: Message): string[] {
  const line = oneLine(text);
  const start = literal(clip(line, NOTICE_CHARS));
  return line.length > NOTICE_CHARS ? folded(`<i>${start}</i>`, [codeBlock(text)]) : [`<p><i>${start}</i></p>`];
}

/** Builds one conversation's Markdown: prompts and answers as quotes, and each run of tool calls in one fold. */
export class MarkdownExport {
  readonly #conversation: Conversation;
  readonly #blocks: string[] = [];
  #calls: { name: string; isError: boolean; blocks: string[] }[] = [];
  #speaker: "user" | "agent" | undefined;
  #count = 0;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  /** Returns about how many characters the message takes. */
  add(message: Message): number {
    const { role, text } = message;
    if (role !== "tool_result") this.#foldCalls();
    if (role !== "notice") {
      this.#count++;
      this.#turnTo(role === "user" ? "user" : "agent");
    }
    const blocks =
      role === "tool_result" ? callBlocks(message) : role === "notice" ? noticeBlocks(message) : [quoted(text)];
    if (role !== "tool_result") this.#blocks.push(...blocks);
    else this.#calls.push({ name: message.toolName || "tool", isError: Boolean(message.compact?.isError), blocks });
    return blocks.reduce((chars, block) => chars + block.length, 0);
  }

  finish(): string {
    this.#foldCalls();
    // The folder and the log's path are left out, since they name the user's machine.
    const { agentLabel, model, branch, startedAt } = this.#conversation;
    const heading = clip(oneLine(topicOf(this.#conversation)), TITLE_CHARS);
    const facts = [
      literal(agentLabel),
      model && inlineCode(model),
      branch && `branch ${inlineCode(branch)}`,
      startedAt && `${startedAt.slice(0, 16).replace("T", " ")} UTC`,
      pluralize(this.#count, "message"),
    ];
    return `${[`# ${literal(heading)}`, facts.filter(Boolean).join(" · "), ...this.#blocks].join("\n\n")}\n`;
  }

  #turnTo(speaker: "user" | "agent"): void {
    if (speaker === "user") this.#blocks.push("## User");
    else if (this.#speaker !== speaker) this.#blocks.push(`## ${literal(this.#conversation.agentLabel)}`);
    this.#speaker = speaker;
  }

  #foldCalls(): void {
    const calls = this.#calls;
    if (calls.length === 0) return;
    this.#calls = [];
    const names = [...new Set(calls.map(({ name }) => name))];
    const named = [...names.slice(0, TOOLS_NAMED), ...(names.length > TOOLS_NAMED ? ["…"] : [])];
    const failures = calls.filter(({ isError }) => isError).length;
    const summary = `${pluralize(calls.length, "tool call")}: ${named.join(", ")}${failures ? ` (${failures} failed)` : ""}`;
    const body = calls.flatMap(({ blocks }) => blocks);
    this.#blocks.push(folded(literal(summary), body).join("\n\n"));
  }
}
