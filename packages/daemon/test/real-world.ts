import { Hold, RealHerdr, realAgent, startRealAgent, until } from "@shepherd/simulator";
import { testModel } from "@shepherd/simulator/testing";
import { daemonWorld } from "./daemon-world.ts";

/** The built daemon with its sidebar on, and real Herdr sessions. The model repeats a prompt, once any hold is released. */
export async function realWorld({ config = {}, approvals = false } = {}) {
  const holds = new Map();
  const model = await testModel(({ prompt }) => ({ text: `Did: ${prompt}`, hold: holds.get(prompt) }));
  const daemon = await daemonWorld({ config });
  const { world } = daemon;
  await world.herdr.stop();
  await daemon.ask("sidebar", { on: true });

  async function session(name) {
    // Herdr resumes an agent after a restart with the server's environment, not the old pane's.
    const { env } = await configure("claude");
    const herdr = await RealHerdr.start({ home: world.home, env: { ...world.env, ...env }, session: name });
    world.defer(() => herdr.stop());
    return herdr;
  }
  const configure = (kind) => realAgent(kind, { home: world.home, cwd: world.folder("app"), model, approvals });
  const named = async (name) => (await daemon.list()).find((agent) => agent.name === name);

  async function launch(herdr, kind, name, { integration = false, args = [] } = {}) {
    const agent = await configure(kind);
    if (integration) await herdr.cli("integration", "install", kind);
    await startRealAgent(herdr, { ...agent, args: [...agent.args, ...args] }, name);
    return until(() => named(name));
  }

  /** Starts a turn and returns the way to let it end. */
  async function begin(herdr, target, text) {
    const hold = new Hold();
    holds.set(text, hold);
    await herdr.client.call("agent.prompt", { target, text });
    await until(() => model.requests.some(({ prompt }) => prompt === text));
    await herdr.client.call("agent.wait", { target, until: ["working"], timeout_ms: 45_000 });
    return () => hold.release();
  }
  return { ...daemon, model, session, launch, begin, named };
}
