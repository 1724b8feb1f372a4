import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname } from "node:path";
import { logsOf } from "@shepherd/agents";
import { descriptorOf } from "@shepherd/agents/kinds";
import { KINDS } from "@shepherd/simulator";
import { expect, onTestFinished, test, vi } from "vitest";
import { ModelMachine } from "./model-machine.ts";

/** Counts calls of the file system while `action` runs. */
async function fileCalls(action) {
  const names = ["statSync", "openSync", "readFileSync", "readdirSync", "watch"];
  const spies = names.map((name) => vi.spyOn(fs, name));
  syncBuiltinESMExports();
  try {
    await action();
    return Object.fromEntries(names.map((name, at) => [name, spies[at].mock.calls.length]));
  } finally {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  }
}

test.each(KINDS.filter((kind) => kind !== "opencode"))(
  "old %s logs are never opened, nor looked at again",
  async (kind) => {
    const machine = new ModelMachine({ kind });
    onTestFinished(() => machine.close());
    // Ahead of the real clock, so that every file counts as settled.
    machine.now = Date.now();
    machine.stopDaemon();
    const agent = await machine.launch();
    await machine.turn(agent);
    const { logPath, sessionId } = agent.script;
    const old = `${dirname(logPath)}/old`;
    fs.writeFileSync(old, fs.readFileSync(logPath));
    fs.utimesSync(old, 1e9, 1e9);
    const short = sessionId.slice(0, 8);
    for (let count = 0; count < 10_000; count++) fs.linkSync(old, logPath.replace(short, `${count}`.padStart(8, "0")));
    machine.now += 120_000;

    // A kind's code is loaded on first use, and reading its source must not be counted.
    await Promise.all([descriptorOf(kind).identify(), logsOf(kind)]);
    machine.startDaemon();
    const first = await fileCalls(() => machine.pass(1000));
    expect(machine.boundSession(agent)).toBe(agent.script);
    expect(first.openSync + first.readFileSync).toBeLessThan(10);
    expect(first.watch).toBeLessThan(4);

    const before = machine.bindingOf(agent);
    const later = await fileCalls(() => machine.pass(1000));
    expect(later).toMatchObject({ openSync: 0, readFileSync: 0, readdirSync: 0, watch: 0 });
    expect(later.statSync).toBeGreaterThan(0);
    expect(later.statSync).toBeLessThan(15);
    expect(machine.bindingOf(agent)).toBe(before);

    // An idle pane's screen is read only where the agent can change session and leave no other trace.
    await machine.pass(4000);
    machine.screenReads = 0;
    for (let second = 0; second < 20; second++) await machine.pass(1000);
    expect(machine.screenReads).toBe(["codex", "pi"].includes(kind) ? 2 : 0);
  },
);
