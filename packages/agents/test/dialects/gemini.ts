import { ticker } from "../support/follow.ts";

const now = ticker();
export const header = {
  sessionId: "22222222-2222-4222-8222-222222222222",
  projectHash: "0",
  startTime: now(),
  kind: "main",
};
const touch = { $set: { lastUpdated: now() } };
const message = (id, type, content, more = {}) => ({ id, timestamp: now(), type, content, ...more });
export const user = (id, text, more = {}) => message(id, "user", [{ text }], more);
export const reply = (id, text) =>
  message(id, "gemini", text, { model: "pro", tokens: { input: 100, cached: 40, output: 5, thoughts: 5 } });
const response = (id, output) => ({ functionResponse: { id, response: { output } } });
export const shell = (id, status, ...result) => ({
  id,
  name: "run_shell_command",
  args: { command: id },
  status,
  result,
});
const printed = (id, text) =>
  response(id, `<untrusted_context>\nOutput: ${text}\nProcess Group PGID: 7\n</untrusted_context>`);

const working = reply("g1", "Running.");
const both = [printed("ls", "a.txt"), printed("make", "broken\nExit Code: 2")];
const many = Array.from({ length: 6 }, (_, index) => [
  user(`u${index}`, `Q${index}`),
  reply(`g${index}`, `A${index}`),
]).flat();

export const GEMINI = [
  {
    name: "messages written again, injected text and a title",
    records: [
      header,
      user("context", "<session_context>\nfolders\n</session_context>"),
      user("u1", "Read @a.txt\nits body", { displayContent: [{ text: "Read @a.txt" }] }),
      touch,
      working,
      touch,
      { ...working, toolCalls: [shell("ls", "scheduled"), shell("make", "scheduled")] },
      { ...working, toolCalls: [shell("ls", "success", ...both), shell("make", "success", ...both)] },
      message("u2", "user", [...both, { text: "From the tool" }]),
      user("n1", "Please continue.", { displayContent: [{ text: "Read @a.txt" }] }),
      reply("g2", "Done."),
      { $set: { messages: [working] } },
      user(
        "u3",
        "I ran the following shell command:\n```sh\npwd\n```\n\nThis produced the following result:\n```\n/app\n```",
      ),
      user("u4", "User has manually exited Plan Mode. Switching to Default mode."),
      message("s1", "gemini", "", { toolCalls: [shell("by a command", "success")] }),
      { $set: { summary: "A title" } },
    ],
    lines: [
      "user: Read @a.txt",
      "assistant: Running.",
      "run_shell_command(ls): a.txt",
      "run_shell_command(make) failed: broken\nExit Code: 2",
      "assistant: Done.",
      "notice: ! pwd\n/app",
    ],
    endings: ["completed inferred: Done."],
    summary: { title: "A title", model: "pro", usage: { inputTokens: 120, outputTokens: 20, contextTokens: 110 } },
  },
  {
    name: "prompts that the CLI undoes, and one that the person does",
    records: [
      header,
      user("u1", "Fails"),
      { $rewindTo: "u1" },
      touch,
      message("e1", "error", "[API Error: 400]"),
      user("u2", "Stopped"),
      message("i1", "info", "Request cancelled."),
      { $patch: { removeIds: ["u2", "i1"] } },
      message("s1", "gemini", [{ text: "[The previous response was interrupted before it completed.]" }]),
      user("u3", "Abandoned"),
      reply("g3", "Gone"),
      { $rewindTo: "u3" },
      { $patch: {} },
      touch,
      user("u4", "Please continue."),
    ],
    lines: [
      "user: Fails",
      "notice: [API Error: 400]",
      "user: Stopped",
      "notice: Interrupted",
      "user: Please continue.",
    ],
    endings: ["failed: [API Error: 400]", "interrupted: ", "completed inferred: Gone"],
    summary: { turn: "working" },
  },
  {
    name: "a compression, then a rewind into its copies",
    records: [
      header,
      user("u1", "One"),
      reply("g1", "First"),
      user("u2", "Two"),
      reply("g2", "Second"),
      user("s", "<state_snapshot>summary</state_snapshot>"),
      message("c0", "gemini", [{ text: "Got it." }]),
      user("c1", "Two"),
      message("c2", "gemini", [{ text: "Second" }]),
      { $patch: { removeIds: ["u1", "g1", "u2", "g2"] } },
      message("i1", "info", ""),
      { $rewindTo: "c1" },
      { $patch: {} },
      user("u3", "Three"),
      reply("g3", "Third"),
    ],
    lines: ["user: One", "assistant: First", "user: Three", "assistant: Third"],
    endings: ["completed inferred: First", "completed inferred: Second", "completed inferred: Third"],
  },
  {
    name: "a message written again long afterwards",
    records: [header, ...many, { ...many[1], content: "Corrected" }],
    lines: many.map(({ id }) =>
      id === "g0" ? "assistant: Corrected" : id[0] === "u" ? `user: Q${id[1]}` : `assistant: A${id[1]}`,
    ),
    endings: ["Corrected", "A1", "A2", "A3", "A4", "A5"].map((text) => `completed inferred: ${text}`),
  },
  {
    name: "older releases, which write every line of a command's result and add named files to a prompt",
    records: [
      header,
      user("u1", "Check @a.txt\n--- Content from referenced files ---\nsecret"),
      {
        ...reply("g1", ""),
        toolCalls: [
          ["ls", "Output: a.txt", "0", "0"],
          ["make", "Stdout: broken\nStderr: (empty)", "2", "(none)"],
          ["sleep", "Output: (empty)", "(none)", "15"],
        ].map(([id, output, code, signal]) => {
          const end = `Error: (none)\nExit Code: ${code}\nSignal: ${signal}\nBackground PIDs: (none)\nProcess Group PGID: 7`;
          return shell(id, "success", response(id, `Command: ${id}\nDirectory: (root)\n${output}\n${end}`));
        }),
      },
    ],
    lines: [
      "user: Check @a.txt",
      "run_shell_command(ls): a.txt",
      "run_shell_command(make) failed: broken\nExit Code: 2",
      "run_shell_command(sleep) failed: (empty)\nSignal: 15",
    ],
    endings: [],
  },
].map((fixture) => ({
  kind: "gemini",
  log: ".gemini/tmp/app/chats/session-2027-01-02T09-00-22222222.jsonl",
  ...fixture,
}));
