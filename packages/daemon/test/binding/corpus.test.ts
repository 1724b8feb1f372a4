import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { KINDS } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { Binder } from "../../src/binding/binder.ts";

const CORPUS = join(import.meta.dirname, "../../../../../shared/corpus");

/** The one recorded pane of a case, whose process began shortly before its log. */
async function bindCase(kind, name, isReported) {
  const expected = JSON.parse(readFileSync(join(CORPUS, kind, name, "expected.json"), "utf8"));
  const home = testFolder();
  cpSync(join(CORPUS, kind, name, "home"), home, { recursive: true });
  const { cwd, sessionId } = expected;
  const moved = Object.entries(expected.env ?? {}).map(([variable, path]) => [
    variable,
    path.replace(/^(\/home\/dev|~)/, home),
  ]);
  const path = join(home, expected.log);
  const firstTime = readFileSync(path, "latin1").match(/"(?:timestamp|startTime)": ?"(2027[^"]+)"/)?.[1];
  const startedAt = firstTime ? Date.parse(firstTime) - 30_000 : Date.UTC(2027, 0, 2, 8);
  const facts = {
    pid: 7,
    parentPid: 1,
    startedAt,
    stamp: "1",
    argv: [],
    cwd,
    env: { HOME: home, ...Object.fromEntries(moved) },
  };
  const processes = {
    inspect: async () => [facts],
    stamps: async () => new Map([[7, "1"]]),
    search: async () => [],
    openFiles: async () => [],
    bytesWritten: () => null,
  };

  const binder = new Binder({
    env: {},
    roots: {},
    processes,
    readScreen: async () => "",
    now: () => Date.UTC(2027, 0, 2, 12),
  });
  // Most were recorded without a terminal.
  const argv = [kind, ...({ claude: ["-p"], codex: ["exec"] }[kind] ?? [])];
  const pane = {
    agentId: "a",
    kind,
    status: "done",
    cwd,
    foregroundCwd: cwd,
    terminalTitle: null,
    agentSession: isReported
      ? {
          source: "",
          agent: kind,
          kind: "id",
          value: kind === "pi" ? path : sessionId,
        }
      : null,
    processes: [{ pid: 7, name: kind, argv }],
    registration: null,
    previous: null,
  };
  const { log } = (await binder.bind([pane])).get("a");
  binder.close();
  const logs = readdirSync(dirname(path)).filter((file) => file.endsWith(".jsonl") && !file.startsWith("agent-"));
  const isAlone = !expected.others?.length && logs.length <= 1 && !path.includes("archived");
  return { log, path, sessionId, isAlone };
}

test.skipIf(!existsSync(CORPUS)).each(KINDS)(
  "every recorded %s session is found by id, and by folder when alone",
  async (kind) => {
    const wrong = [];
    for (const name of readdirSync(join(CORPUS, kind))) {
      for (const isReported of [true, false]) {
        const { log, path, sessionId, isAlone } = await bindCase(kind, name, isReported);
        const isRight = log?.path === path && (log.sessionId ?? sessionId) === sessionId;
        if (!isRight && (isReported || isAlone)) wrong.push(`${name} by ${isReported ? "id" : "folder"}: ${log?.path}`);
      }
    }
    expect(wrong).toEqual([]);
  },
);
