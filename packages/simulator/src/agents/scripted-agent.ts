import { randomInt } from "node:crypto";
import { resolve } from "node:path";
import type { Kind } from "../kinds.ts";
import { Random } from "../random.ts";
import { ClaudeWriter } from "./claude.ts";
import { CodexWriter } from "./codex.ts";
import { GeminiWriter } from "./gemini.ts";
import { OpencodeWriter } from "./opencode.ts";
import { Opencode2Writer } from "./opencode-2.ts";
import { PiWriter } from "./pi.ts";
import { type Step, WORK_TOOLS } from "./work-tools.ts";
import { type Call, callName, type SessionWriter, type Tool, type WriterContext } from "./writer.ts";

const WRITERS = {
  claude: ClaudeWriter,
  codex: CodexWriter,
  gemini: GeminiWriter,
  opencode: OpencodeWriter,
  "opencode-2": Opencode2Writer,
  pi: PiWriter,
} satisfies Record<Kind | "opencode-2", new (context: WriterContext) => SessionWriter>;

/** An agent's kind, or a version of one that logs in a format of its own. */
export type Format = keyof typeof WRITERS;
export const FORMATS = Object.keys(WRITERS) as Format[];
export const kindOf = (format: Format): Kind => (format === "opencode-2" ? "opencode" : format);

export interface ScriptedAgentOptions {
  kind: Format;
  home: string;
  cwd: string;
  /** The seed determines every id in the log. Agents that share a home need different seeds. */
  seed?: number;
  /** The clock of the log's timestamps, in epoch milliseconds. */
  now?: () => number;
}

/** A message that Shepherd must read from the log. Its text must equal `text`, or for a tool result contain it. */
export type Written =
  | { role: "user" | "assistant"; text: string }
  | { role: "tool_result"; text: string; toolName: string; isError: boolean };

export type Activity = "working" | "blocked" | "resting";

export interface ReportedSession {
  source: string;
  agent: Kind;
  kind: "id" | "path";
  value: string;
}

/** Writes an agent's session log, step by step, as the real program would. Each step is on disk when it returns. */
export class ScriptedAgent {
  readonly kind: Kind;
  readonly cwd: string;
  /** The current session's conversation, without notices. */
  written: Written[] = [];
  readonly #format: Format;
  readonly #context: WriterContext;
  #writer: SessionWriter;
  #openCall: Call | undefined;

  constructor({ kind, home, cwd, seed = randomInt(2 ** 32), now = Date.now }: ScriptedAgentOptions) {
    this.kind = kindOf(kind);
    this.#format = kind;
    this.cwd = cwd;
    this.#context = { home, cwd, now, random: new Random(seed) };
    this.#writer = new WRITERS[kind](this.#context);
  }

  get sessionId(): string {
    return this.#writer.sessionId;
  }

  /** For OpenCode, the database that all its sessions share. */
  get logPath(): string {
    return this.#writer.path;
  }

  get argv(): string[] {
    return this.#writer.argv;
  }

  /** What Herdr's integration would report. Gemini has none. */
  get agentSession(): ReportedSession | undefined {
    if (this.kind === "gemini") return undefined;
    const reporter = { source: `herdr:${this.kind}`, agent: this.kind };
    return this.kind === "pi"
      ? { ...reporter, kind: "path", value: this.logPath }
      : { ...reporter, kind: "id", value: this.sessionId };
  }

  prompt(text: string): this {
    this.written.push({ role: "user", text });
    return this.#step("working", () => this.#writer.prompt(text));
  }

