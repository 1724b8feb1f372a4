import { setTimeout as sleep } from "node:timers/promises";
import type { Child } from "../child.ts";
import type { PaneAgent } from "../world/pane-agent.ts";
import { elapsed, printed, repeat } from "./measure.ts";
import { duration, spread } from "./report.ts";
import type { Trial } from "./trial.ts";

const PATIENCE_MS = 12_000;

/** A pause that keeps samples from falling in step with any poll. */
const stagger = (trial: Trial) => sleep(trial.random.between(20, 120));

/** From a message in the log of a working agent to its excerpt in `agent list`, at the 95th percentile. */
export async function appendLatency(trial: Trial, agent: PaneAgent, more: (taken: number) => boolean): Promise<string> {
  const samples: number[] = [];
  agent.prompt("Keep going.");
  await sleep(500);
  do {
    await stagger(trial);
    const start = performance.now();
    agent.toolCall("npm test", { say: trial.mark() });
    const shown = await trial.listShows([agent], { patienceMs: PATIENCE_MS });
    samples.push(performance.now() - start);
    agent.toolResult("ok");
    if (!shown) break;
  } while (more(samples.length));
  agent.answer(trial.mark());
  return samples.some((ms) => ms > PATIENCE_MS) ? `over ${duration(PATIENCE_MS)}` : spread(samples);
}

export async function startWatch(trial: Trial): Promise<Child> {
  const watch = trial.world.spawn(["watch", "--all", "--json"]);
  await printed(watch, '"ready"');
  return watch;
}

/** From a turn's last record, with Herdr going to rest at that moment, until `hear` resolves. */
export async function outcomeLatency(
  trial: Trial,
  agents: PaneAgent[],
  count: number,
  hear: (agent: PaneAgent) => Promise<unknown>,
): Promise<string> {
  const samples = await repeat(count, async (index) => {
    const agent = (agents[index % agents.length] as PaneAgent).prompt("One more thing.");
    await sleep(200);
    const heard = hear(agent);
    await sleep(150);
    await stagger(trial);
    return elapsed(() => agent.answer(trial.mark()) && heard);
  });
  return spread(samples);
}
