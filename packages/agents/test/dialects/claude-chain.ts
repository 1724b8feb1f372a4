import { answer, asClaude, attached, block, call, log, result, system, typed, user } from "./claude-records.ts";

const text = (reply, words, stop = null) => block(reply, { type: "text", text: words }, stop);
/** The records in another order, or some of them twice. */
const rearranged = (records, order) => order.map((index) => records[index]);
const turns = (count) => Array.from({ length: count }, (_, n) => [typed(`Q${n}`), answer(`A${n}`)]).flat();
const linesOf = (count) => Array.from({ length: count }, (_, n) => [`user: Q${n}`, `assistant: A${n}`]).flat();
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

const long = turns(50);
long[41] = { ...long[41], label: "copied" };

/** Logs whose chain of parents misleads. */
export const CLAUDE_CHAIN = [
  {
    name: "a hook's summary, a retry and a resume that fork the chain hide nothing",
    records: log(
      typed("Name it", { label: "first" }),
      answer("Heron"),
      system("stop_hook_summary", { after: "first" }),
      typed("Tag it"),
      system("api_error", { label: "retry" }),
      answer("Tagged"),
      typed("Push it", { after: "retry" }),
      answer("Pushed"),
      { ...answer("Nothing to say", { after: "first" }), message: { model: "<synthetic>", content: "None" } },
      typed("Thanks"),
    ),
    lines: [
      "user: Name it",
      "assistant: Heron",
      "user: Tag it",
      "assistant: Tagged",
      "user: Push it",
      "assistant: Pushed",
      "user: Thanks",
    ],
    endings: ["completed: Heron", "completed: Tagged", "completed: Pushed"],
  },
  {
    name: "a rewind is followed through the context ahead of the next prompt, twice",
    records: log(
      typed("Pick"),
      answer("SQLite", { label: "fork" }),
      typed("Wrong"),
      answer("No"),
      attached({ type: "date_change" }, { after: "fork" }),
      attached({ type: "environment" }, { label: "context" }),
      typed("Wrong again"),
      answer("No again"),
      typed("Right", { after: "context" }),
    ),
    lines: ["user: Pick", "assistant: SQLite", "user: Right"],
    endings: ["completed: SQLite", "completed: No", "completed: No again"],
  },
  {
    name: "results that are written ahead of their calls follow them",
    records: rearranged(
      log(
        typed("Port?"),
        text("m1", "Looking", "tool_use"),
        call("m1", "t1", "Read", { file_path: "a.ini" }),
        result("t1", "port=1"),
        call("m2", "t2", "Bash", { command: "make" }),
        result("t2", "No rule", true),
        attached({ type: "task_reminder" }),
        answer("It is 1"),
      ),
      [0, 3, 1, 2, 6, 5, 4, 7],
    ),
    lines: [
      "user: Port?",
      "assistant: Looking",
      "Read(a.ini): port=1",
      "Bash(make) failed: No rule",
      "assistant: It is 1",
    ],
    endings: ["completed: It is 1"],
  },
  {
    name: "a result whose call was lost keeps its place",
    records: rearranged(
      log(typed("Go"), call("m1", "t1", "Bash", {}), result("t1", "built"), answer("Done")),
      [0, 2, 3],
    ),
    lines: ["user: Go", "unknown(): built", "assistant: Done"],
    endings: ["completed: Done"],
  },
  {
    name: "the latest records, written again, count once",
    records: rearranged(log(...turns(2), system("turn_duration")), [0, 1, 2, 3, 4, 2, 3, 4]),
    lines: linesOf(2),
    endings: ["completed: A0", "completed: A1"],
    summary: { ending: { serial: 2 }, usage: { totalTokens: 270 } },
  },
  {
    name: "old records, written again before a compaction, count once and hide nothing",
    records: rearranged(log(...long, system("compact_boundary", { after: "copied" }), typed("Last"), answer("End")), [
      ...upTo(100),
      ...upTo(42).slice(10),
      100,
      101,
      102,
    ]),
    lines: [...linesOf(50), "notice: Conversation compacted", "user: Last", "assistant: End"],
    endings: [...upTo(50).map((n) => `completed: A${n}`), "completed: End"],
    summary: { usage: { totalTokens: 51 * 135 } },
  },
  {
    name: "a clock that is set back loses nothing",
    records: log(...turns(90)).map((record, index) =>
      index < 70 ? record : { ...record, timestamp: new Date(Date.parse(record.timestamp) - 600_000).toISOString() },
    ),
    lines: linesOf(90),
    endings: upTo(90).map((n) => `completed: A${n}`),
  },
  {
    name: "with no stop reason, an answer is inferred until a hook, a call or an interrupt tells",
    records: log(
      typed("One"),
      text("m1", "Looking"),
      system("local_command", { content: "<command-name>/cost</command-name>" }),
      block("m1", { type: "tool_use", id: "t1", name: "Bash", input: { command: "ls" } }, null),
      result("t1", "a.txt"),
      text("m2", "Nearly"),
      user("Stop hook feedback:\nnot yet"),
      system("stop_hook_summary"),
      text("m3", "Found"),
      system("stop_hook_summary"),
      typed("Two"),
      text("m4", "It begins"),
      user("[Request interrupted by user]"),
      typed("Three"),
      text("m5", "Done"),
    ),
    lines: [
      "user: One",
      "assistant: Looking",
      "notice: /cost",
      "Bash(ls): a.txt",
      "assistant: Nearly",
      "assistant: Found",
      "user: Two",
      "assistant: It begins",
      "notice: Interrupted",
      "user: Three",
      "assistant: Done",
    ],
    endings: ["completed: Found", "interrupted: It begins", "completed inferred: Done"],
  },
].map(asClaude);
