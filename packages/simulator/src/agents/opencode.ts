import { OpencodeDatabase } from "./opencode-database.ts";
import { type Call, callInput, callName, REPLY_TOKENS, type SessionWriter, type WriterContext } from "./writer.ts";

const MODEL = { providerID: "anthropic", modelID: "claude-sonnet-5" };
const { input, output, cached } = REPLY_TOKENS;
const TOKENS = { total: input + output + cached, input, output, reasoning: 0, cache: { read: cached, write: 0 } };
const NO_TOKENS = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };

/** The assistant message of one model call. */
interface Step {
  id: string;
  parentID: string;
  created: number;
}

export class OpencodeWriter implements SessionWriter {
  readonly sessionId: string;
  readonly path: string;
  readonly argv: string[];
  readonly toolNames = { shell: "bash", question: "question" };
  readonly keepsPartialText = true;
  readonly #context: WriterContext;
  readonly #database: OpencodeDatabase;
  #promptId = "";
  #step: Step | undefined;
  #toolPartId = "";

  constructor(context: WriterContext) {
    this.#context = context;
    this.#database = new OpencodeDatabase(context);
    this.sessionId = this.#database.sessionId;
    this.path = this.#database.path;
    this.argv = ["opencode", "--session", this.sessionId];
  }

  prompt(text: string): void {
    const created = this.#context.now();
    this.#promptId = this.#database.newId("msg");
    this.#database.putMessage(this.#promptId, created, {
      role: "user",
      time: { created },
      agent: "build",
      model: MODEL,
    });
    this.#database.putPart(this.#promptId, { type: "text", text });
  }

  steer(text: string): void {
    this.prompt(text);
  }

  think(text: string): void {
    this.#part({ type: "reasoning", text, time: this.#span() });
  }

  call(call: Call, commentary: string): void {
    this.#say(commentary);
    this.#toolPartId = this.#part(this.#tool(call, { status: "running", time: { start: this.#context.now() } }));
  }

  result(call: Call, output: string, exitCode: number): void {
    this.#completeTool(call, output || "(no output)", exitCode);
    this.#finish("tool-calls");
  }

  answer(text: string): void {
    this.#say(text);
    this.#finish("stop");
  }

  error(message: string, retried: boolean): void {
    if (!retried)
      this.#endStep({ error: { name: "APIError", data: { message, statusCode: 400, isRetryable: false } } });
  }

  interrupt(partial: string, openCall: Call | undefined): void {
    if (openCall)
      this.#completeTool(
        openCall,
        "(no output)\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>",
        null,
      );
    this.#say(partial);
    this.#endStep({ error: { name: "MessageAbortedError", data: { message: "Aborted" } } });
  }

  title(text: string): void {
    this.#database.setTitle(text);
  }

  fork(): OpencodeWriter {
    const copy = new OpencodeWriter(this.#context);
    copy.batch(() => copy.#database.copyFrom(this.sessionId));
    return copy;
  }

  batch(write: () => void): void {
    this.#database.batch(write);
  }

  close(): void {
    this.#database.close();
  }

  #say(text: string): void {
    if (text) this.#part({ type: "text", text, time: this.#span() });
  }

  #tool(call: Call, state: object): object {
    return {
      type: "tool",
      tool: callName(this, call),
      callID: `call_${call.id}`,
      state: { input: callInput(call), ...state },
    };
  }

  #completeTool(call: Call, output: string, exit: number | null): void {
    const metadata = call.type === "shell" ? { output, exit, truncated: false } : {};
    this.#part(
      this.#tool(call, { status: "completed", output, metadata, title: call.text, time: this.#span() }),
      this.#toolPartId,
    );
  }

  #finish(reason: string): void {
    this.#part({ reason, type: "step-finish", tokens: TOKENS, cost: 0 });
    this.#database.addTokens(input, output, cached);
    this.#endStep({ tokens: TOKENS, finish: reason });
  }

  #part(data: object, id?: string): string {
    if (!this.#step) {
      this.#step = this.#newStep();
      this.#putStep(this.#step, {});
      this.#database.putPart(this.#step.id, { type: "step-start" });
    }
    return this.#database.putPart(this.#step.id, data, id);
  }

  #endStep(fields: object): void {
    const step = this.#step ?? this.#newStep();
    this.#putStep(step, { time: { created: step.created, completed: this.#context.now() }, ...fields });
    this.#step = undefined;
  }

  #newStep(): Step {
    return { id: this.#database.newId("msg"), parentID: this.#promptId, created: this.#context.now() };
  }

  #putStep({ id, parentID, created }: Step, fields: object): void {
    const { cwd } = this.#context;
    const fixed = { parentID, role: "assistant", mode: "build", agent: "build", path: { cwd, root: "/" }, cost: 0 };
    this.#database.putMessage(id, created, { ...fixed, tokens: NO_TOKENS, ...MODEL, time: { created }, ...fields });
  }

  #span(): object {
    const now = this.#context.now();
    return { start: now, end: now };
  }
}
