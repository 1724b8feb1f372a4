import { testFolder } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test } from "vitest";
import { RECORDED } from "../../../agents/test/support/corpus.ts";
import { Binder } from "../../src/binding/binder.ts";

const NEW_SESSION = "⚙️  /new\n(^_^)v New session started!\n";

/** A Hermes that has resumed a recorded session. `pane.after` is what its screen shows below that session. */
function resumedHermes({ bytesWritten = 0, isFocused = false } = {}) {
  const home = testFolder();
  const {
    sessions: [{ sessionId, cwd, messages }],
    copyTo,
  } = RECORDED.find(({ kind }) => kind === "hermes");
  copyTo(home);
  const said = messages.flatMap(({ text }) => text ?? []).join("\n");
  const argv = ["python3", "/usr/bin/hermes", "--resume", sessionId];
  const facts = { pid: 10, parentPid: 9, startedAt: Date.now(), stamp: "1", argv, cwd, env: { HOME: home } };
  const processes = {
    inspect: async () => [facts],
    stamps: async () => new Map([[10, "1"]]),
    search: async () => [facts],
    openFiles: async () => [],
    bytesWritten: () => bytesWritten,
  };
  const pane = { after: "", reads: 0, now: Date.now(), binding: null };
  const readScreen = async () => {
    pane.reads++;
    return `${said}\n${pane.after}❯\n`;
  };
  const binder = new Binder({ env: {}, roots: {}, processes, readScreen, now: () => pane.now });
  onTestFinished(() => binder.close());
  const shown = {
    ...{ agentId: "a", kind: "hermes", status: "idle", isFocused, cwd, foregroundCwd: cwd, terminalTitle: null },
    ...{ agentSession: null, processes: [{ pid: 10, name: "hermes", argv, cwd }], registration: null },
  };
  /** Binds it once a second, and returns the last code. */
  const pass = async (seconds) => {
    for (let round = 0; round < seconds; round++) {
      pane.now += 1000;
      pane.binding = (await binder.bind([{ ...shown, previous: pane.binding }])).get("a");
    }
    return pane.binding.code;
  };
  return { pane, pass };
}

test.each([
  ["", "arguments"],
  [NEW_SESSION, "session_changed"],
])("Hermes leaves a session on its screen, so what follows it decides: %j", async (after, code) => {
  const { pane, pass } = resumedHermes();
  pane.after = after;
  expect(await pass(1)).toBe(code);
});

test.each([
  [false, 10],
  [true, 2],
])("where writes are not counted, a still screen (focused: %s) is read every %d s", async (isFocused, seconds) => {
  const { pane, pass } = resumedHermes({ bytesWritten: null, isFocused });
  await pass(60);
  pane.reads = 0;
  expect(await pass(100)).toBe("arguments");
  expect(pane.reads).toBe(100 / seconds);
  pane.after = NEW_SESSION;
  expect(await pass(seconds)).toBe("session_changed");
});
