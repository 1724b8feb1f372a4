import { join } from "node:path";
import { mergeJsonFile, until } from "@shepherd/simulator";
import { testModel, testWorld } from "@shepherd/simulator/testing";
import { RpcPi } from "./rpc-pi.ts";

/** A workspace with a scripted reviewer, and a real Pi that owns it. */
export async function ownedWorkspace(version, { timing, args } = {}) {
  const world = await testWorld();
  if (timing) mergeJsonFile(join(world.shepherdHome, "config.json"), { timing });
  const model = await testModel(() => "Noted.");
  const reviewer = world.addAgent({ kind: "codex", name: "reviewer" });
  const addPi = (pane = world.herdr.addPane({ cwd: world.folder("code/pi") })) =>
    RpcPi.start(world, version, { model, pane, args });
  const pi = await addPi();
  await pi.command("/shepherd on");
  await pi.footerIs("◆ Shepherd");
  const get = async (pane) => (await world.json(["agent", "get", pane.id, "--all"])).agent;
  await get(reviewer.pane);

  /** Resolves once the daemon has the outcome. */
  async function finish(answer, agent = reviewer) {
    agent.turn("Review it", answer);
    await until(async () => (await get(agent.pane)).lastOutcome?.text === answer);
  }
  return { world, model, reviewer, pi, addPi, finish, get };
}
