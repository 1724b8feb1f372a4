import { join } from "node:path";
import Database from "better-sqlite3";
import { onTestFinished } from "vitest";

const SCHEMA = `PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
  CREATE TABLE session_v2 (id text PRIMARY KEY, parent_id, directory, title, version, revert, time_created, time_updated);
  CREATE TABLE session_message (id text PRIMARY KEY, session_id, type, seq, time_created, time_updated, data);
  CREATE TABLE session_part (message_id, ordinal, time_updated, data);`;

/** OpenCode 2's tables, in a database that may have those of version 1 already. */
export function databaseV2(home) {
  const path = join(home, "opencode.db");
  const db = new Database(path).exec(SCHEMA);
  onTestFinished(() => void db.close());
  let writes = 0;
  const run = (sql, ...values) => db.prepare(sql).run(values);
  const store = {
    location: { kind: "opencode", path, sessionId: "ses_1" },
    run,
    session: ({ title = "A title", revert, created = 0, updated = 0 } = {}) =>
      run(
        "REPLACE INTO session_v2 VALUES ('ses_1', NULL, '/app', ?, '2.2.5', ?, ?, ?)",
        title,
        JSON.stringify(revert) ?? null,
        created,
        updated,
      ),
    /** Writes these as the messages from `seq` on. */
    write(seq, ...messages) {
      for (const [index, message] of messages.entries()) {
        const { id, type, ...data } = numbered(message, seq + index);
        const values = [id, type, seq + index, seq + index, writes++, JSON.stringify(data)];
        run("REPLACE INTO session_message VALUES (?, 'ses_1', ?, ?, ?, ?, ?)", ...values);
      }
    },
  };
  store.session();
  return store;
}

/** Gives a message the id and the time of its place. */
export const numbered = (message, seq) => ({ id: `msg_${seq}`, ...message, time: { created: seq, ...message.time } });

const TOKENS = { input: 10, output: 2, reasoning: 1, cache: { read: 5, write: 0 } };

export const user = (text, more = {}) => ({ type: "user", text, files: [], ...more });
export const said = (text) => ({ type: "text", text });
export const call = (name, input, state = { status: "running" }) => ({
  type: "tool",
  name,
  state: { input, ...state },
});
export const gave = (metadata, ...texts) => ({ status: "completed", content: texts.map(said), metadata });
export const threw = (type, message) => ({ status: "error", error: { type, message } });
export const streaming = (...content) => ({ type: "assistant", model: { id: "m" }, content });
export const reply = (...content) => ({
  ...streaming(...content),
  time: { streamed: 1, completed: 1 },
  finish: content.some(({ type }) => type === "tool") ? "tool-calls" : "stop",
  cost: 0.5,
  tokens: TOKENS,
});
export const broken = (type, message, ...content) => ({
  ...streaming(...content),
  time: { completed: 1 },
  finish: "error",
  error: { type, message },
});
export const idle = (outcome = "succeeded", message) => ({ type: "idle", outcome, error: message && { message } });
export const synthetic = (text, metadata, description) => ({ type: "synthetic", text, metadata, description });
export const turn = (prompt, answer) => [user(prompt), reply(said(answer)), idle()];

const aborted = (...content) => broken("aborted", "Step interrupted", ...content);
const compaction = (status, more = {}) => ({ type: "compaction", status, summary: "A summary", ...more });
export const inBackground = (sessionID) =>
  call("subagent", { description: "Look" }, gave({ sessionID, status: "running" }, "It is working"));
const GOAL = "Work toward it.\n<untrusted_objective>\nfix a &lt;b&gt; &amp;amp; c\n</untrusted_objective>";

