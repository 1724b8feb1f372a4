// Changes that are no new line of a log: a first line that is overwritten, and a file beside the log.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { previewLog } from "../src/index.ts";
import { COPILOT } from "./dialects/copilot.ts";
import { GROK } from "./dialects/grok.ts";
import { install } from "./dialects/index.ts";
import { OMP, titleLine } from "./dialects/omp.ts";
import { QWEN } from "./dialects/qwen.ts";
import { Follower } from "./support/follow.ts";
import { jsonLines, put, scratch } from "./support/scratch.ts";

test("a new title in Oh My Pi's first line costs only the record that comes with it", async () => {
  const location = install(OMP[1], scratch());
  const log = await new Follower(location).catchUp();
  const { bytes } = log;
  const added = jsonLines([{ type: "title_change", title: "Third" }]);
  writeFileSync(location.path, jsonLines([titleLine("Third")]), { flag: "r+" });
  appendFileSync(location.path, added);
  await log.restart().catchUp();
  expect([log.bytes - bytes, log.summary.title]).toEqual([added.length, "Third"]);

  writeFileSync(location.path, readFileSync(location.path, "utf8").replace('"pi-1"', '"pi-2"'));
  expect((await log.catchUp()).summary.sessionId).toBe("pi-2");
});

test("the end of a long log of Oh My Pi is read with its header, which is the second line", async () => {
  const [title, header, ...entries] = OMP[1].records;
  const filler = { type: "custom", data: "x".repeat(200_000) };
  const { summary } = await previewLog(install(OMP[1], scratch(), jsonLines([title, header, filler, ...entries])));
  expect(summary).toMatchObject({ sessionId: "pi-1", usage: null });
});

test.each([
  ["name: Fix the cart", "Fix the cart"],
  ["name: 'It''s: broken'", "It's: broken"],
  ['name: "Build it,\\nthen \\"test\\""', 'Build it, then "test"'],
  ["name: |-\n  Build it,\n\n  then test", "Build it, then test"],
  ["name: A long name\r\n  that is folded\r", "A long name that is folded"],
])("Copilot's title follows the file beside its log: %j", async (field, title) => {
  const home = scratch();
  const log = await new Follower(install(COPILOT[0], home)).catchUp();
  const { bytes } = log;
  writeFileSync(join(home, "workspace.yaml"), `client_name: cli\n${field}\nuser_named: true\n`);
  await log.restart().catchUp();
  expect([log.summary.title, log.bytes]).toEqual([title, bytes]);
  expect(await log.restart().reader.next(1000)).toBeNull();
});

test("a prompt that Grok takes back ends its turn, and no later one", async () => {
  const home = scratch();
  const dialect = GROK.find(({ records }) => JSON.stringify(records).includes("Taken back"));
  const [first, second] = dialect.records;
  const location = install({ ...dialect, log: "sessions/app/grok-1/updates.jsonl" }, home, jsonLines([first]));
  const diagnostics = put(join(home, "logs/unified.jsonl"), "");
  const takeBack = (sid) => {
    const ts = new Date(first.params._meta.agentTimestampMs + 500);
    const line = { ts, sid, msg: "shell.cancel.rewind_decision", ctx: { rewind_disposition: "rewound" } };
    appendFileSync(diagnostics, jsonLines([line]));
  };
  takeBack("another");
  const log = await new Follower(location).catchUp();
  expect(log.summary.turn).toBe("working");
  takeBack("grok-1");
  expect((await log.catchUp()).summary.turn).toBe("interrupted");
  appendFileSync(location.path, jsonLines([second]));
  expect((await log.restart().catchUp()).lines).toEqual(["user: Taken back", "notice: Interrupted", "user: Serve"]);
  expect((await new Follower(location).catchUp()).summary.turn).toBe("working");
});

test("Qwen Code's error in its file of telemetry fails the turn once, and a retry takes that back", async () => {
  const home = scratch();
  const fixture = QWEN.find(({ others }) => others);
  const [error] = fixture.others["log.telemetry.json"];
  const log = new Follower(install({ ...fixture, others: {} }, home, jsonLines(fixture.records.slice(0, 1))));
  const note = (record) => appendFileSync(join(home, "log.telemetry.json"), jsonLines([record]));
  expect((await log.catchUp()).summary.turn).toBe("working");
  note(error);
  expect((await log.catchUp()).summary.turn).toBe("failed");
  note({ filler: "x".repeat(2_000_000) });
  const uiEvent = { "event.name": "request_lifecycle", promptId: "qwen-1########1", phase: "started" };
  note({ ...error, uuid: "retry", systemPayload: { uiEvent } });
  expect((await log.restart().catchUp()).summary.turn).toBe("working");
  expect(log.lines).toEqual(["user: One", "notice: 400 No"]);
});
