import { monotonicNow } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import { isHerdrError } from "@shepherd/herdr";
import type { Agent } from "@shepherd/protocol";
import type { Logger } from "pino";
import type { Session } from "../panes/session.ts";
import { dueReports, isBlank, type Report, TTL_MS, type Written, wantedReports } from "./plan.ts";

/** Herdr can take 100 ms to read a request, and serves each connection on a thread of its own. */
const CALLS_AT_ONCE = 8;

/** Keeps one session's tokens as they should be. */
export class Publisher {
  readonly publish = coalesced(() => this.#publish());
  readonly #session: Session;
  readonly #agents: () => Agent[];
  readonly #logger: Logger;
  readonly #written: Written = new Map();
  #serverSince: number | null = null;

  constructor(session: Session, agents: () => Agent[], logger: Logger) {
    this.#session = session;
    this.#agents = agents;
    this.#logger = logger;
  }

  async #publish(): Promise<void> {
    const { upSince, isHung } = this.#session;
    if (upSince === null || isHung) return;
    // Herdr loses every token at a restart or a handoff.
    if (upSince !== this.#serverSince) this.#written.clear();
    this.#serverSince = upSince;

    const due = dueReports(wantedReports(this.#agents()), this.#written, monotonicNow());
    for (let start = 0; start < due.length; start += CALLS_AT_ONCE) {
      const answered = await Promise.all(due.slice(start, start + CALLS_AT_ONCE).map((report) => this.#send(report)));
      if (answered.includes(false)) return;
    }
  }

  /** Returns whether Herdr answered. If not, the report stays due, while a refused one waits for a change or a renewal. */
  async #send(report: Report): Promise<boolean> {
    const { client, name } = this.#session;
    const { key, target, tokens } = report;
    const params = { source: "shepherd", tokens, ttl_ms: TTL_MS };
    try {
      if ("pane_id" in target) await client.call("pane.report_metadata", { ...params, ...target });
      else await client.call("workspace.report_metadata", { ...params, ...target });
    } catch (error) {
      if (!isHerdrError(error)) throw error;
      if (error.code.startsWith("herdr_") || error.code === "server_unavailable") return false;
      this.#logger.debug({ session: name, ...target, code: error.code }, "Herdr refused sidebar tokens");
    }
    if (isBlank(report)) this.#written.delete(key);
    else this.#written.set(key, { ...report, at: monotonicNow() });
    return true;
  }
}
