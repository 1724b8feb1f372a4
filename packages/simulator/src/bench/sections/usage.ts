import { DAY_MS } from "@shepherd/base/duration";
import { fill } from "../../agents/fill.ts";
import { ScriptedAgent } from "../../agents/scripted-agent.ts";
import { Child } from "../../child.ts";
import { currentMemory, elapsed, repeat } from "../measure.ts";
import { duration, median, size, times } from "../report.ts";
import { Trial } from "../trial.ts";
import type { Section } from "./section.ts";

const LOG_BYTES = 500_000;
const KINDS = ["claude", "claude", "codex", "pi"] as const;
const RECORD_MS = 10_000;
const COMPARED_RUNS = 5;
const COMMANDS = [
  ["usage"],
  ["usage", "--json"],
  ["usage", "--since", "7d", "--by", "model"],
  ["usage", "--by", "folder"],
  ["usage", "--by", "conversation"],
  ["usage", "--by", "conversation", "--json"],
];

/** Conversations of about an hour each, over the past year and in a hundred folders. */
function addYear({ world, random }: Trial, count: number): void {
  const yearAgo = Date.now() - 366 * DAY_MS;
  for (let index = 0; index < count; index++) {
    let time = yearAgo + Math.floor((365 * DAY_MS * index) / count);
    const [seed, cwd] = [random.between(1, 2 ** 31), world.folder(`code/project${index % 100}`)];
    const now = () => (time += RECORD_MS);
    const agent = new ScriptedAgent({ kind: random.pick(KINDS), cwd, home: world.home, seed, now });
    fill(agent, { seed, bytes: LOG_BYTES });
    agent.close();
  }
}

function usageSection(conversations: number, target: string): Section {
  return {
    title: `Usage of ${conversations.toLocaleString("en-US")} conversations, ${size(conversations * LOG_BYTES)}`,
    run: (table, settings) =>
      Trial.run(settings, undefined, async (trial) => {
        const { world } = trial;
        const record = table.column("Shepherd");
        addYear(trial, conversations);
        await trial.startDaemon();
        record("First report, which indexes history", duration(await elapsed(() => world.json(["usage"]))));
        await trial.stopDaemon();
        await trial.startDaemon();
        record("First report after a restart", duration(await elapsed(() => world.json(["usage"]))));
        // Search has to catch up too, and would take a core from what is measured.
        await trial.settled();
        for (const args of COMMANDS)
          record(`\`${args.join(" ")}\`, over \`node -e 0\``, await trial.time(...args), "1.7x");
        record("The daemon's memory", size(currentMemory(trial.pid)));

        const { ccusage } = settings;
        if (!ccusage) return;
        let tokens = { ours: 0, theirs: 0 };
        const ratios = await repeat(COMPARED_RUNS, async () => {
          const start = performance.now();
          const { total } = await world.json(["usage"]);
          const middle = performance.now();
          const options = { env: world.env, cwd: world.home, input: "" };
          const { code, stdout, stderr } = await new Child(ccusage, ["daily", "--json", "--offline"], options).finished;
          if (code !== 0) throw new Error(`${ccusage} exited with ${code}: ${stderr}`);
          tokens = { ours: total.totalTokens, theirs: JSON.parse(stdout).totals.totalTokens };
          return (performance.now() - middle) / (middle - start);
        });
        record("Times faster than `ccusage daily`", times(median(ratios)), target);
        record("Tokens, over those that ccusage counts", times(tokens.ours / tokens.theirs));
      }),
  };
}

export const usage = usageSection(1000, "5x");
export const tenfoldUsage = usageSection(10_000, "50x");
