import { answer, header, message, reply, tree, user } from "./pi.ts";

/** The first line, which is always 256 bytes long. */
export function titleLine(title) {
  const record = { type: "title", v: 1, title, pad: "" };
  return { ...record, pad: " ".repeat(255 - Buffer.byteLength(JSON.stringify(record))) };
}

const call = (id, name, input) => reply("toolUse", [{ type: "toolCall", id, name, arguments: input }]);
const result = (toolCallId, toolName, text, details) =>
  message("toolResult", { toolCallId, toolName, content: [{ type: "text", text }], details });
const spawned = [
  user("Look around"),
  call("t1", "task", { i: "Delegate", tasks: [{ task: "Read the tests", name: "Kid" }] }),
  result("t1", "task", "Spawned", {
    progress: [{ id: "Kid", assignment: "Read the tests" }],
    async: { state: "running", jobId: "Kid", type: "task" },
  }),
  answer("Started"),
];
const SPAWNED = [
  "user: Look around",
  "task(Read the tests): Started subagent Kid in the background.",
  "assistant: Started",
];

export const OMP = [
  {
    name: "a subagent holds the answer",
    records: [titleLine(""), header(), ...tree(...spawned)],
    lines: SPAWNED,
    endings: ["completed held: Started"],
    summary: { background: [{ kind: "subagent", id: "Kid", path: "log/Kid.jsonl" }] },
  },
  {
    name: "a subagent's report, a reminder, a skill and a question",
    records: [
      titleLine("First"),
      header(),
      ...tree(
        { type: "model_change", model: "mock/small", role: "smol" },
        ...spawned,
        {
          type: "custom_message",
          customType: "async-result",
          content: "<system-notice>\nKid is done\n</system-notice>",
          details: { jobs: [{ jobId: "Kid" }] },
        },
        answer("Nearly"),
        message("developer", { content: [{ type: "text", text: "Finish the list" }] }),
        answer("Finished"),
        { type: "title_change", title: "Second" },
        { type: "reset_boundary" },
        {
          type: "custom_message",
          customType: "skill-prompt",
          attribution: "user",
          content: "The skill",
          details: { name: "tidy", args: "a.md" },
        },
        reply("aborted", [], { errorMessage: "__omp.silent_abort__" }),
        call("t2", "ask", { questions: [{ question: "Which?", options: [{ label: "Red" }] }] }),
      ),
    ],
    lines: [
      ...SPAWNED,
      "notice: Kid is done",
      "assistant: Nearly",
      "assistant: Finished",
      "notice: Context cleared",
      "user: /skill:tidy a.md",
    ],
    endings: ["completed: Finished"],
    summary: { title: "Second", model: "sonnet", turn: "waiting", activity: "Which? (Red)", background: [] },
  },
  {
    name: "a subagent's own log",
    records: [
      titleLine(""),
      header({ parentSession: "/logs/2027_parent.jsonl" }),
      ...tree(
        { type: "session_init" },
        user("Read the tests"),
        call("t1", "yield", { data: "Fine" }),
        result("t1", "yield", "Submitted"),
      ),
    ],
    lines: ["user: Read the tests", "yield(data=Fine): Submitted"],
    endings: ["completed inferred: "],
    summary: { parent: { sessionId: "parent", relation: "subagent" } },
  },
].map((fixture) => ({ kind: "omp", log: "log.jsonl", ...fixture }));
