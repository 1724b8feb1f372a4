import { join } from "node:path";
import { call, stream } from "@shepherd/client/client";
import { socketPathOf } from "@shepherd/client/environment";
import { stopDaemon } from "@shepherd/client/lifecycle/stop";
import { until, writeText } from "@shepherd/simulator";
import { testWorld } from "@shepherd/simulator/testing";

/** A world whose daemon runs, with shortcuts that ask its socket directly. */
export async function daemonWorld({ config = {}, ...options } = {}) {
  const world = await testWorld(options);
  writeText(join(world.shepherdHome, "config.json"), JSON.stringify(config));
  await world.json(["daemon", "start"]);
  const socketPath = socketPathOf(world.shepherdHome);
  const ask = (name, request = {}) => call(name, request, { socketPath });
  const list = async () => (await ask("agent/list", { scope: { all: true } })).agents;
  const row = async (pane) => (await list()).find((agent) => agent.terminalId === pane.terminalId);

  return {
    world,
    ask,
    list,
    row,
    /** Adds an agent, and waits until the daemon has seen it. */
    async add(agentOptions) {
      const agent = world.addAgent(agentOptions);
      await until(() => row(agent.pane));
      return agent;
    },
    /** Sets a status, and waits until the daemon has seen it. */
    async show(pane, status) {
      pane.setStatus(status);
      await until(async () => (await row(pane)).agentStatus === status);
    },
    /** Closes an agent's pane, waits until it has ended, and returns its id. */
    async close(pane) {
      const { id } = await until(() => row(pane));
      pane.close();
      await until(async () => (await ask("agent/get", { target: id })).agent.endedAt);
      return id;
    },
    /** The texts of an agent's messages. */
    async texts(target) {
      return (await ask("agent/read", { target, scope: { all: true } })).agent.messages.map(({ text }) => text);
    },
    /** Each hit as `name: snippet`, newest first. */
    async hits(query, request = {}) {
      const { hits } = await ask("search", { query, scope: { all: true }, ...request });
      return hits.map(({ agent, snippet }) => `${agent.name}: ${snippet}`);
    },
    stop: () => stopDaemon(world.shepherdHome),
    start: () => world.json(["daemon", "start"]),
    /** Every outcome so far. */
    outcomes: async () => (await ask("inbox", { as: "test", scope: { all: true }, limit: 500 })).outcomes,
    /** Opens a stream and gathers its events. */
    open(name, request) {
      const closing = new AbortController();
      const events = [];
      const ended = stream(name, request, { socketPath, signal: closing.signal }, (event) => events.push(event)).catch(
        (error) => error,
      );
      world.defer(() => closing.abort());
      return { events, ended, close: () => closing.abort() };
    },
    async killDaemon() {
      process.kill(await world.daemonPid(), "SIGKILL");
      await until(() => ask("daemon/status").then(() => false, Boolean));
    },
  };
}

/** Waits for an outcome with this text, and gives all outcomes as `kind: text`. What came before it is then certain. */
export async function outcomesUpTo(daemon, text) {
  await until(async () => (await daemon.outcomes()).some((outcome) => outcome.text === text), { what: text });
  return (await daemon.outcomes()).map((outcome) => `${outcome.outcome}: ${outcome.text}`);
}
