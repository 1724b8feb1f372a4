import type { Kind, PaneAgent, SimulatedPane, WorldOptions } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { GIT_IDENTITY, helpersFor, launcherFor } from "./common.ts";

export interface Launched {
  pane: SimulatedPane;
  kind: string;
  args: string[];
  agent?: PaneAgent;
}

/**
 * A main agent named `lead` in a simulated Herdr, whose children are scripted. A child logs each prompt, then does
 * what `script.reply` says: by default it answers `Answer to: <prompt>`, except that it keeps working on `hold…`.
 */
export async function scriptedLauncher(options: WorldOptions = {}) {
  const world = await testWorld({ ...options, env: { ...GIT_IDENTITY, ...options.env } });
  const main = world.addAgent({ kind: "claude", name: "lead", cwd: "app" });
  const launches: Launched[] = [];

  const script = {
    reply(agent: PaneAgent, prompt: string): unknown {
      return prompt.startsWith("hold") || agent.answer(`Answer to: ${prompt}`);
    },
    /** Replace it to play a missing binary or a first-run screen; `start` then brings the agent up. */
    launch: (launched: Launched): unknown => start(launched),
  };

  function start(launched: Launched): PaneAgent {
    const { pane } = launched;
    const agent = world.attachAgent(pane, { kind: launched.kind as Kind, name: pane.name });
    pane.onPrompt = (text) => script.reply(pane.status === "working" ? agent.steer(text) : agent.prompt(text), text);
    pane.onKeys = (keys) => keys.includes("esc") && pane.status === "working" && agent.interrupt("Half done");
    launched.agent = agent;
    return agent;
  }

  world.herdr.onLaunch = (pane, launch) => {
    const launched = { pane, ...launch };
    launches.push(launched);
    return script.launch(launched);
  };

  const as = (caller: PaneAgent | SimulatedPane, env = {}) =>
    launcherFor(world, { ...world.envOf(caller), ...env }, caller.cwd);
  const helpers = helpersFor(world);
  return {
    world,
    herdr: world.herdr,
    main,
    launches,
    script,
    start,
    as,
    ...as(main),
    ...helpers,
    /** Starts a child that stays at work, and resolves with its scripted agent. */
    async working(name: string, flags: string[] = [], parent = main): Promise<PaneAgent> {
      await as(parent).json("run", "hold on", "--name", name, ...flags);
      const run = await helpers.reached(name, "working");
      return launches.findLast(({ pane }) => pane.terminalId === run.child.terminalId)?.agent as PaneAgent;
    },
  };
}
