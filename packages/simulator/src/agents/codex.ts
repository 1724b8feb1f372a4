import { statSync } from "node:fs";
import { join } from "node:path";
import { JsonlFile } from "./jsonl-file.ts";
import {
  type Call,
  callName,
  isoNow,
  questionInput,
  REPLY_TOKENS,
  type SessionWriter,
  type WriterContext,
} from "./writer.ts";

const CONTEXT_WINDOW = 258_400;

const usage = (replies: number) => ({
  input_tokens: replies * (REPLY_TOKENS.input + REPLY_TOKENS.cached),
  cached_input_tokens: replies * REPLY_TOKENS.cached,
  output_tokens: replies * REPLY_TOKENS.output,
  reasoning_output_tokens: 0,
  total_tokens: replies * (REPLY_TOKENS.input + REPLY_TOKENS.cached + REPLY_TOKENS.output),
});

export class CodexWriter implements SessionWriter {
  readonly sessionId: string;
  readonly path: string;
  readonly argv: string[];
  readonly toolNames = { shell: "exec_command", question: "request_user_input" };
  readonly keepsPartialText = false;
  readonly #context: WriterContext;
  readonly #file: JsonlFile;
  readonly #startedAt: string;
  #ordinal = 0;
  #replies = 0;
  #turnId = "";

  constructor(context: WriterContext) {
    this.#context = context;
    const started = context.now();
    this.#startedAt = new Date(started).toISOString();
    this.sessionId = context.random.uuidAt(started);
    const name = `rollout-${this.#startedAt.slice(0, 19).replaceAll(":", "-")}-${this.sessionId}.jsonl`;
    this.path = join(context.home, ".codex", "sessions", ...this.#startedAt.slice(0, 10).split("-"), name);
    this.argv = ["codex", "resume", this.sessionId];
    this.#file = new JsonlFile(this.path);
  }

  prompt(text: string): void {
    const { cwd, random, now } = this.#context;
    const first = this.#ordinal === 0;
    if (first) this.#header({});
    this.#turnId = random.uuidAt(now());
    this.#event({ type: "task_started", turn_id: this.#turnId, model_context_window: CONTEXT_WINDOW });
    if (first) this.#input(`<environment_context>\n  <cwd>${cwd}</cwd>\n  <shell>bash</shell>\n</environment_context>`);
    this.#write("turn_context", { turn_id: this.#turnId, cwd, approval_policy: "on-request", model: "gpt-5.5" });
    this.steer(text);
  }

  steer(text: string): void {
    this.#input(text);
    this.#item({
      type: "UserMessage",
      id: this.#context.random.uuid(),
      content: [{ type: "text", text, text_elements: [] }],
    });
  }

  think(text: string): void {
    const id = `rs_${this.#context.random.hex(24)}`;
    this.#item({ type: "Reasoning", id, summary_text: [text], raw_content: [] });
    this.#write("response_item", { type: "reasoning", id, summary: [{ type: "summary_text", text }], content: null });
  }

  call(call: Call, commentary: string): void {
    const { id, type, text, tool } = call;
    if (commentary) this.#say(commentary, "commentary");
    const input = JSON.stringify(tool?.input ?? (type === "shell" ? { cmd: text } : questionInput(text)));
    const name = callName(this, call);
    this.#write("response_item", {
      type: "function_call",
      id: `fc_${id}`,
      name,
      arguments: input,
      call_id: `call_${id}`,
    });
  }

  result(call: Call, output: string, exitCode: number): void {
    if (call.type === "shell") {
      this.#item({
        type: "CommandExecution",
        id: `call_${call.id}`,
        command: ["/bin/bash", "-lc", call.text],
        cwd: `file://${this.#context.cwd}`,
        source: "unified_exec_startup",
        status: exitCode === 0 ? "completed" : "failed",
        aggregated_output: output,
        exit_code: exitCode,
      });
      const header = `Chunk ID: ${call.id.slice(0, 6)}\nWall time: 0.1000 seconds\nProcess exited with code ${exitCode}`;
      this.#output(call, `${header}\nOriginal token count: ${output.length >> 2}\nOutput:\n${output}`);
    } else {
      this.#output(call, output);
    }
    this.#countTokens();
  }

  answer(text: string): void {
    this.#say(text, "final_answer");
    this.#countTokens();
    this.#event({ type: "task_complete", turn_id: this.#turnId, last_agent_message: text });
  }

  error(message: string, retried: boolean): void {
    if (retried) return;
    const error = { message, codex_error_info: "other" };
    this.#event({ type: "task_complete", turn_id: this.#turnId, last_agent_message: null, error });
  }

  interrupt(_partial: string, openCall: Call | undefined): void {
    if (openCall) this.#output(openCall, "aborted by user after 1.6s");
    this.#event({ type: "turn_aborted", turn_id: this.#turnId, reason: "interrupted" });
  }

  title(text: string): void {
    const index = new JsonlFile(join(this.#context.home, ".codex", "session_index.jsonl"));
    index.append({ id: this.sessionId, thread_name: text, updated_at: isoNow(this.#context) });
  }

  fork(): CodexWriter {
    const copy = new CodexWriter(this.#context);
    if (this.#ordinal === 0) return copy;
    copy.#ordinal = this.#ordinal;
    copy.#replies = this.#replies;
    copy.#header({
      forked_from_id: this.sessionId,
      history_base: {
        thread_id: this.sessionId,
        end_ordinal_exclusive: this.#ordinal,
        end_byte_offset: statSync(this.path).size,
      },
    });
    return copy;
  }

  batch(write: () => void): void {
    this.#file.batch(write);
  }

  #header(fields: object): void {
    this.#write("session_meta", {
      session_id: this.sessionId,
      id: this.sessionId,
      timestamp: this.#startedAt,
      cwd: this.#context.cwd,
      originator: "codex-tui",
      cli_version: "0.177.4",
      source: "cli",
      thread_source: "user",
      model_provider: "openai",
      // A real first line is this long, which matters to whatever reads only headers.
      base_instructions: { text: "Scripted instructions. ".repeat(800) },
      history_mode: "paginated",
      ...fields,
    });
  }

  #input(text: string): void {
    this.#write("response_item", { type: "message", role: "user", content: [{ type: "input_text", text }] });
  }

  #say(text: string, phase: string): void {
    const id = `msg_${this.#context.random.hex(24)}`;
    this.#item({ type: "AgentMessage", id, content: [{ type: "Text", text }], phase });
    this.#write("response_item", {
      type: "message",
      id,
      role: "assistant",
      content: [{ type: "output_text", text }],
      phase,
    });
  }

  #output({ id }: Call, output: string): void {
    this.#write("response_item", { type: "function_call_output", call_id: `call_${id}`, output });
  }

  #countTokens(): void {
    const info = {
      total_token_usage: usage(++this.#replies),
      last_token_usage: usage(1),
      model_context_window: CONTEXT_WINDOW,
    };
    this.#event({ type: "token_count", info });
  }

  #item(item: object): void {
    this.#event({ type: "item_completed", thread_id: this.sessionId, turn_id: this.#turnId, item });
  }

  #event(payload: object): void {
    this.#write("event_msg", payload);
  }

  #write(type: string, payload: object): void {
    this.#file.append({ timestamp: isoNow(this.#context), ordinal: this.#ordinal++, type, payload });
  }
}
