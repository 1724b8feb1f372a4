import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { mergeJsonFile, writeText } from "../files.ts";
import { JsonlFile } from "./jsonl-file.ts";
import {
  type Call,
  callInput,
  callName,
  isoNow,
  REPLY_TOKENS,
  type SessionWriter,
  type WriterContext,
} from "./writer.ts";

const INPUT_TOKENS = REPLY_TOKENS.input + REPLY_TOKENS.cached;
const TOKENS = {
  ...REPLY_TOKENS,
  input: INPUT_TOKENS,
  thoughts: 0,
  tool: 0,
  total: INPUT_TOKENS + REPLY_TOKENS.output,
};

/** The folder of a project: its base name, numbered when another project has taken that. */
function claimProject({ home, cwd }: WriterContext): string {
  const name =
    basename(cwd)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/^-|-$/g, "") || "project";
  for (let count = 0; ; count++) {
    const slug = count === 0 ? name : `${name}-${count}`;
    const folder = join(home, ".gemini", "tmp", slug);
    const marker = join(folder, ".project_root");
    if (!existsSync(marker)) {
      writeText(marker, cwd);
      mergeJsonFile(join(home, ".gemini", "projects.json"), { projects: { [cwd]: slug } });
    }
    if (readFileSync(marker, "utf8") === cwd) return folder;
  }
}

export class GeminiWriter implements SessionWriter {
  readonly sessionId: string;
  readonly path: string;
  readonly argv: string[];
  readonly toolNames = { shell: "run_shell_command", question: "ask_user" };
  readonly keepsPartialText = false;
  readonly #context: WriterContext;
  readonly #file: JsonlFile;
  #thoughts: object[] = [];
  /** The latest reply, which is written again each time its tool call changes. */
  #reply: object = {};
  #unansweredPrompt: string | undefined;

  constructor(context: WriterContext) {
    this.#context = context;
    this.sessionId = context.random.uuid();
    const startTime = isoNow(context);
    const name = `session-${startTime.slice(0, 16).replace(":", "-")}-${this.sessionId.slice(0, 8)}.jsonl`;
    this.path = join(claimProject(context), "chats", name);
    this.argv = ["gemini", "--session-id", this.sessionId];
    this.#file = new JsonlFile(this.path);
    const projectHash = createHash("sha256").update(context.cwd).digest("hex");
    this.#file.append({ sessionId: this.sessionId, projectHash, startTime, lastUpdated: startTime, kind: "main" });
    const text = `<session_context>\n- **Workspace Directories:**\n  - ${context.cwd}\n</session_context>`;
    this.#message("user", [{ text }], { id: "d04923d38bb0f6017037e74183378ef4" });
  }

  prompt(text: string): void {
    this.#unansweredPrompt = this.#message("user", [{ text }]).id;
  }

  steer(text: string): void {
    this.#message("user", [{ text }]);
  }

  think(description: string): void {
    this.#thoughts.push({ subject: "Planning", description, timestamp: isoNow(this.#context) });
  }

  call(call: Call, commentary: string): void {
    this.answer(commentary);
    this.#restate(call, { status: "scheduled" });
  }

  result(call: Call, output: string, exitCode: number): void {
    const exit = exitCode === 0 ? "" : `Exit Code: ${exitCode}\n`;
    const shellText = `<untrusted_context>\nOutput: ${output || "(empty)"}\n${exit}Process Group PGID: 37\n</untrusted_context>`;
    this.#finish(call, "success", { output: call.type === "shell" ? shellText : output }, output);
  }

  answer(text: string): void {
    this.#reply = this.#message("gemini", text, { thoughts: this.#thoughts, tokens: TOKENS, model: "gemini-2.5-pro" });
    this.#thoughts = [];
    this.#unansweredPrompt = undefined;
  }

  error(message: string, retried: boolean): void {
    if (retried) return;
    this.#withdrawPrompt();
    this.#message(
      "error",
      `[API Error: ${JSON.stringify({ error: { code: 400, message, status: "INVALID_ARGUMENT" } })}]`,
    );
    this.#message("info", "This request failed. Press F12 for diagnostics.");
  }

  interrupt(_partial: string, openCall: Call | undefined): void {
    this.#message("info", "Request cancelled.");
    if (openCall)
      this.#finish(openCall, "cancelled", { error: "[Operation Cancelled] Reason: Operation cancelled by user" }, "");
    this.#withdrawPrompt();
  }

  title(summary: string): void {
    this.#file.append({ $set: { summary } });
  }

  /** Gemini has no fork; this is a new session that opens with a copy of the old one. */
  fork(): GeminiWriter {
    const copy = new GeminiWriter(this.#context);
    copy.#file.appendText(this.#file.readAfterHeader());
    return copy;
  }

  batch(write: () => void): void {
    this.#file.batch(write);
  }

  /** The log follows the model's history, from which a prompt that got no reply is removed. */
  #withdrawPrompt(): void {
    this.#thoughts = [];
    if (!this.#unansweredPrompt) return;
    this.#file.append({ $patch: { removeIds: [this.#unansweredPrompt] } });
    this.#file.append({ $set: { lastUpdated: isoNow(this.#context) } });
    this.#unansweredPrompt = undefined;
  }

  #finish(call: Call, status: string, response: object, resultDisplay: string): void {
    const result = [{ functionResponse: { id: call.id, name: callName(this, call), response } }];
    this.#restate(call, { status, result, resultDisplay });
    this.#message("user", result);
  }

  #restate(call: Call, state: object): void {
    const toolCall = {
      id: call.id,
      name: callName(this, call),
      args: callInput(call),
      timestamp: isoNow(this.#context),
    };
    this.#file.append({ ...this.#reply, toolCalls: [{ ...toolCall, ...state }] });
  }

  #message(type: string, content: string | object[], fields: object = {}): { id: string } {
    const record = { id: this.#context.random.uuid(), timestamp: isoNow(this.#context), type, content, ...fields };
    this.#file.append(record);
    this.#file.append({ $set: { lastUpdated: record.timestamp } });
    return record;
  }
}
