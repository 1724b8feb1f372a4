import { type Kind, type PaneAgent, type SimulatedPane, World, type WorldOptions } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";
import { beforeAll, onTestFinished, vi } from "vitest";
import { GIT_IDENTITY, helpersFor, launcherFor } from "./common.ts";

export interface Launched {
  pane: SimulatedPane;
  kind: string;
  args: string[];
  agent?: PaneAgent;
}

interface Options extends WorldOptions {
  /** Runs each command as a process of the built launcher, for a test of races, of the bundles or with a real agent. */
  built?: boolean;
}

let shared: World | undefined;
let sessionCount = 0;

/** Lets the tests of a file share one daemon. Each still has its own home and Herdr session. */
export function shareDaemon(): void {
  beforeAll(async () => {
    const world = await World.start();
    await world.json(["daemon", "start"]);
    shared = world;
    return () => {
      shared = undefined;
      return world.close();
    };
  });
}

/** Git gets this process's variables from a command that runs here, and must not read the developer's own settings. */
function hideOwnGitSettings({ home }: World): void {
  for (const [name, value] of Object.entries({ ...GIT_IDENTITY, HOME: home, XDG_CONFIG_HOME: undefined }))
    vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/**
 * A main agent named `lead` in a simulated Herdr, whose children are scripted. A child logs each prompt, then does
 * what `script.reply` says: by default it answers `Answer to: <prompt>`, except that it keeps working on `hold…`.
 */
export async function scriptedLauncher({ built = false, ...options }: Options = {}) {
  const env = { ...GIT_IDENTITY, ...options.env };
  const world = await testWorld({ daemonOf: shared, session: `test${++sessionCount}`, ...options, env });
  if (!built) hideOwnGitSettings(world);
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
    launcherFor(world, { ...world.envOf(caller), ...env }, caller.cwd, { inProcess: !built });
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
