import { testFolder } from "@shepherd/simulator/testing";
import { expect, onTestFinished, test } from "vitest";
import { RECORDED } from "../../../agents/test/support/corpus.ts";
import { Binder } from "../../src/binding/binder.ts";

test.each([
  ["", "arguments"],
  ["⚙️  /new\n(^_^)v New session started!\n", "session_changed"],
])("Hermes leaves a session on its screen, so what follows it decides: %j", async (after, code) => {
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
    bytesWritten: () => 0,
  };
  const binder = new Binder({ env: {}, roots: {}, processes, readScreen: async () => `${said}\n${after}❯\n` });
  onTestFinished(() => binder.close());
  const pane = { agentId: "a", kind: "hermes", status: "idle", cwd, foregroundCwd: cwd, terminalTitle: null };
  const rest = {
    agentSession: null,
    processes: [{ pid: 10, name: "hermes", argv, cwd }],
    registration: null,
    previous: null,
  };
  expect((await binder.bind([{ ...pane, ...rest }])).get("a").code).toBe(code);
});
