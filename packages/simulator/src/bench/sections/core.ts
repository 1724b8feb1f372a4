import { call } from "@shepherd/client/client";
import { appendLatency } from "../latency.ts";
import { bytesRead, elapsed, folderSize, parseOnce, peakMemory, repeat } from "../measure.ts";
import { duration, median, ratioOf, size } from "../report.ts";
import type { Trial } from "../trial.ts";
import { compared, LIGHT, ours, QUICK } from "./section.ts";

/** The formats that the peer reads as well. */
const SHARED_KINDS = ["claude", "codex", "opencode", "pi"] as const;
const RESTART_PATIENCE_MS = 20_000;
const SCOPE = ["--workspace", "w1", "--json"];

export function addUsualAgents(trial: Trial) {
  const small = trial.addAgents(29, SHARED_KINDS);
  trial.addOldLogs(300);
  const big = trial.addAgent("claude", "big", { bytes: 200e6 });
  return { small, big };
}

export const core = compared("30 live agents, one 200 MB log, 300 old logs", async (trial, record) => {
  const { small, big } = addUsualAgents(trial);
  const { agents, shepherdHome } = trial.world;
  const parseMs = median(await repeat(3, () => elapsed(() => parseOnce(agents))));

  const start = performance.now();
  const since = () => performance.now() - start;
  await trial.startDaemon();
  await trial.listShows(small, { pauseMs: 25 });
  const smallMs = since();
  await trial.listShows(agents, { pauseMs: 25 });
  record("Cold start until every row is right, over one `JSON.parse` pass", ratioOf(since(), parseMs), "2.5x");
  record("Cold start until the small logs' rows are right", duration(smallMs), "before the big one");
  if (!trial.isPeer) {
    await trial.world.json(["agent", "read", "big", ...SCOPE]);
    record("Cold start until `agent read` answers from the big log's end", duration(since()));
    await trial.indexed();
    record("Cold start until the big log is read whole", ratioOf(since(), parseMs), "2.5x");
    record("Cold start until the search index is built", duration((await trial.settled()) - start));
  }

  record("`agent list`, over `node -e 0`", await trial.time("agent", "list", ...SCOPE), QUICK);
  record("`agent get` of a small log", await trial.time("agent", "get", "agent1", ...SCOPE), QUICK);
  record("`agent read` of a small log", await trial.time("agent", "read", "agent1", ...SCOPE), QUICK);
  record(
    "`agent read --limit 20` of the big log",
    await trial.time("agent", "read", "big", "--limit", "20", ...SCOPE),
    QUICK,
  );
  record("Append until visible in `list`, p95", await appendLatency(trial, big, (taken) => taken < 60), "50 ms");
  record("Peak daemon memory", size(peakMemory(trial.pid)), LIGHT);
  record("State on disk", size(folderSize(shepherdHome)));

  if (trial.isPeer) return trial.stopDaemon();
  await trial.settled();
  await trial.stopDaemon();
  const restart = performance.now();
  await trial.startDaemon();
  const isRight = await trial.listShows(agents, { pauseMs: 10, patienceMs: RESTART_PATIENCE_MS });
  record("Restart until every row is right", `${isRight ? "" : "over "}${duration(performance.now() - restart)}`);
  await trial.world.json(["agent", "read", "big", "--workspace", "w1"]);
  record("All bytes read by a restart and one `read` of the big log", size(bytesRead(trial.pid)));
  const { work } = await call("daemon/status", {}, trial.world);
  record("Of those, records read from logs", `${work.bytesRead} bytes`, "none");
});

export const backfill = ours("Another agent's messages during the backfill of a 500 MB log", async (trial, record) => {
  const worker = trial.addAgent("codex", "worker");
  trial.addAgents(28, SHARED_KINDS);
  await trial.startDaemon();
  await trial.settled();
  trial.addAgent("claude", "big", { bytes: 500e6 });
  let busy = true;
  const indexed = trial.indexed().finally(() => {
    busy = false;
  });
  record("Append until visible in `list`, p95", await appendLatency(trial, worker, () => busy), "50 ms");
  await indexed;
});
