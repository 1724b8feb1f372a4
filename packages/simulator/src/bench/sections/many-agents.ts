import { setTimeout as sleep } from "node:timers/promises";
import { REAL_TIMING } from "../../herdr/index.ts";
import { KINDS } from "../../kinds.ts";
import { appendLatency, outcomeLatency, startWatch } from "../latency.ts";
import { cpuMs, currentMemory, elapsed, peakMemory, printed } from "../measure.ts";
import { duration, size } from "../report.ts";
import { LIGHT, ours, QUICK, type Section } from "./section.ts";

const SESSIONS = 5;
const AGENTS_PER_WORKSPACE = 10;
const CALM_MS = 16_000;
const IDLE_MS = 20_000;

function manyAgents(count: number): Section {
  return ours(`${count} agents in ${SESSIONS} sessions`, async (trial, record) => {
    const { world } = trial;
    while (world.sessions.length < SESSIONS) {
      await world.addSession({ session: `session${world.sessions.length + 1}`, timing: REAL_TIMING });
    }
    for (const herdr of world.sessions) {
      for (let added = 0; added < count / SESSIONS; added += AGENTS_PER_WORKSPACE) {
        trial.addAgents(AGENTS_PER_WORKSPACE, KINDS, { herdr, workspace: herdr.addWorkspace().workspaceId });
      }
    }
    const startMs = await elapsed(() => trial.startDaemon().then(() => trial.indexed()));
    record("Cold start until every row is right", duration(startMs));
    await trial.settled();

    // Long enough for Herdr's replay of old events to end, and for new processes to count as settled.
    await sleep(CALM_MS);
    const herdrCalls = () => world.sessions.reduce((sum, herdr) => sum + herdr.calls(), 0);
    const before = { cpuMs: cpuMs(trial.pid), calls: herdrCalls() };
    await sleep(IDLE_MS);
    record("Idle CPU", `${((100 * (cpuMs(trial.pid) - before.cpuMs)) / IDLE_MS).toFixed(2)}% of a core`, "1% with 100");
    record("Idle Herdr calls", `${((1000 * (herdrCalls() - before.calls)) / IDLE_MS).toFixed(1)} a second`);
    record("Idle memory", size(currentMemory(trial.pid)), LIGHT);

    const oneWorkspace = ["--session", "default", "--workspace", "w1", "--json"];
    record(
      "`agent list` of one workspace, over `node -e 0`",
      await trial.time("agent", "list", ...oneWorkspace),
      QUICK,
    );
    record("`agent list --all --json`", await trial.time("agent", "list", "--all", "--json"));
    record("`agent list --all`", await trial.time("agent", "list", "--all"));
    record("`agent read --all`", await trial.time("agent", "read", "agent1", "--all", "--json"), QUICK);
    record("`search --all`", await trial.time("search", "cursor", "--all", "--json"));
    const worker = trial.addAgent("claude", "worker");
    await trial.indexed();
    record(
      "Append until visible in `list --all`, p95",
      await appendLatency(trial, worker, (taken) => taken < 20),
      "50 ms",
    );
    const watch = await startWatch(trial);
    const latency = await outcomeLatency(trial, world.agents, 10, () => printed(watch, '{"type":"outcome"'));
    record("Turn's end until its outcome in `watch`, p95", latency, "250 ms");
    record("Peak daemon memory", size(peakMemory(trial.pid)), LIGHT);
  });
}

export const hundredAgents = manyAgents(100);
export const fiveHundredAgents = manyAgents(500);
