import { monotonicNow } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import { isHerdrError } from "@shepherd/herdr";
import type { Agent } from "@shepherd/protocol";
import type { Logger } from "pino";
import type { SessionMirror } from "../panes/session-mirror.ts";
import { dueReports, isBlank, type Report, TTL_MS, type Written, wantedReports } from "./plan.ts";

/** Herdr can take 100 ms to read a request, and serves each connection on a thread of its own. */
const CALLS_AT_ONCE = 8;

/** Keeps one session's tokens as they should be. */
export class Publisher {
  readonly publish = coalesced(() => this.#publish());
  readonly #mirror: SessionMirror;
  readonly #agents: () => Agent[];
  readonly #log: Logger;
  readonly #written: Written = new Map();
  #serverSince: number | null = null;

  constructor(mirror: SessionMirror, agents: () => Agent[], log: Logger) {
    this.#mirror = mirror;
    this.#agents = agents;
    this.#log = log;
  }

  async #publish(): Promise<void> {
    const { upSince, isHung } = this.#mirror;
    if (upSince === null || isHung) return;
    // A restart or a handoff loses every token.
    if (upSince !== this.#serverSince) this.#written.clear();
    this.#serverSince = upSince;

    const due = dueReports(wantedReports(this.#agents()), this.#written, monotonicNow());
    for (let start = 0; start < due.length; start += CALLS_AT_ONCE) {
      const answered = await Promise.all(due.slice(start, start + CALLS_AT_ONCE).map((report) => this.#send(report)));
      if (answered.includes(false)) return;
    }
  }

  /** A report that got no answer stays due. One that was refused waits, like any other, for a change or a renewal. */
  async #send(report: Report): Promise<boolean> {
    const { client, name } = this.#mirror;
    const { key, target, tokens } = report;
    const params = { source: "shepherd", tokens, ttl_ms: TTL_MS };
    try {
      if ("pane_id" in target) await client.call("pane.report_metadata", { ...params, ...target });
      else await client.call("workspace.report_metadata", { ...params, ...target });
    } catch (error) {
      if (!isHerdrError(error)) throw error;
      if (error.code.startsWith("herdr_") || error.code === "server_unavailable") return false;
      this.#log.debug({ session: name, ...target, code: error.code }, "Herdr refused sidebar tokens");
    }
    if (isBlank(report)) this.#written.delete(key);
    else this.#written.set(key, { ...report, at: monotonicNow() });
    return true;
  }
}
