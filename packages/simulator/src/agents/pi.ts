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

const usage = (replies: number) => ({
  input: replies * REPLY_TOKENS.input,
  output: replies * REPLY_TOKENS.output,
  cacheRead: replies * REPLY_TOKENS.cached,
  cacheWrite: 0,
  totalTokens: replies * (REPLY_TOKENS.input + REPLY_TOKENS.output + REPLY_TOKENS.cached),
  cost: {
    input: replies * 0.0004,
    output: replies * 0.0006,
    cacheRead: replies * 0.003,
    cacheWrite: 0,
    total: replies * 0.004,
  },
});
const textBlocks = (text: string) => (text ? [{ type: "text", text }] : []);

export class PiWriter implements SessionWriter {
  readonly sessionId: string;
  readonly path: string;
  /** Pi sets its process title, which erases its arguments. */
  readonly argv = ["pi"];
  readonly toolNames = { shell: "bash", question: "question" };
  readonly keepsPartialText = false;
  readonly #context: WriterContext;
  readonly #file: JsonlFile;
  readonly #header: object;
  #leaf: string | null = null;
  #entryNumber: number;
  #thinking: object[] = [];

  constructor(context: WriterContext) {
    this.#context = context;
    const { home, cwd, random } = context;
    const timestamp = isoNow(context);
    this.sessionId = random.uuidAt(Date.parse(timestamp));
    const folder = `--${cwd.slice(1).replace(/[/\\:]/g, "-")}--`;
    this.path = join(
      home,
      ".pi",
      "agent",
      "sessions",
      folder,
      `${timestamp.replace(/[:.]/g, "-")}_${this.sessionId}.jsonl`,
    );
    this.#file = new JsonlFile(this.path);
    this.#header = { type: "session", version: 3, id: this.sessionId, timestamp, cwd };
    this.#entryNumber = random.between(0, 2 ** 31);
  }

  prompt(text: string): void {
    this.#message({ role: "user", content: textBlocks(text) });
  }

  steer(text: string): void {
    this.prompt(text);
  }

  think(thinking: string): void {
    this.#thinking.push({ type: "thinking", thinking, thinkingSignature: "scripted" });
  }

  call(call: Call, commentary: string): void {
    const { id, type, text, tool } = call;
    const input = tool?.input ?? (type === "shell" ? { command: text } : questionInput(text));
    const toolCall = { type: "toolCall", id: `toolu_${id}`, name: callName(this, call), arguments: input };
    this.#reply([...textBlocks(commentary), toolCall], "toolUse");
  }

  result(call: Call, output: string, exitCode: number): void {
    this.#toolResult(
      call,
      exitCode === 0 ? output : `${output}\n\nCommand exited with code ${exitCode}`,
      exitCode !== 0,
    );
  }

  answer(text: string): void {
    this.#reply(textBlocks(text), "stop");
  }

  error(message: string, retried: boolean): void {
    this.#reply([], "error", { usage: usage(0), errorMessage: `${retried ? 529 : 400} ${message}` });
    if (retried) this.#entry({ type: "context_edit", targetId: this.#leaf, replacement: null });
  }

  interrupt(partial: string, openCall: Call | undefined): void {
    if (openCall) this.#toolResult(openCall, "Command aborted", true);
    this.#reply(textBlocks(partial), "aborted", { errorMessage: "This operation was aborted" });
  }

  title(name: string): void {
    this.#entry({ type: "session_info", name });
  }

  fork(): PiWriter {
    const copy = new PiWriter(this.#context);
    if (this.#leaf === null) return copy;
    copy.#file.append({ ...copy.#header, parentSession: this.path });
    copy.#file.appendText(this.#file.readAfterHeader());
    copy.#leaf = this.#leaf;
    copy.#entryNumber = this.#entryNumber;
    return copy;
  }

  batch(write: () => void): void {
    this.#file.batch(write);
  }

  #toolResult(call: Call, text: string, isError: boolean): void {
    const content = textBlocks(text || "(no output)");
    this.#message({
      role: "toolResult",
      toolCallId: `toolu_${call.id}`,
      toolName: callName(this, call),
      content,
      isError,
    });
  }

  #reply(blocks: object[], stopReason: string, fields: object = {}): void {
    const model = { api: "anthropic-messages", provider: "anthropic", model: "claude-sonnet-5" };
    this.#message({
      role: "assistant",
      content: [...this.#thinking, ...blocks],
      ...model,
      usage: usage(1),
      stopReason,
      ...fields,
    });
    this.#thinking = [];
  }

  #message(message: object): void {
    this.#entry({ type: "message", message: { ...message, timestamp: this.#context.now() } });
  }

  #entry({ type, ...fields }: { type: string } & Record<string, unknown>): void {
    if (this.#leaf === null) this.#file.append(this.#header);
    // Eight random digits would collide in a large log. An odd multiplier scatters a counter without repeats.
    const id = (Math.imul(this.#entryNumber++, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0");
    this.#file.append({ type, id, parentId: this.#leaf, timestamp: isoNow(this.#context), ...fields });
    this.#leaf = id;
  }
}
