// A trivial task for each real agent in a real Herdr: through the launcher, and typed by a script that never hesitates.
import { setTimeout as sleep } from "node:timers/promises";
import { Child } from "../../child.ts";
import { RealHerdr } from "../../herdr/real-herdr.ts";
import { ScriptedModel } from "../../model/scripted-model.ts";
import { type RealAgent, realAgent } from "../../real/real-agent.ts";
import { BUILT_LAUNCHER } from "../../world/world.ts";
import { elapsed } from "../measure.ts";
import { duration, median } from "../report.ts";
import { Trial } from "../trial.ts";
import type { Section } from "./section.ts";

/** `BENCH_AGENTS` picks some of them. */
export const LAUNCHED_AGENTS = process.env.BENCH_AGENTS?.split(",") ?? [
  "claude",
  "codex",
  "pi",
  "gemini",
  "opencode",
  "opencode-2",
];
const TASK = "Say the word.";
const ANSWER = "Abracadabra";
const MOST_ROUNDS = 5;
const GIVE_UP_MS = 30_000;
const POLL_MS = 25;
/** An Enter that comes sooner after a paste can count as part of it. */
const ENTER_MS = 100;
const REPEAT_MS = 500;

/** From typing its command at a shell's prompt until its answer is on the screen. */
async function byHand({ client }: RealHerdr, agent: RealAgent, command: string): Promise<number> {
  const { pane_id } = (await client.call("workspace.create", { cwd: agent.cwd })).root_pane;
  const shows = async (pattern: RegExp, meanwhile: () => Promise<unknown> = () => sleep(POLL_MS)) => {
    for (const since = Date.now(); ; await meanwhile()) {
      const { text } = await client.call("pane.read", { pane_id, source: "visible" });
      if (pattern.test(text)) return;
      if (Date.now() - since > GIVE_UP_MS) throw new Error(`${pattern} never showed:\n${text}`);
    }
  };
  await shows(/\S/);
  const ms = await elapsed(async () => {
    await client.call("pane.send_input", { pane_id, text: command, keys: ["enter"] });
    await shows(agent.profile.screen.ready);
    await client.call("pane.send_input", { pane_id, text: TASK });
    await shows(new RegExp(TASK));
    // OpenCode 2 ignores Enter until it has reached its server, so the key is pressed again now and then.
    let enterAt = Date.now() + ENTER_MS;
    await shows(new RegExp(ANSWER), async () => {
      if (Date.now() < enterAt) return sleep(POLL_MS);
      enterAt = Date.now() + REPEAT_MS;
      return client.call("pane.send_keys", { pane_id, keys: ["enter"] });
    });
  });
  await client.call("pane.close", { pane_id });
  return ms;
}

async function timeAgent(trial: Trial, name: string, rounds: number) {
  const { world } = trial;
  const model = await ScriptedModel.start(() => ANSWER);
  world.defer(() => model.close());
  const cwd = world.folder("app");
  const agent = await realAgent(name, { home: world.home, cwd, model, env: world.env });
  const herdr = await RealHerdr.start({ home: world.home, env: agent.env, session: "work" });
  world.defer(() => herdr.stop());
  const { pane_id } = (await herdr.client.call("workspace.create", { cwd })).root_pane;
  const env = { ...agent.env, HERDR_ENV: "1", HERDR_SOCKET_PATH: herdr.socketPath, HERDR_PANE_ID: pane_id };
  await trial.startDaemon();

  const launched = async () => {
    const args = [BUILT_LAUNCHER, "run", TASK, "--kind", agent.kind, "--wait"];
    const { stdout, stderr } = await world.own(new Child(process.execPath, args, { env, cwd })).finished;
    if (!stdout.includes(ANSWER)) throw new Error(stdout + stderr);
  };
  const othersClosed = async () => {
    await trial.poll(POLL_MS, async () => (await herdr.client.call("pane.list", {})).length === 1);
    await sleep(500);
  };
  // A child of OpenCode 2 has a server of its own.
  const command = name === "opencode-2" ? "opencode --standalone" : agent.kind;
  // An agent's first start fills its caches.
  await launched();
  const pairs: { hand: number; launcher: number }[] = [];
  while (pairs.length < rounds) {
    await othersClosed();
    const hand = await byHand(herdr, agent, command);
    await othersClosed();
    pairs.push({ hand, launcher: await elapsed(launched) });
  }
  await othersClosed();
  return pairs;
}

export const realRuns: Section = {
  title: "A trivial `run --wait` of each real agent, in a real Herdr",
  async run(table, settings) {
    for (const name of LAUNCHED_AGENTS) {
      await Trial.run(settings, undefined, async (trial) => {
        const pairs = await timeAgent(trial, name, Math.min(settings.runs, MOST_ROUNDS));
        table.column("By hand")(name, duration(median(pairs.map(({ hand }) => hand))));
        table.column("Launcher")(name, duration(median(pairs.map(({ launcher }) => launcher))));
        table.column("Added")(name, duration(median(pairs.map(({ hand, launcher }) => launcher - hand))), "1 s");
      });
    }
  },
};
