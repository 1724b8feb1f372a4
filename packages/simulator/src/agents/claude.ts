import { join } from "node:path";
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

const USAGE = {
  input_tokens: REPLY_TOKENS.input,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: REPLY_TOKENS.cached,
  output_tokens: REPLY_TOKENS.output,
  server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
  service_tier: "standard",
};
const NO_USAGE = { ...USAGE, input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 0 };

export class ClaudeWriter implements SessionWriter {
  readonly sessionId: string;
  readonly path: string;
  readonly argv: string[];
  readonly toolNames = { shell: "Bash", question: "AskUserQuestion" };
  readonly keepsPartialText = true;
  readonly #context: WriterContext;
  readonly #file: JsonlFile;
  #leaf: string | null = null;
  /** Shared by the blocks of the reply in progress. */
  #replyId: string | undefined;

  constructor(context: WriterContext) {
    this.#context = context;
    this.sessionId = context.random.uuid();
    this.path = join(
      context.home,
      ".claude",
      "projects",
      context.cwd.replace(/[^A-Za-z0-9]/g, "-"),
      `${this.sessionId}.jsonl`,
    );
    this.argv = ["claude", "--session-id", this.sessionId];
    this.#file = new JsonlFile(this.path);
  }

  prompt(text: string): void {
    this.#user(text, { permissionMode: "default", origin: { kind: "human" }, promptSource: "typed" });
    const message = { role: "user", content: [{ type: "text", text }] };
    this.#note({ type: "api-request-blob", hash: this.#context.random.hex(64), message });
  }

  steer(text: string): void {
    this.#note({ type: "queue-operation", operation: "enqueue", timestamp: isoNow(this.#context), content: text });
    const attachment = { type: "queued_command", prompt: text, commandMode: "prompt", origin: { kind: "human" } };
    this.#link({ type: "attachment", attachment });
  }

  think(thinking: string, next: "answer" | "tool"): void {
    this.#block({ type: "thinking", thinking, signature: "scripted" }, next === "answer" ? "end_turn" : "tool_use");
  }

  call(call: Call, commentary: string): void {
    if (commentary) this.#block({ type: "text", text: commentary }, "tool_use");
    this.#block(
      { type: "tool_use", id: `toolu_${call.id}`, name: callName(this, call), input: callInput(call) },
      "tool_use",
    );
  }

  result(call: Call, output: string, exitCode: number): void {
    const failed = exitCode !== 0;
    const content = failed ? `Exit code ${exitCode}\n${output}` : output;
    const toolUseResult = failed
      ? `Error: ${content}`
      : { stdout: output, stderr: "", interrupted: false, isImage: false };
    this.#user([{ tool_use_id: `toolu_${call.id}`, type: "tool_result", content, is_error: failed }], {
      toolUseResult,
    });
  }

  answer(text: string): void {
    this.#block({ type: "text", text }, "end_turn");
    this.#endTurn();
  }

  error(message: string, retried: boolean): void {
    if (retried) return;
    this.#link({
      type: "assistant",
      message: {
        id: this.#context.random.uuid(),
        type: "message",
        role: "assistant",
        model: "<synthetic>",
        content: [{ type: "text", text: `API Error: 400 ${message}` }],
        stop_reason: "stop_sequence",
        usage: NO_USAGE,
      },
      error: "unknown",
      isApiErrorMessage: true,
      apiErrorStatus: 400,
    });
    this.#endTurn();
  }

  interrupt(partial: string, openCall: Call | undefined): void {
    if (openCall) {
      const result = {
        type: "tool_result",
        content: "The tool use was rejected.",
        is_error: true,
        tool_use_id: `toolu_${openCall.id}`,
      };
      this.#user([result], { toolUseResult: "User rejected tool use", toolDenialKind: "user-rejected" });
    } else if (partial) {
      this.#block({ type: "text", text: partial }, null, { isAbortedMidStream: true });
    }
    const text = `[Request interrupted by user${openCall ? " for tool use" : ""}]`;
    this.#user([{ type: "text", text }], { rowSource: "harness" });
  }

  title(aiTitle: string): void {
    this.#note({ type: "ai-title", aiTitle });
  }

  fork(): ClaudeWriter {
    const copy = new ClaudeWriter(this.#context);
    copy.#file.appendText(this.#file.read().replaceAll(this.sessionId, copy.sessionId));
    copy.#leaf = this.#leaf;
    return copy;
  }

  batch(write: () => void): void {
    this.#file.batch(write);
  }

  #endTurn(): void {
    this.#link({ type: "system", subtype: "turn_duration", durationMs: 1200, isMeta: false });
  }

  #user(content: string | object[], fields: object): void {
    this.#replyId = undefined;
    this.#link({ type: "user", message: { role: "user", content }, ...fields });
  }

  #block(block: object, stopReason: string | null, fields: object = {}): void {
    this.#replyId ??= this.#context.random.hex(24);
    const message = {
      id: `msg_${this.#replyId}`,
      type: "message",
      role: "assistant",
      model: "claude-opus-5-6",
      content: [block],
      stop_reason: stopReason,
      stop_sequence: null,
      usage: USAGE,
    };
    this.#link({ message, requestId: `req_${this.#replyId}`, type: "assistant", ...fields });
  }

  #link(record: object): void {
    const uuid = this.#context.random.uuid();
    this.#file.append({
      parentUuid: this.#leaf,
      isSidechain: false,
      ...record,
      uuid,
      timestamp: isoNow(this.#context),
      userType: "external",
      entrypoint: "cli",
      cwd: this.#context.cwd,
      sessionId: this.sessionId,
      version: "2.1.358",
      gitBranch: "main",
    });
    this.#leaf = uuid;
  }

  #note(record: object): void {
    this.#file.append({ ...record, sessionId: this.sessionId });
  }
}
