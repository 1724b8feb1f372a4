import { answer, asClaude, call, id, log, loose, system, typed, user } from "./claude-records.ts";

const local = (name, args = "") => user(`<command-name>${name}</command-name>\n<command-args>${args}</command-args>`);
const skill = (name, args) =>
  user(
    `<command-message>x</command-message>\n<command-name>${name}</command-name>\n<command-args>${args}</command-args>`,
  );
const printed = (text) => user(`<local-command-stdout>${text}</local-command-stdout>`);
const injected = (text) => user(text, { isMeta: true });
const summary = (title, leaf) => loose("summary", { summary: title, leafUuid: id(leaf) });
const pass = (type, input) => ({ type, input_tokens: input, output_tokens: 1 });

/** What stands in the person's place, and what is said about a conversation. */
export const CLAUDE_INPUT = [
  {
    name: "a command is a prompt only if it is for the model",
    records: log(
      skill("/tidy", "README.md"),
      injected("The whole template"),
      answer("Tidied"),
      local("/plan", "a cache"),
      printed("Plan mode"),
      answer("Planned"),
      injected("<local-command-caveat>Ignore</local-command-caveat>"),
      local("/model"),
      injected("A timer went off"),
      answer("Woken"),
      skill("/audit", ""),
      printed("No findings"),
    ),
    lines: [
      "user: /tidy README.md",
      "assistant: Tidied",
      "user: /plan a cache",
      "notice: Plan mode",
      "assistant: Planned",
      "notice: /model",
      "assistant: Woken",
      "user: /audit",
      "notice: No findings",
    ],
    endings: ["completed: Tidied", "completed: Planned", "completed: Woken", "completed inferred: No findings"],
  },
  {
    name: "a skill that runs in the background holds its turn",
    records: log(
      typed("/audit"),
      system("local_command", {
        content: `<local-command-stdout>Running</local-command-stdout>\n<forked-skill-launch>{"agentId":"a1"}</forked-skill-launch>`,
      }),
    ),
    lines: ["user: /audit", "notice: Running"],
    endings: ["completed inferred held: Running"],
  },
  {
    name: "words beside a result or behind context are the person's, and a teammate's are not",
    records: log(
      user("<system-reminder>\nContext\n</system-reminder>\n\nFile it"),
      call("m1", "t1", "Bash", { command: "ticket" }),
      user([
        { type: "tool_result", tool_use_id: "t1", content: "filed" },
        { type: "text", text: "<system-reminder>Context</system-reminder>" },
        { type: "text", text: "\nand the cache" },
      ]),
      call("m2", "t2", "Skill", { skill: "notes" }),
      user([
        { type: "tool_result", tool_use_id: "t2", content: "Launching" },
        { type: "text", text: "Tool loaded." },
      ]),
      skill("/notes", ""),
      answer("Filed"),
      user('<teammate-message teammate_id="tester" color="blue">\nNine pass\n</teammate-message>'),
      answer("Good"),
      typed("<channel>a</channel> is XML"),
    ),
    lines: [
      "user: File it",
      "Bash(ticket): filed",
      "user: and the cache",
      "Skill(skill=notes): Launching",
      "notice: /notes",
      "assistant: Filed",
      "notice: tester: Nine pass",
      "assistant: Good",
      "user: <channel>a</channel> is XML",
    ],
    endings: ["completed: Filed", "completed: Good"],
  },
  {
    name: "a summary of another conversation is no title",
    records: log(summary("Ours, early", 3), summary("Theirs", 99), typed("Hi"), answer("Hello"), summary("Theirs", 98)),
    lines: ["user: Hi", "assistant: Hello"],
    endings: ["completed: Hello"],
    summary: { title: "Ours, early" },
  },
  {
    name: "the context is that of a reply's last pass",
    records: log(typed("Hi"), {
      type: "assistant",
      message: {
        ...answer("Hello").message,
        usage: {
          input_tokens: 2100,
          output_tokens: 2,
          iterations: [pass("message", 1000), pass("message", 1100), pass("advisor_message", 9000)],
        },
      },
    }),
    lines: ["user: Hi", "assistant: Hello"],
    endings: ["completed: Hello"],
    summary: { usage: { totalTokens: 2102, contextTokens: 1101 } },
  },
].map(asClaude);
