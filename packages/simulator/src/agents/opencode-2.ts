import { OpencodeFile } from "./opencode-file.ts";
import { type Call, callInput, callName, REPLY_TOKENS, type SessionWriter, type WriterContext } from "./writer.ts";

const SCHEMA = `
CREATE TABLE IF NOT EXISTS session_v2 (id text PRIMARY KEY, project_id text NOT NULL, parent_id text,
  fork_session_id text, slug text NOT NULL, directory text NOT NULL, title text, version text NOT NULL, revert text,
  time_created integer NOT NULL, time_updated integer NOT NULL);
CREATE TABLE IF NOT EXISTS session_message (id text PRIMARY KEY, session_id text NOT NULL, type text NOT NULL,
  seq integer NOT NULL, time_created integer NOT NULL, time_updated integer NOT NULL, data text NOT NULL);
CREATE INDEX IF NOT EXISTS session_v2_parent_idx ON session_v2 (parent_id);
CREATE UNIQUE INDEX IF NOT EXISTS session_message_session_seq_idx ON session_message (session_id, seq);
CREATE INDEX IF NOT EXISTS session_message_session_type_seq_idx ON session_message (session_id, type, seq);
CREATE INDEX IF NOT EXISTS session_message_session_time_created_id_idx ON session_message (session_id, time_created, id);`;

const MODEL = { id: "claude-sonnet-5", providerID: "anthropic", variant: "default" };
const { input, output, cached } = REPLY_TOKENS;
const SPENT = { cost: 0, tokens: { input, output, reasoning: 0, cache: { read: cached, write: 0 } } };
const ABORTED = { finish: "error", error: { type: "aborted", message: "Step interrupted" } };

/** The assistant message of one model call, which is written again whole at each change. */
interface Step {
  id: string;
  created: number;
  content: object[];
}

/** OpenCode 2, whose replies hold their own parts and whose turns end with an `idle` message. */
export class Opencode2Writer extends OpencodeFile implements SessionWriter {
  readonly argv = ["opencode", "--session", this.sessionId];
  readonly toolNames = { shell: "shell", question: "question" };
  readonly keepsPartialText = true;
  #seq = 0;
  #step: Step | undefined;

  constructor(context: WriterContext) {
    super(context, SCHEMA);
  }

  prompt(text: string): void {
    this.#add("user", { text, files: [], agents: [] });
  }

  steer(text: string): void {
    this.prompt(text);
  }

  think(text: string): void {
    this.#addContent({ type: "reasoning", text });
  }

  call(call: Call, commentary: string): void {
    this.#say(commentary);
    this.#addContent(this.#tool(call, { status: "running", metadata: {} }));
  }

  result(call: Call, output: string, exit: number): void {
    const texts = [output || "(no output)", ...(exit ? [`Exited with code ${exit}`] : [])];
    const content = texts.map((text) => ({ type: "text", text }));
    const metadata = call.type === "shell" ? { status: "completed", truncated: false, exit } : {};
    this.#endCall(call, { status: "completed", content, metadata });
    this.#endStep({ finish: "tool-calls", ...SPENT });
  }

  answer(text: string): void {
    this.#say(text);
    this.#endStep({ finish: "stop", ...SPENT });
    this.#add("idle", { outcome: "succeeded" });
  }

  error(message: string, retried: boolean): void {
    const error = { type: "provider.invalid-request", message, status: retried ? 429 : 400 };
    if (retried) {
      this.#putStep({ retry: { attempt: 2, at: this.context.now(), error } });
    } else {
      this.#endStep({ finish: "error", error });
      this.#add("idle", { outcome: "failed", error });
    }
  }

  interrupt(partial: string, openCall: Call | undefined): void {
    const error = { type: "aborted", message: "Tool execution interrupted" };
    if (openCall) this.#endCall(openCall, { status: "error", error });
    this.#say(partial);
    this.#endStep(ABORTED);
    this.#add("idle", { outcome: "interrupted" });
  }

  title(text: string): void {
    this.#touchSession();
    this.prepare("UPDATE session_v2 SET title = ? WHERE id = ?").run(text, this.sessionId);
  }

  /** The copies keep their times and places, under new ids. */
  fork(): Opencode2Writer {
    const copy = new Opencode2Writer(this.context);
    copy.#seq = this.#seq;
    copy.batch(() => {
      copy.#touchSession();
      const columns = "? || '_' || seq, ?, type, seq, time_created, time_updated, data";
      copy
        .prepare(`INSERT INTO session_message SELECT ${columns} FROM session_message WHERE session_id = ?`)
        .run(copy.newId("msg"), copy.sessionId, this.sessionId);
    });
    return copy;
  }

  #say(text: string): void {
    if (text) this.#addContent({ type: "text", text });
  }

  #tool(call: Call, state: object): object {
    const fixed = { type: "tool", id: `call_${call.id}`, name: callName(this, call), executed: false };
    return { ...fixed, state: { input: callInput(call), ...state }, time: { created: this.context.now() } };
  }

  #endCall(call: Call, state: object): void {
    const now = this.context.now();
    this.#step?.content.splice(-1, 1, { ...this.#tool(call, state), time: { created: now, completed: now } });
  }

  #addContent(item: object): void {
    this.#openStep().content.push(item);
    this.#putStep({});
  }

  #openStep(): Step {
    this.#step ??= { id: this.newId("msg"), created: this.context.now(), content: [] };
    return this.#step;
  }

  #endStep(fields: object): void {
    const now = this.context.now();
    this.#putStep({ time: { created: this.#openStep().created, streamed: now, completed: now }, ...fields });
    this.#step = undefined;
  }

  #putStep(fields: object): void {
    const { id, created, content } = this.#openStep();
    this.#put(id, "assistant", created, { agent: "build", model: MODEL, content, ...fields });
  }

  #add(type: string, fields: object): void {
    this.#put(this.newId("msg"), type, this.context.now(), fields);
  }

  #put(id: string, type: string, created: number, fields: object): void {
    this.#touchSession();
    const data = JSON.stringify({ time: { created }, ...fields });
    this.prepare(
      `INSERT INTO session_message VALUES (?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT (id) DO UPDATE SET time_updated = excluded.time_updated, data = excluded.data`,
    ).run(id, this.sessionId, type, ++this.#seq, created, this.context.now(), data);
  }

  #touchSession(): void {
    const { cwd, now } = this.context;
    this.prepare(
      `INSERT INTO session_v2 (id, project_id, slug, directory, version, time_created, time_updated)
       VALUES (?, 'global', 'scripted', ?, '2.2.5', ?, ?) ON CONFLICT (id) DO UPDATE SET time_updated = excluded.time_updated`,
    ).run(this.sessionId, cwd, now(), now());
  }
}
