import { join } from "node:path";
import { Child, until, writeText } from "@shepherd/simulator";
import { canRunSshd, SshNetwork } from "@shepherd/simulator/ssh/network";
import { testWorld } from "@shepherd/simulator/testing";
import { test } from "vitest";

export const withSshd = test.runIf(canRunSshd());

const shiftedClock = (ms) => `const Real = Date;
globalThis.Date = class extends Real {
  static now = () => Real.now() + ${ms};
  constructor(...given) { super(...(given.length > 0 ? given : [Real.now() + ${ms}])); }
};`;

/** Two worlds, of which `here` has `far` as its host `box`, through a real sshd. */
export async function twoMachines({ clockAheadMs = 0, config = {} } = {}) {
  // The worlds close in reverse, so nothing is left that could start the far daemon again.
  const far = await testWorld();
  const here = await testWorld();
  writeText(join(here.shepherdHome, "config.json"), JSON.stringify(config));
  const preload = join(far.home, "clock.mjs");
  writeText(preload, shiftedClock(clockAheadMs));
  if (clockAheadMs) {
    const daemon = ["--import", preload, join(far.cli, "../daemon.mjs"), far.shepherdHome];
    far.own(new Child(process.execPath, daemon, { env: far.env, cwd: far.home }));
    await until(() => far.daemonPid());
  }
  const network = await SshNetwork.start(here);
  await network.addHost("box.test", far.env);
  await here.json(["host", "add", "box", "box.test"]);

  const rowOf = async (world, name) =>
    (await world.ask("agent/list", { scope: { all: true } })).agents.find((agent) => agent.name === name);
  /** Waits until the agent's own daemon has an outcome with this text. */
  const ended = (world, name, text) => until(async () => (await rowOf(world, name)).lastOutcome?.text?.includes(text));
  return {
    here,
    far,
    network,
    /** Adds an agent that has had one turn, and waits until its daemon has read that. */
    async add(world, name, options = {}) {
      const now = () => Date.now() + (world === far ? clockAheadMs : 0);
      const history = (agent) => agent.turn("Hi", `Hello from ${name}`);
      const agent = world.addAgent({ kind: "claude", name, now, history, ...options });
      await until(async () => (await rowOf(world, name))?.history.lastAssistantMessage);
      return agent;
    },
    ended,
    turn: (world, agent, prompt, answer) => agent.turn(prompt, answer) && ended(world, agent.pane.name, answer),
    async killDaemon(world) {
      const pid = await world.daemonPid();
      process.kill(pid, "SIGKILL");
      await until(async () => (await world.daemonPid().catch(() => 0)) !== pid);
    },
  };
}