/** Conversations in the shapes that 2.2.5 writes, each with what it must read as. */
export const OPENCODE_2 = [
  {
    name: "parallel calls keep their order, and each kind of failure is one",
    messages: [
      user("Build\n"),
      reply(
        { type: "reasoning", text: "private" },
        said("Building"),
        call("shell", { command: "make" }, gave({ exit: 2 }, "No rule", "Exited with code 2")),
        call("shell", { command: "sleep 9" }, gave({ timeout: true }, "Timed out")),
        call("shell", { command: "kill $$" }, gave({ signal: "SIGTERM" }, "Killed by SIGTERM")),
        call("execute", { code: "x()" }, gave({ error: true }, "Error: no x")),
        call("read", { path: "a" }, threw("tool.execution", "File not found: a")),
        call("read", { path: "b" }, gave({}, "1: error")),
      ),
      synthetic("Instructions from: AGENTS.md", { instruction: { paths: [] } }, "Loaded AGENTS.md"),
      { type: "model-switched" },
      reply(said("Done")),
      idle(),
    ],
    lines: [
      "user: Build",
      "assistant: Building",
      "shell(make) failed: Exit code 2\nNo rule",
      "shell(sleep 9) failed: Timed out",
      "shell(kill $$) failed: Killed by SIGTERM",
      "execute(code=x()) failed: Error: no x",
      "read(a) failed: File not found: a",
      "read(b): 1: error",
      "assistant: Done",
    ],
    endings: ["completed: Done"],
    summary: { turn: "finished", title: "A title", model: "m", usage: { totalTokens: 36, costUsd: 1 } },
  },
  {
    name: "an approval looks like a running call",
    messages: [user("Remove"), streaming(said("Removing"), call("shell", { command: "rm a" }))],
    lines: ["user: Remove", "assistant: Removing"],
    endings: [],
    summary: { turn: "working", activity: "shell: rm a" },
  },
  {
    name: "an open question is waiting",
    messages: [user("Pick"), streaming(call("question", { questions: [{ question: "Which?", options: ["A"] }] }))],
    lines: ["user: Pick"],
    endings: [],
    summary: { turn: "waiting", activity: "Which? (A)" },
  },
  {
    name: "a question that is still being written is not asked yet",
    messages: [
      user("Pick"),
      streaming(...["question", "write"].map((name) => call(name, '{"a":', { status: "streaming" }))),
    ],
    lines: ["user: Pick"],
    endings: [],
    summary: { turn: "working", activity: "write" },
  },
  {
    name: "a refusal ends the turn with no idle message, and Esc with one",
    messages: [
      user("Remove"),
      aborted(call("shell", { command: "rm a" }, threw("aborted", "The user declined this tool call"))),
      user("Explain"),
      aborted(said("It is")),
      idle("interrupted"),
    ],
    lines: [
      "user: Remove",
      "shell(rm a) failed: The user declined this tool call",
      "notice: Interrupted",
      "user: Explain",
      "assistant: It is",
      "notice: Interrupted",
    ],
    endings: ["interrupted: ", "interrupted: It is"],
  },
  {
    name: "an error is the end only when the turn's end says so",
    messages: [
      user("One"),
      aborted(said("Cut")),
      synthetic("The server restarted", { notice: "restart" }, "Continuing after restart"),
      broken("provider.transport", "Connection reset"),
      reply(said("First")),
      idle(),
      user("Two"),
      broken("provider.rate-limit", "Slow down"),
      idle("failed", "Slow down"),
      idle("failed", "No such model"),
    ],
    lines: [
      "user: One",
      "assistant: Cut",
      "notice: Continuing after restart",
      "assistant: First",
      "user: Two",
      "notice: Slow down",
      "notice: No such model",
    ],
    endings: ["completed: First", "failed: Slow down", "failed: No such model"],
  },
  {
    name: "a prompt after an answer is a new turn, and one between calls steers",
    messages: [
      user("One"),
      reply(said("First")),
      user("Two"),
      reply(call("shell", { command: "ls" }, gave({ exit: 0 }, "a"))),
      user("Three"),
      reply(said("Second")),
      idle(),
    ],
    lines: ["user: One", "assistant: First", "user: Two", "shell(ls): a", "user: Three", "assistant: Second"],
    endings: ["completed: First", "completed: Second"],
  },
  {
    name: "a killed turn hides nothing after it",
    messages: [user("One"), streaming(said("Half")), ...turn("Two", "Second")],
    lines: ["user: One", "assistant: Half", "user: Two", "assistant: Second"],
    endings: ["completed: Second"],
  },
  {
    name: "compaction is a notice and no turn",
    messages: [
      ...turn("One", "First"),
      compaction("completed", { tokens: TOKENS }),
      idle(),
      compaction("failed", { error: { message: "Too long" } }),
      idle(),
      compaction("running"),
    ],
    lines: ["user: One", "assistant: First", "notice: Conversation compacted", "notice: Compaction failed: Too long"],
    endings: ["completed: First"],
    summary: { usage: { totalTokens: 36 } },
  },
  {
    name: "a background subagent holds the ending",
    messages: [user("Delegate"), reply(inBackground("ses_2")), reply(said("Started")), idle()],
    lines: ["user: Delegate", "subagent(Look): Started subagent ses_2 in the background.", "assistant: Started"],
    endings: ["completed held: Started"],
    summary: { background: [{ kind: "subagent", id: "ses_2", description: "Look" }] },
  },
  {
    name: "the answer after a background subagent is the one ending, and a background shell holds nothing",
    messages: [
      user("Delegate"),
      reply(
        inBackground("ses_2"),
        call("shell", { command: "serve" }, gave({ shellID: "sh", status: "running" }, "Up")),
      ),
      reply(said("Started")),
      idle(),
      synthetic(
        '<subagent sessionID="ses_2">\n42\n</subagent>',
        { source: "subagent", childID: "ses_2", state: "completed" },
        "Look",
      ),
      reply(said("It is 42")),
      idle(),
    ],
    lines: [
      "user: Delegate",
      "subagent(Look): Started subagent ses_2 in the background.",
      "shell(serve): Up",
      "assistant: Started",
      "notice: Background subagent completed: Look\n42\n(subagent ses_2)",
      "assistant: It is 42",
    ],
    endings: ["completed: It is 42"],
    summary: { background: [{ kind: "shell", description: "serve" }] },
  },
  {
    name: "a fork inherits endings, but not work in the background",
    session: { created: 5 },
    messages: [user("Delegate"), reply(inBackground("ses_2")), reply(said("Started")), idle(), ...turn("Two", "Own")],
    lines: [
      "user: Delegate",
      "subagent(Look): Started subagent ses_2 in the background.",
      "assistant: Started",
      "user: Two",
      "assistant: Own",
    ],
    endings: ["completed inherited: Started", "completed: Own"],
  },
  {
    name: "a goal is a prompt as typed, and its rounds are one turn",
    messages: [
      synthetic(GOAL, { source: "goal" }, "Goal: fix"),
      reply(said("Round one")),
      synthetic(`Not met yet. ${GOAL}`, { source: "goal" }),
      reply(said("Met")),
      idle(),
    ],
    lines: ["user: /goal fix a <b> &amp; c", "assistant: Round one", "assistant: Met"],
    endings: ["completed: Met"],
  },
  {
    name: "turns that an upgrade copied end without an idle message",
    messages: [
      synthetic("The following tool was executed by the user"),
      { ...streaming(call("bash", { command: "pwd" }, gave({}, "/app"))), time: { completed: 1 } },
      user("One"),
      { ...streaming(), time: { completed: 1 }, error: { type: "provider.error", message: "400" } },
      user("Two"),
      { ...reply(said("Second")), time: { completed: 1 } },
      { type: "system", text: "The available tools have changed." },
    ],
    lines: ["notice: ! pwd\n/app", "user: One", "notice: 400", "user: Two", "assistant: Second"],
    endings: ["failed: 400", "completed: Second"],
  },
  {
    name: "a message of an unknown type is counted",
    messages: [user("One"), { type: "hologram" }, reply(said("First")), idle()],
    lines: ["user: One", "assistant: First"],
    endings: ["completed: First"],
    summary: { skipped: { "unknown:hologram": 1 } },
  },
];
