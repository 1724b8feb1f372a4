import { call } from "@shepherd/client/client";
import { KINDS } from "../../kinds.ts";
import { SshNetwork } from "../../ssh/network.ts";
import { World } from "../../world/world.ts";
import { elapsed, repeat } from "../measure.ts";
import { duration, median, times } from "../report.ts";
import { ours } from "./section.ts";

const AGENTS_EACH = 10;
const FAR_HOSTS = 10;
const LATENCY_MS = 50;
const ROUNDS = 21;

export const hosts = ours(
  `Other machines, each with ${AGENTS_EACH} agents, through a real sshd`,
  async (trial, record) => {
    const { world } = trial;
    trial.addAgents(AGENTS_EACH, KINDS);
    await trial.startDaemon();
    await trial.settled();

    // These close after the connections to them, or a relay could start their daemons again.
    const machines: World[] = [];
    world.defer(() => Promise.all(machines.map((machine) => machine.close())));
    const network = await SshNetwork.start(world);

    async function addHost(name: string, latencyMs: number): Promise<number> {
      const far = await World.start();
      machines.push(far);
      for (let index = 0; index < AGENTS_EACH; index++)
        far.addAgent({ kind: "claude", history: (agent) => agent.turn("Sum up.", trial.mark()) });
      await far.json(["agent", "list", "--all"]);
      await network.addHost(name, far.env, { latencyMs });
      return elapsed(() => world.json(["host", "add", name, name]));
    }

    /** The two lists take turns, so that both meet the same load. */
    async function compareLists(hostCount: number) {
      const pairs: { local: number; wide: number }[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        const local = await elapsed(() => world.json(["agent", "list", "--all"]));
        const wide = await elapsed(async () => {
          const { agents } = await world.json(["agent", "list", "--host", "all"]);
          if (agents.length !== AGENTS_EACH * (hostCount + 1)) throw new Error("A host did not answer.");
        });
        pairs.push({ local, wide });
      }
      const [local, wide] = [median(pairs.map((pair) => pair.local)), median(pairs.map((pair) => pair.wide))];
      return `${times(median(pairs.map((pair) => pair.wide / pair.local)))} (${duration(wide)} against ${duration(local)})`;
    }

    await addHost("near1", 0);
    record("`agent list` here and on one host on loopback, over a local one", await compareLists(1), "2x");
    await addHost("near2", 0);
    record("The same with two hosts", await compareLists(2), "2x");
    for (const name of ["near1", "near2"]) await world.json(["host", "remove", name]);
    await Promise.all(machines.splice(0).map((machine) => machine.close()));

    const connecting = await repeat(FAR_HOSTS, (index) => addHost(`far${index}`, LATENCY_MS));
    record(`The same with ${FAR_HOSTS} hosts, each ${LATENCY_MS} ms there and back`, await compareLists(FAR_HOSTS));
    const request = { host: "far0", route: "agent/list", request: { scope: { all: true } } };
    const calls = await repeat(ROUNDS, () => elapsed(() => call("host/call", request, world)));
    record("One of those hosts' lists, on the socket", duration(median(calls)));
    record("`host add` of one, which connects", duration(median(connecting)));
  },
);
