import { expect, test } from "vitest";
import { Binder } from "../../src/binding/binder.ts";

/** Processes as `[pid, parent, command line]`. */
function machine(...rows) {
  const all = rows.map(([pid, parentPid, line]) => ({
    pid,
    parentPid,
    argv: line.split(" "),
    startedAt: pid,
    stamp: `${pid}`,
    cwd: "/work",
    env: { HOME: "/nonexistent" },
  }));
  const processes = {
    inspect: async (pids) => all.filter(({ pid }) => pids.includes(pid)),
    stamps: async () => new Map(all.map(({ pid, stamp }) => [pid, stamp])),
    search: async (matches) => all.filter(({ argv }) => matches(argv)),
    openFiles: async () => [],
    bytesWritten: () => null,
  };
  const pane = (kind, pids, more = {}) => ({
    agentId: "a",
    kind,
    status: "idle",
    cwd: "/work",
    foregroundCwd: null,
    terminalTitle: null,
    agentSession: null,
    processes: pids.map((pid) => ({ pid, name: "MainThread", argv: all.find((facts) => facts.pid === pid)?.argv })),
    registration: null,
    previous: null,
    ...more,
  });
  return { binder: new Binder({ env: {}, roots: {}, processes, readScreen: async () => "" }), pane };
}

const { binder, pane } = machine(
  [10, 1, "-bash"],
  [11, 10, "/bin/sh /usr/local/bin/pi"],
  [12, 11, "pi"],
  [13, 12, "bash -c pi"],
  [14, 13, "pi"],
  [15, 12, "pi"],
  [20, 1, "claude"],
  [21, 20, "pi"],
  [30, 1, "pi"],
  [40, 10, "node /usr/bin/gemini --yolo"],
  [41, 40, "node --max-old-space-size=8192 /usr/bin/gemini --yolo"],
  [50, 10, "vim notes"],
);

test.each([
  ["the pane's own Pi, under a wrapper", 12, pane("pi", [11, 12, 15]), true],
  ["a Pi that Herdr has not listed yet, under a listed shell", 12, pane("pi", [10]), true],
  ["a Pi in a pane of which Herdr gives no process", 30, pane("pi", []), true],
  ["a Pi in a pane whose processes cannot be inspected", 30, pane("pi", [999]), true],
  ["a Pi that the pane's Pi runs as a command", 14, pane("pi", [12]), false],
  ["a Pi that the pane's Pi starts in its own process group", 15, pane("pi", [12, 15]), false],
  ["a Pi that Claude starts", 21, pane("claude", [20, 21]), false],
  ["a Pi that runs elsewhere with the pane's variables", 30, pane("pi", [11, 12]), false],
])("%s", async (_, pid, facts, isOwn) => {
  expect(await binder.isPaneAgent(pid, facts)).toBe(isOwn);
});

test("a run outlasts its launcher's child, an editor and the shell that comes back after it", async () => {
  let previous = null;
  for (const pids of [[40], [41, 40], [50], [], [10]]) {
    previous = (await binder.bind([pane("gemini", pids, { previous })])).get("a");
    expect(previous.process).toEqual({ pid: 40, startedAt: 40 });
  }
});

test("a registration outranks Herdr's report, and one with no file means no log", async () => {
  const agentSession = { source: "herdr:pi", agent: "pi", kind: "path", value: "/nonexistent/old.jsonl" };
  const bind = async (sessionFile) =>
    (await binder.bind([pane("pi", [12], { agentId: "b", agentSession, registration: { pid: 12, sessionFile } })])).get(
      "b",
    );
  expect(await bind("/nonexistent/new.jsonl")).toMatchObject({
    by: "registration",
    log: { path: "/nonexistent/new.jsonl" },
  });
  expect(await bind(null)).toMatchObject({ by: "none", log: null, reason: expect.stringContaining("--no-session") });
});
