import { execFileSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { call } from "@shepherd/client/client";
import { copyLogs, generateLogs, logsIn } from "../history-logs.ts";
import { type HistoryTool, peers, shepherd } from "../history-tools.ts";
import { appendLatency } from "../latency.ts";
import { cpuMs, currentMemory, elapsed, folderSize, parseFiles, repeat } from "../measure.ts";
import { duration, median, type Recorder, ratioOf, size } from "../report.ts";
import { type Settings, Trial } from "../trial.ts";
import { LIGHT, ours, type Section } from "./section.ts";

const CONVERSATIONS = 283;
const MEAN_BYTES = 950_000;
const OLD_CONVERSATIONS = 10_000;
const QUERIES = {
  "a common word": "error",
  "a phrase": "the test file",
  "an absent word": "zzzqqq",
  "two letters": "zq",
};
/** Long enough for the daemon to end the threads that it no longer needs. */
const SETTLE_MS = 15_000;
const IDLE_MS = 20_000;

async function measureTool(trial: Trial, tool: HistoryTool, record: Recorder, parseMs: number): Promise<void> {
  // Otherwise its first `fsync` could have to wait for what was written before it.
  execFileSync("sync", ["--file-system", trial.world.home]);
  const start = performance.now();
  const peak = await tool.index();
  const cold = ratioOf(performance.now() - start, parseMs);
  record("Cold start until search is ready, over one pass", cold, "3.5x, or half of agentsview's");
  record("Peak memory until then", size(peak), "200 MB");
  await tool.serve?.();
  for (const [work, query] of Object.entries(QUERIES)) {
    record(`Search for ${work}, over \`node -e 0\``, await trial.timeProgram(tool.search(query), tool.env), "1.7x");
  }
  record("List", await trial.timeProgram(tool.list, tool.env), "1.6x");
  if (tool.name !== "Shepherd") return;
  await sleep(SETTLE_MS);
  record("Memory afterwards", size(currentMemory(trial.pid)), LIGHT);
}

/** Each tool in turn reads the same logs, none of which a pane has had. One that fails costs only its own figures. */
function compareHistory(title: string, scale: number, addLogs: (trial: Trial, settings: Settings) => void): Section {
  return {
    title,
    run: (table, settings) =>
      Trial.run(settings, undefined, async (trial) => {
        addLogs(trial, settings);
        const logs = logsIn(trial);
        const bytes = logs.reduce((sum, path) => sum + statSync(path).size, 0);
        const parseMs = median(await repeat(3, () => elapsed(() => parseFiles(logs))));
        const input = `${logs.length} files, ${size(bytes)}; one \`JSON.parse\` pass: ${duration(parseMs)}`;
        table.column("Shepherd")("Logs", input);

        const failures: unknown[] = [];
        for (const tool of [shepherd(trial), ...peers(trial, settings)]) {
          const record = table.column(tool.name);
          await measureTool(trial, tool, record, parseMs).catch((error) => failures.push(error));
          await tool.stop?.();
          if (existsSync(tool.folder))
            record("On disk", size(folderSize(tool.folder)), `${size(scale * 75e6)} for ${size(scale * 271e6)}`);
        }
        if (failures.length > 0) throw new AggregateError(failures, "A tool failed, and its column is incomplete.");
      }),
  };
}

const generated = (title: string, scale: number) =>
  compareHistory(title, scale, (trial) => generateLogs(trial, scale * CONVERSATIONS, MEAN_BYTES));

const real = (title: string, scale: number) =>
  compareHistory(title, scale, (trial, { logs }) => {
    if (!logs)
      throw new Error("This section needs `--logs HOME`, a folder with `.claude`, `.codex`, `.gemini` or `.pi` in it.");
    copyLogs(trial, logs, scale);
  });

export const generatedHistory = generated("History of generated logs", 1);
export const tenfoldGeneratedHistory = generated("History of ten times as many generated logs", 10);
export const realHistory = real("History of real logs", 1);
export const tenfoldRealHistory = real("History of ten copies of the real logs", 10);

export const oldConversations = ours("10,000 old conversations and 5 live agents", async (trial, record) => {
  const { world } = trial;
  const worker = trial.addAgent("codex", "worker");
  trial.addAgents(4, ["claude", "pi"]);
  generateLogs(trial, OLD_CONVERSATIONS, 5000);

  async function recordStart(when: string): Promise<void> {
    const startMs = await elapsed(() => trial.startDaemon().then(() => trial.listShows(world.agents)));
    record(`Start until every row is right, ${when}`, duration(startMs));
  }
  async function recordIdle(when: string): Promise<void> {
    await sleep(SETTLE_MS);
    const before = cpuMs(trial.pid);
    await sleep(IDLE_MS);
    record(`Idle CPU, ${when}`, `${((100 * (cpuMs(trial.pid) - before)) / IDLE_MS).toFixed(2)}% of a core`);
    record(`Watched files, ${when}`, `${(await call("daemon/status", {}, world)).work.watchedFiles}`);
    record(`Memory, ${when}`, size(currentMemory(trial.pid)), LIGHT);
  }

  await trial.startDaemon();
  await trial.settled();
  await trial.stopDaemon();
  await recordStart("without history");
  await recordIdle("without history");

  const tool = shepherd(trial);
  let isBusy = true;
  const backfill = elapsed(() => tool.index()).finally(() => {
    isBusy = false;
  });
  record(
    "Append until visible in `list` during the backfill, p95",
    await appendLatency(trial, worker, () => isBusy),
    "50 ms",
  );
  record("The backfill", duration(await backfill));
  record("`history list`, over `node -e 0`", await trial.timeProgram(tool.list));
  record("`search --history`", await trial.timeProgram(tool.search("error")));
  await recordIdle("with history");
  await trial.stopDaemon();
  await recordStart("with history");
  record("The first `history list` after that start", duration(await elapsed(() => world.json(["history", "list"]))));
});
