import { statSync } from "node:fs";
import type { FillOptions } from "../../agents/fill.ts";
import { FORMATS, type Format } from "../../agents/scripted-agent.ts";
import { appendLatency, outcomeLatency, startWatch } from "../latency.ts";
import { cpuMs, elapsed, folderSize, parseOnce, peakMemory, printed } from "../measure.ts";
import { duration, type Recorder, ratioOf, size } from "../report.ts";
import { Trial } from "../trial.ts";
import { LIGHT, QUICK, type Section } from "./section.ts";

async function oneLog(trial: Trial, record: Recorder, kind: Format, log: FillOptions): Promise<void> {
  const { world } = trial;
  const agent = trial.addAgent(kind, "big", log);
  const small = trial.addAgent(kind, "small");
  record("Log", `${size(statSync(agent.logPath).size)}, ${agent.written.length.toLocaleString("en")} messages`);
  const parseMs = await elapsed(() => parseOnce([agent]));

  await trial.startDaemon();
  const start = performance.now();
  await trial.indexed();
  record("Indexing, over one `JSON.parse` pass", ratioOf(performance.now() - start, parseMs));
  record("Until the search index is built", duration((await trial.settled()) - start));
  record("Daemon CPU time until then", duration(cpuMs(trial.pid)));

  const time = (...args: string[]) => trial.time(...args, "--all", "--json");
  const { messages } = (await world.json(["agent", "read", "big", "--limit", "500", "--all"])).agent;
  record("`agent read` of a small log, over `node -e 0`", await time("agent", "read", "small"), QUICK);
  record("`agent get`", await time("agent", "get", "big"), QUICK);
  record("`agent read`", await time("agent", "read", "big"), QUICK);
  record(
    "`agent read --before REF --full`",
    await time("agent", "read", "big", "--before", messages[0].ref, "--full"),
    QUICK,
  );
  record("`search`, common word", await time("search", "cursor"));
  record("`search`, rare word", await time("search", "mark-1-end"));
  record("Append until visible in `list`, p95", await appendLatency(trial, agent, (taken) => taken < 20), "50 ms");
  const watch = await startWatch(trial);
  const hear = () => printed(watch, '{"type":"outcome"');
  record(
    "Turn's end until its outcome in `watch`, p95",
    await outcomeLatency(trial, [agent, small], 10, hear),
    "250 ms",
  );
  record("Peak daemon memory", size(peakMemory(trial.pid)), LIGHT);
  record("State on disk", size(folderSize(world.shepherdHome)));
}

function logs(title: string, columns: [name: string, kind: Format, log: FillOptions][]): Section {
  return {
    title,
    async run(table, settings) {
      for (const [name, kind, log] of columns) {
        await Trial.run(settings, undefined, (trial) => oneLog(trial, table.column(name), kind, log));
      }
    },
  };
}

export const formats = logs(
  "Each format, with a 50 MB log",
  FORMATS.map((kind) => [kind, kind, { bytes: 50e6 }]),
);
export const hugeLog = logs("A 2 GB log", [["claude", "claude", { bytes: 2e9 }]]);
export const millionMessages = logs("A million messages in one log", [["pi", "pi", { messages: 1e6, terse: true }]]);
export const hugeDatabase = logs("A 2 GB OpenCode database, nearly all one session", [
  ["opencode", "opencode", { bytes: 2e9 }],
]);