  /** A message typed in the middle of a turn. */
  steer(text: string): this {
    this.written.push({ role: "user", text });
    return this.batch(() => this.#writer.steer(text));
  }

  /** `next` matters to Claude, which marks the thinking before an answer as the turn's end. */
  think(text: string, next: "answer" | "tool" = "answer"): this {
    return this.batch(() => this.#writer.think(text, next));
  }

  /** Opens a shell call, which looks the same running or awaiting approval. `say` is text that precedes it. */
  toolCall(command: string, { say = "" } = {}): this {
    return this.#open({ id: this.#callId(), type: "shell", text: command }, say);
  }

  /** Opens a question to the person. `toolResult` answers it. */
  ask(question: string): this {
    return this.#open({ id: this.#callId(), type: "question", text: question }, "");
  }

  /** Opens a call of any other tool. `toolResult` answers it. */
  use(tool: Tool): this {
    return this.#open({ id: this.#callId(), type: "other", text: tool.name, tool }, "");
  }

  /** Replaces text in a file with the agent's own edit tool. No file is written. */
  edit(path: string, oldText: string, newText: string): this {
    const use = WORK_TOOLS[this.#format]?.edit({ path: resolve(this.cwd, path), oldText, newText });
    if (!use) throw new Error(`The scripted ${this.#format} cannot edit`);
    return this.use(use).toolResult(use.output);
  }

  /** Sets the to-do list, of which `done` steps are completed and the next is in progress. */
  plan(texts: string[], done: number): this {
    const statusOf = (index: number): Step["status"] =>
      index < done ? "completed" : index === done ? "in_progress" : "pending";
    const use = WORK_TOOLS[this.#format]?.plan?.(texts.map((text, index) => ({ text, status: statusOf(index) })));
    if (!use) throw new Error(`The scripted ${this.#format} has no to-do list`);
    return this.use(use).toolResult(use.output);
  }

  toolResult(output: string, { exitCode = 0 } = {}): this {
    const call = this.#closeCall(output, exitCode !== 0);
    if (!call) throw new Error("toolResult needs an open toolCall or ask");
    return this.#step("working", () => this.#writer.result(call, output, exitCode));
  }

  tool(command: string, output: string, options: { say?: string; exitCode?: number } = {}): this {
    return this.toolCall(command, options).toolResult(output, options);
  }

  /** The final answer, which ends the turn. */
  answer(text: string): this {
    this.written.push({ role: "assistant", text });
    return this.#step("resting", () => this.#writer.answer(text));
  }

  /** Ends the turn, unless `retried`. Only Pi logs an error that it retries. */
  apiError(message: string, { retried = false } = {}): this {
    return this.#step(retried ? "working" : "resting", () => this.#writer.error(message, retried));
  }

  /** The person stops the turn: during the open call if there is one, else after `partial` has streamed. */
  interrupt(partial = ""): this {
    const call = this.#closeCall("", true);
    const text = call ? "" : partial;
    if (text && this.#writer.keepsPartialText) this.written.push({ role: "assistant", text });
    return this.#step("resting", () => this.#writer.interrupt(text, call));
  }

  turn(prompt: string, answer: string): this {
    return this.prompt(prompt).answer(answer);
  }

  title(text: string): this {
    return this.batch(() => this.#writer.title(text));
  }

  /** Goes on in a new session that begins with this one's conversation. */
  fork(): this {
    return this.#switchTo(this.#writer.fork(), [...this.written]);
  }

  /** `/clear` or `/new`. */
  newSession(): this {
    return this.#switchTo(new WRITERS[this.#format](this.#context), []);
  }

  /** Makes all the steps in `write` reach the disk together. */
  batch(write: () => void): this {
    this.#writer.batch(write);
    return this;
  }

  close(): void {
    this.#writer.close?.();
  }

  /** Called after each step, so that a subclass can update the pane's status. */
  protected onActivity(_activity: Activity): void {}

  #step(activity: Activity, write: () => void): this {
    this.batch(write).onActivity(activity);
    return this;
  }

  #callId(): string {
    return this.#context.random.hex(24);
  }

  #open(call: Call, commentary: string): this {
    if (this.#openCall) throw new Error(`The call "${this.#openCall.text}" still needs its toolResult`);
    this.#openCall = call;
    if (commentary) this.written.push({ role: "assistant", text: commentary });
    return this.#step(call.type === "question" ? "blocked" : "working", () => this.#writer.call(call, commentary));
  }

  #closeCall(text: string, isError: boolean): Call | undefined {
    const call = this.#openCall;
    this.#openCall = undefined;
    if (call) this.written.push({ role: "tool_result", text, toolName: callName(this.#writer, call), isError });
    return call;
  }

  #switchTo(writer: SessionWriter, written: Written[]): this {
    this.close();
    this.#writer = writer;
    this.written = written;
    this.#openCall = undefined;
    return this;
  }
}
