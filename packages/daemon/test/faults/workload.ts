import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { call } from "@shepherd/client/client";
import { Child, KINDS, Random, until } from "@shepherd/simulator";
import { seed, testWorld } from "@shepherd/simulator/testing";
import { expect } from "vitest";

/** The long run also tries every variety of each fault. */
export const IS_LONG = process.env.FAULT_KILLS !== undefined;
const ALL = { all: true };

/** Each way that a turn can go, a step at a time. It returns the outcome that it must give. */
const TURNS = [
  function* (agent, id) {
    yield agent.think("Hm");
    agent.answer(`Answer ${id} 🐑`);
    return `completed: Answer ${id} 🐑`;
  },
  function* (agent, id) {
    yield agent.toolCall("make", { say: `Building ${id}` });
    yield agent.toolResult(`Output ${id}`, { exitCode: 1 });
    yield agent.steer(`Also ${id}`);
    yield agent.apiError("Overloaded", { retried: true });
    agent.answer(`Answer ${id}`);
    return `completed: Answer ${id}`;
  },
  function* (agent, id) {
    yield agent.tool("ls", `Output ${id}\n`.repeat(50));
    agent.apiError(`Error ${id}`);
    return "failed";
  },
  function* (agent, id) {
    yield agent.toolCall("sleep 60", { say: `Waiting ${id}` });
    agent.interrupt();
    return "interrupted";
  },
];

const describeOutcome = ({ outcome, text }) => (outcome === "completed" ? `completed: ${text}` : outcome);

/** One agent of each kind at seeded work, and the record of what they wrote, against which the daemon is checked. */
export class Workload {
  random = new Random(seed());
  /** By id, every outcome that the inbox has delivered. */
  delivered = new Map();
  world;
  socketPath;
  #workers;
  #acknowledged = 0;

  /** The daemon is not started. */
  static async create(options = {}) {
    return new Workload(await testWorld(options));
  }

  static async start(options = {}) {
    const work = await Workload.create(options);
    await work.startDaemon();
    return work;
  }

  constructor(world) {
    this.world = world;
    this.socketPath = world.socketPath;
    this.#workers = KINDS.map((kind) => {
      const agent = world.addAgent({ kind, name: kind, history: (past) => past.turn("Earlier", "History") });
      return { agent, turn: undefined, outcomes: [] };
    });
  }

  ask(name, request = {}) {
    return call(name, request, { socketPath: this.socketPath });
  }

  pathOf(name) {
    return join(this.world.shepherdHome, name);
  }

  /** A daemon that is this test's own child, under `wrapper` if one is given. */
  spawnDaemon(wrapper = [], nodeFlags = []) {
    const [command, ...args] = [...wrapper, process.execPath, ...nodeFlags, join(this.world.cli, "../daemon.mjs")];
    return this.world.own(new Child(command, args, { env: this.world.env, cwd: this.world.home, input: "" }));
  }

  async startDaemon(wrapper = [], nodeFlags = []) {
    this.daemon = this.spawnDaemon(wrapper, nodeFlags);
    await this.ready();
  }

  /** Waits until the daemon has read every agent's log and holds the inbox. */
  async ready() {
    await until(
      async () => {
        const { agents } = await this.ask("agent/list", { scope: ALL });
        return KINDS.every((kind) => agents.find(({ name }) => name === kind)?.history.messageCount > 0);
      },
      { what: () => `the daemon to list every agent: ${this.daemon?.stderr}` },
    );
    await this.collect();
  }

  async steps(count) {
    for (let left = count; left > 0; left--) {
      const worker = this.random.pick(this.#workers);
      if (worker.turn) this.#advance(worker);
      else this.#begin(worker, this.random.pick(TURNS));
      await sleep(this.random.between(2, 12));
    }
  }

  /** Takes what the inbox holds, and acknowledges it. What has been acknowledged must never come again. */
  async collect() {
    const { outcomes } = await this.ask("inbox", { as: "faults", scope: ALL, limit: 500 });
    for (const outcome of outcomes) {
      expect(outcome.id).toBeGreaterThan(this.#acknowledged);
      expect(outcome).toEqual(this.delivered.get(outcome.id) ?? outcome);
      this.delivered.set(outcome.id, outcome);
    }
    const ack = outcomes.at(-1)?.id;
    if (ack === undefined) return;
    await this.ask("inbox", { as: "faults", scope: ALL, ack, limit: 1 });
    this.#acknowledged = ack;
  }

  /** Ends every open turn, then gives each agent one more, whose outcome shows that no other is still to come. */
  async finishTurns() {
    for (const worker of this.#workers) {
      while (worker.turn) this.#advance(worker);
      await sleep(2);
      this.#begin(worker, TURNS[0]);
      while (worker.turn) this.#advance(worker);
    }
  }

  /** Every message and every outcome is there once, in order. */
  async expectNothingLostOrDoubled() {
    await this.finishTurns();
    for (const { agent, outcomes } of this.#workers) {
      const announced = () =>
        [...this.delivered.values()]
          // A turn that a slow machine leaves open for long enough is rightly called stalled.
          .filter((outcome) => outcome.agent.name === agent.kind && outcome.outcome !== "stalled")
          .map(describeOutcome);
      const hasLast = async () => {
        await this.collect();
        return announced().includes(outcomes.at(-1));
      };
      await until(hasLast, { what: () => `${outcomes.at(-1)}, after ${announced().slice(-5)}` });
      expect(announced(), agent.kind).toEqual(outcomes);
      await this.expectMessages(agent);
    }
  }

  async expectMessages(agent, target = agent.kind) {
    const messages = [];
    for (let more = true; more; ) {
      const page = await this.ask("agent/read", {
        target,
        scope: ALL,
        limit: 500,
        full: true,
        before: messages[0]?.ref,
      });
      messages.unshift(...page.agent.messages);
      more = page.more.before;
    }
    expect(messages.map(({ role, text }) => ({ role, text }))).toEqual(
      agent.written.map(({ role, text }) => ({
        role,
        text: role === "tool_result" ? expect.stringContaining(text) : text,
      })),
    );
  }

  get outcomeCount() {
    return this.#workers.reduce((sum, { outcomes }) => sum + outcomes.length, 0);
  }

  #begin(worker, turn) {
    const id = `${worker.agent.kind}-${worker.outcomes.length}`;
    worker.turn = turn(worker.agent.prompt(`Prompt ${id}`), id);
  }

  #advance(worker) {
    const { done, value } = worker.turn.next();
    if (!done) return;
    worker.outcomes.push(value);
    worker.turn = undefined;
  }
}
