import { mkdirSync, rmSync } from "node:fs";
import { setImmediate as nextTick } from "node:timers/promises";
import { ScriptedAgent, scratchDirectory } from "@shepherd/simulator";
import { Binder } from "../../src/binding/binder.ts";
import { screenOf } from "./screens.ts";

/** A machine with a clock and processes of its own, on which scripted agents write real logs for a real binder. */
export class ModelMachine {
  home = scratchDirectory();
  now = Date.now() - 3_600_000;
  /** Those in panes, and with `isOutsider` those that are not. */
  agents = [];
  /** The sessions of outsiders that have ended, for a later one to resume. */
  abandoned = [];
  bindings = new Map();
  binder = null;
  onRound = () => {};
  screenReads = 0;
  #nextPid = 100;
  #turns = 0;
  #ended = [];

  /**
   * `counts`: whether written bytes are counted, as on Linux. `showsWork`: whether Herdr sees turns. `hasScreens`:
   * whether panes show their conversations.
   */
  constructor({ kind, counts = true, showsWork = true, hasScreens = true }) {
    Object.assign(this, { kind, counts, showsWork, hasScreens });
    this.startDaemon();
  }

  startDaemon() {
    this.stopDaemon();
    const find = (pid) => this.agents.find((agent) => agent.facts.pid === pid);
    const processes = {
      inspect: async (pids) => pids.flatMap((pid) => find(pid)?.facts ?? []),
      stamps: async (pids) => new Map(pids.filter(find).map((pid) => [pid, find(pid).facts.stamp])),
      search: async () => this.agents.map(({ facts }) => facts),
      openFiles: async () => [],
      bytesWritten: (pid) => (this.counts ? (find(pid)?.written ?? null) : null),
    };
    const readScreen = async (id) => {
      this.screenReads++;
      const { script, notice } = find(Number(id));
      return this.hasScreens ? screenOf(script, { rows: 6, notice }) : "";
    };
    this.binder = new Binder({ env: { HOME: this.home }, roots: {}, processes, readScreen, now: () => this.now });
    this.bindings = new Map(JSON.parse(JSON.stringify([...this.bindings])));
  }

  stopDaemon() {
    this.binder?.close();
    this.binder = null;
  }

  /** Starts a process, which makes its first session a moment later. */
  async launch({ folder = "app", isOutsider = false, reports = false } = {}) {
    const cwd = `${this.home}/${folder}`;
    mkdirSync(cwd, { recursive: true });
    const pid = this.#nextPid++;
    const facts = {
      pid,
      parentPid: 1,
      startedAt: this.now,
      stamp: `${pid}`,
      argv: [this.kind],
      cwd,
      env: { HOME: this.home },
    };
    const agent = { facts, isOutsider, reports, status: "idle", written: 50_000, sessions: [], script: null };
    this.agents.push(agent);
    await this.pass(500);
    this.newSession(agent);
    return agent;
  }

  newSession(agent) {
    const seed = agent.facts.pid * 100 + agent.sessions.length;
    agent.script = new ScriptedAgent({
      kind: this.kind,
      home: this.home,
      cwd: agent.facts.cwd,
      seed,
      now: () => this.now,
    });
    if (agent.sessions.length > 0 && this.kind === "pi") agent.notice = "✓ New session started";
    agent.sessions.push(agent.script);
    agent.written += 50_000;
  }

  /** The agents take a turn together, all with the same prompt. */
  async turn(...agents) {
    const answer = ({ facts }) => `Agent ${facts.pid} has finished its work in turn ${++this.#turns}.`;
    for (const status of ["working", "done"]) {
      for (const agent of agents) {
        if (status === "working") agent.script.prompt("Go on with the plan");
        else agent.script.answer(answer(agent));
        agent.written += 50_000;
        if (this.showsWork) agent.status = status;
      }
      await this.pass(2000);
    }
  }

  exit(agent) {
    this.agents = this.agents.filter((other) => other !== agent);
    if (agent.isOutsider) this.abandoned.push(agent.script);
    this.#ended.push(agent);
  }

  /** Lets time pass, with a round of binding at once and then every second, or a few in a long wait. */
  async pass(ms) {
    const step = Math.max(1000, ms / 4);
    for (let left = ms; left > 0; left -= step) {
      this.now += 10;
      await this.#round();
      this.now += Math.min(step, left);
    }
  }

  bindingOf(agent) {
    return this.bindings.get(`${agent.facts.pid}`);
  }

  /** The session of this agent's that its pane is bound to: undefined for none, and "another's" for any other. */
  boundSession(agent) {
    const log = this.bindingOf(agent)?.log;
    if (!log) return undefined;
    const isBound = (script) => script.logPath === log.path && (log.sessionId ?? script.sessionId) === script.sessionId;
    return agent.sessions.find(isBound) ?? "another's";
  }

  close() {
    this.stopDaemon();
    for (const script of [...this.agents, ...this.#ended].flatMap(({ sessions }) => sessions)) script.close();
    rmSync(this.home, { recursive: true, force: true });
  }

  async #round() {
    if (!this.binder) return;
    // Lets the folder watches report.
    await nextTick();
    await nextTick();
    const panes = this.agents
      .filter(({ isOutsider }) => !isOutsider)
      .map(({ facts, status, reports, staleReport, script }) => ({
        agentId: `${facts.pid}`,
        kind: this.kind,
        status,
        cwd: facts.cwd,
        foregroundCwd: facts.cwd,
        terminalTitle: null,
        agentSession: (reports && (staleReport ?? script?.agentSession)) || null,
        processes: [{ pid: facts.pid, name: this.kind, argv: facts.argv, cwd: facts.cwd }],
        registration: null,
        previous: this.bindings.get(`${facts.pid}`) ?? null,
      }));
    this.bindings = await this.binder.bind(panes);
    this.onRound();
  }
}
