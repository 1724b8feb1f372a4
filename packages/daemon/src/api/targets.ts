import type { Archive, ConversationView } from "@shepherd/archive/archive";
import { parseRef } from "@shepherd/archive/present/refs";
import { ShepherdError } from "@shepherd/base/errors";
import type { Scope } from "@shepherd/protocol";
import type { AgentRecord } from "../agents/agent-record.ts";
import type { Area } from "../agents/area.ts";
import type { Fleet } from "../agents/fleet.ts";
import type { AgentStore } from "../store/agent-store.ts";
import { summaryView } from "../views/agent-view.ts";
import { hasScopeFlags, type Scopes } from "./scopes.ts";
import { ambiguousTarget, matchTarget, targetNotFound } from "./target-rules.ts";

const REFRESH_MS = 1000;

/** Finds the agent, live or ended, and the log that a request names. */
export class Targets {
  readonly #fleet: Fleet;
  readonly #scopes: Scopes;
  readonly #store: AgentStore;
  readonly #archive: Archive;

  constructor(fleet: Fleet, scopes: Scopes, store: AgentStore, archive: Archive) {
    this.#fleet = fleet;
    this.#scopes = scopes;
    this.#store = store;
    this.#archive = archive;
  }

  byId(id: string): AgentRecord | undefined {
    return this.#fleet.find(id)?.record ?? this.#store.find(id);
  }

  async agent(target: string, scope: Scope): Promise<AgentRecord> {
    // A Shepherd id names one agent for good, so it needs no scope.
    const byId = this.byId(target);
    if (byId) return byId;
    const area = await this.#scopes.area(scope);
    const known = this.#match(target, area, scope);
    if (known) return known;
    // Its pane may be younger than the last look at Herdr.
    await this.#fleet.refresh(REFRESH_MS);
    const fresh = this.#match(target, area, scope);
    if (fresh) return fresh;
    this.#fleet.assertResponsive(area);
    throw targetNotFound(target, this.#summaries(area), this.#summaries({}));
  }

  /** The agent whose message a ref names; undefined when `target` is no ref of a known log. */
  agentOfRef(target: string): AgentRecord | undefined {
    const ref = parseRef(target);
    const id = ref && this.#store.logs({ key: ref.key }).at(-1)?.record.summary.id;
    return id ? this.byId(id) : undefined;
  }

  /** The agent's present log, read to its end. */
  async log(record: AgentRecord): Promise<ConversationView | null> {
    const live = this.#fleet.find(record.summary.id);
    if (!live) return record.binding?.log ? this.#archive.read(record.binding.log) : null;
    await this.#fleet.catchUp(live);
    return live.log;
  }

  /** The log and place that a ref names, which may be in a log that the agent has left. */
  async place(record: AgentRecord, text: string): Promise<{ log: ConversationView; seq: number }> {
    const ref = parseRef(text);
    const held = ref && this.#store.logs({ key: ref.key }).find((row) => row.record.summary.id === record.summary.id);
    const log = held && (await this.#archive.read(held.location));
    if (ref && log?.entry(ref.seq)) return { log, seq: ref.seq };
    const advice = "Take one from `shepherd agent read` or `shepherd search`.";
    throw new ShepherdError("ref_not_found", `"${text}" is not the ref of one of this agent's messages. ${advice}`);
  }

  #summaries(area: Area) {
    return this.#fleet.shown(area).map((agent) => summaryView(agent.record.summary));
  }

  #match(target: string, area: Area, scope: Scope): AgentRecord | undefined {
    let matches = matchTarget(target, this.#summaries(area));
    if (matches.length === 0 && !hasScopeFlags(scope)) {
      // An exact id is meant as it stands, in whichever workspace of the caller's session.
      const session = this.#summaries({ socketPath: area.socketPath });
      matches = session.filter((agent) => agent.paneId === target || agent.terminalId === target);
    }
    if (matches.length > 1) throw ambiguousTarget(target, matches);
    return matches[0] && this.byId(matches[0].id);
  }
}
