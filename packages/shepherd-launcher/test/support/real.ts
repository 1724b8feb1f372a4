import { dirname } from "node:path";
import { type RealAgentName, RealHerdr, realAgent, type Script, SimulatedHerdr } from "@shepherd/simulator";
import { testModel, testWorld } from "@shepherd/simulator/testing";
import { GIT_IDENTITY, helpersFor, launcherFor, makeRepository } from "./common.ts";

export type Host = "simulated" | "real";

/** A shell pane in a repository, in a Herdr whose panes can run these real agents against the scripted model. */
export async function realLauncher(host: Host, agents: RealAgentName[], script?: Script, { macos = false } = {}) {
  const model = await testModel(script);
  const world = await testWorld({ env: GIT_IDENTITY, macos });
  const { home } = world;
  const cwd = world.folder("app");
  makeRepository(cwd);

  const env = { ...world.env };
  /** Answers the agents' trust questions for a folder. */
  const trust = async (folder: string) => {
    for (const name of agents) {
      const agent = await realAgent(name, { home, cwd: folder, model });
      Object.assign(env, { ...agent.env, PATH: `${dirname(agent.command)}:${env.PATH}` });
    }
  };
  await trust(cwd);

  const options = { home, env, session: "work" };
  const herdr = await (host === "real"
    ? RealHerdr.start(options)
    : SimulatedHerdr.start({ ...options, terminals: "tmux" }));
  world.defer(() => herdr.stop());
  const { root_pane: pane } = await herdr.client.call("workspace.create", { cwd });
  const paneEnv = { ...env, HERDR_ENV: "1", HERDR_SOCKET_PATH: herdr.socketPath, HERDR_PANE_ID: pane.pane_id };

  const helpers = helpersFor(world);
  // A loaded machine starts agents slowly.
  const configure = (config: object) => helpers.configure({ limits: { startup: "4m" }, ...config });
  configure({});
  const launcher = launcherFor(world, paneEnv, cwd);
  const screenOf = async (name: string) => {
    const pane_id = helpers.stored(name)?.child?.paneId;
    return (await herdr.client.call("pane.read", { pane_id, source: "visible" })).text;
  };
  return {
    ...{ world, model, herdr, pane, paneEnv, cwd, trust, screenOf },
    ...helpers,
    ...launcher,
    configure,
    /** Runs a command that waits, and resolves with the run if it ended as `done`. */
    async done(...args: string[]) {
      const { run, error } = await launcher.json(...args, "--wait");
      if (run?.state === "done") return run;
      const screen = run ? await screenOf(run.name).catch(() => "") : "";
      throw new Error(`${args.join(" ").slice(0, 80)}: ${JSON.stringify(run ?? error, null, 1)}\n${screen}`);
    },
  };
}
