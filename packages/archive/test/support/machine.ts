import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptedAgent } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import Sqlite from "better-sqlite3";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { lineOf } from "../../../agents/test/support/follow.ts";
import { Archive } from "../../src/archive.ts";
import { Health } from "../../src/store/health.ts";

export const DAY_MS = 86_400_000;

/** A Shepherd home and agents' folders, with a clock that moves a second at each look. */
export class Machine {
  home = testFolder();
  time = Date.UTC(2027, 0, 2);
  /** The monotonic clock, which only a test moves. */
  uptime = 0;
  agentsHome;
  roots = {};
  #agents = 0;
  #archive;

  constructor(agentsHome = testFolder()) {
    this.agentsHome = agentsHome;
    onTestFinished(() => this.stop());
  }

  now = () => {
    this.time += 1000;
    return this.time;
  };

  /** Opened on first use, and again after `stop`. */
  get archive() {
    const { home, now } = this;
    const logger = pino({ enabled: false });
    this.#archive ??= new Archive({
      home,
      logger,
      health: new Health(home, logger, () => {}),
      clock: { now, monotonic: () => this.uptime },
      places: { env: { HOME: this.agentsHome }, roots: this.roots },
    });
    return this.#archive;
  }

  async stop() {
    await this.#archive?.close();
    this.#archive = undefined;
  }

  addAgent(kind) {
    const agent = new ScriptedAgent({ kind, home: this.agentsHome, cwd: "/app", seed: ++this.#agents, now: this.now });
    onTestFinished(() => agent.close());
    return agent;
  }

  /** Follows an agent's log to its end, and releases it. */
  async read(agent) {
    const listener = () => {};
    const conversation = this.archive.follow(locationOf(agent), listener);
    await conversation.catchUp();
    this.archive.release(conversation, listener);
    return this.archive.view(locationOf(agent));
  }

  /** The rows that a query of index.db gives. */
  query(sql) {
    const database = new Sqlite(join(this.home, "index.db"), { readonly: true });
    const rows = database.prepare(sql).all();
    database.close();
    return rows;
  }

  /** Brings history up to date, and gives the rows of the conversations that have text, in the order they were read. */
  async history() {
    await this.archive.history.ensure({ wait: true });
    return this.query("select * from conversations where text_erased_at is null order by number");
  }

  /** All the bytes of the files in the home whose names begin with `prefix`. */
  bytesOf(prefix) {
    const names = readdirSync(this.home).filter((name) => name.startsWith(prefix));
    return Buffer.concat(names.map((name) => readFileSync(join(this.home, name))));
  }
}

export const locationOf = ({ kind, logPath, sessionId }) => ({ kind, path: logPath, sessionId });

export const entriesOf = (view) =>
  view.entries({ from: "oldest", limit: -1, notices: true }).map(({ whole: _, omittedChars: __, ...entry }) => entry);

export const linesOf = (view) => entriesOf(view).map(lineOf);
