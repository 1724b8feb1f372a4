import type { Clock } from "@shepherd/base/clock";
import { Notifier } from "@shepherd/base/notifier";
import type { Agent, CheckedRequest, Resume, WatchEvent } from "@shepherd/protocol";
import type { Directory } from "../../agents/directory.ts";
import type { Runner } from "../../agents/runner/runner.ts";
import { idOf, isInScope, isShown, openSpanOf } from "../../agents/state.ts";
import { outcomeView } from "../../agents/view.ts";
import type { ResolvedScope } from "../../panes/location.ts";
import type { StoredEvent } from "../../store/state-schema.ts";
import type { Store } from "../../store/store.ts";
import { type Cursor, formatCursor, parseCursor } from "./cursor.ts";
import { messagesOf } from "./messages.ts";
import { isUnheard, rangesAfter, resumeAtEnd } from "./resume.ts";

const EVENTS_AT_ONCE = 50;

export interface WatchParts {
  runner: Runner;
  directory: Directory;
  store: Store;
  clock: Clock;
}

/**
 * One `watch` stream. Messages and outcomes are read from the table of events only as fast as the client takes them,
 * and the changes of one agent merge while it lags, so a slow client costs a cursor and a set of ids.
 */
export class Watch {
  readonly #parts: WatchParts;
  readonly #request: CheckedRequest<"watch">;
  readonly #scope: ResolvedScope;
  /** The agents that the client has been told of, each with the JSON that it was last sent. */
  readonly #listed = new Map<string, string>();
  readonly #changed = new Set<string>();
  /**
   * The agents whose logs were still being read when the client connected. Their next messages reach back before that,
   * so they are checked against where the client stands.
   */
  readonly #catchingUp = new Map<string, Resume>();
  #cursor: Cursor = { from: 0, seq: 0 };
  #after = 0;

  constructor(parts: WatchParts, request: CheckedRequest<"watch">, scope: ResolvedScope) {
    this.#parts = parts;
    this.#request = request;
    this.#scope = scope;
  }

  async *events(signal: AbortSignal): AsyncGenerator<WatchEvent> {
    const { runner, store } = this.#parts;
    const notifier = new Notifier(signal);
    const onAgent = (id: string) => {
      if (!this.#listed.has(id) && !this.#belongs(id)) return;
      this.#changed.add(id);
      notifier.notify();
    };
    runner.on("agent", onAgent).on("events", notifier.notify);
    try {
      const readEvents = store.events.reader(this.#scope, EVENTS_AT_ONCE);
      yield* this.#begin();
      do {
        // These three are taken together, so that an agent is added before its first message and removed after its last.
        const events = readEvents(this.#cursor.from);
        const end = events.length < EVENTS_AT_ONCE ? store.events.ids.latest + 1 : null;
        const { present = [], gone = [] } = Object.groupBy(this.#changed, (id) => this.#presenceOf(id));
        for (const id of present) yield* this.#agentEvent(id, true);
        for (const event of events) yield* this.#storedEvent(event);
        if (end === null) notifier.notify();
        else {
          this.#cursor = { from: end, seq: 0 };
          for (const id of gone) yield* this.#agentEvent(id, false);
        }
      } while (await notifier.wait());
    } finally {
      runner.off("agent", onAgent).off("events", notifier.notify);
    }
  }

  #belongs(id: string): boolean {
    const agent = this.#parts.directory.live(id);
    return agent !== undefined && isShown(agent) && isInScope(agent.record, this.#scope);
  }

  /** An agent that is ending is not removed yet, since its last messages are still to come. */
  #presenceOf(id: string): "present" | "gone" | "ending" {
    if (this.#belongs(id)) return "present";
    return (this.#parts.directory.live(id)?.phase ?? "running") === "running" ? "gone" : "ending";
  }

  /** Sends `ready`, and then whatever the request asks for from before the cursor. */
  async *#begin(): AsyncGenerator<WatchEvent> {
    const { directory, store, runner, clock } = this.#parts;
    const { snapshot, after, types, rewindMs } = this.#request;
    const rewound = rewindMs && formatCursor({ from: store.events.firstSince(clock.now() - rewindMs), seq: 0 });
    const cursor = this.#request.cursor ?? rewound;
    const resume = cursor ? undefined : this.#request.resume;
    const end = { from: store.events.ids.latest + 1, seq: 0 };
    // A cursor beyond the end is from another home, or from before a backup was restored.
    this.#cursor = cursor && parseCursor(cursor).from < end.from ? parseCursor(cursor) : end;
    const { from } = this.#cursor;
    const nextOutcomeId = store.events.firstOutcomeFrom(from) ?? store.outcomes.ids.latest + 1;
    this.#after = after ?? nextOutcomeId - 1;

    const shown = directory.shown(this.#scope);
    const position = resume ?? resumeAtEnd(shown, clock.now());
    for (const agent of cursor ? [] : shown) {
      const isBehind = openSpanOf(agent) && !runner.logs.of(idOf(agent))?.isCurrent;
      if (isBehind) this.#catchingUp.set(idOf(agent), position);
    }
    // An agent that has gone since the cursor is listed until its remaining events have been sent.
    const ids = new Set([...shown.map(idOf), ...store.events.agentsFrom(from, this.#scope)]);
    const agents = [...ids].flatMap((id) => this.#viewOf(id) ?? []);
    for (const agent of agents) {
      this.#listed.set(agent.id, JSON.stringify(agent));
      this.#changed.add(agent.id);
    }
    const missed = resume && types.includes("message") ? this.#missedBy(resume, ids) : [];

    yield { type: "ready", after: this.#after, ...(snapshot && { agents, resume: position }), ...this.#place() };
    for (const { span, range } of missed) {
      for await (const { entry, event } of messagesOf(directory, span, range)) {
        if (isUnheard(position, span, entry)) yield { ...event, ...this.#place() };
      }
    }
    for (const outcome of types.includes("outcome") ? store.outcomes.after(this.#after, this.#scope) : []) {
      if (outcome.id >= nextOutcomeId) break;
      yield { type: "outcome", ...outcomeView(outcome), ...this.#place() };
    }
  }

  #missedBy(resume: Resume, shownIds: Set<string>) {
    const { directory, store } = this.#parts;
    return [...new Set([...Object.keys(resume.refs), ...shownIds])].flatMap((id) => {
      const record = directory.record(id);
      return record && isInScope(record, this.#scope) ? rangesAfter(resume, store.spans.ofAgent(id)) : [];
    });
  }

  *#agentEvent(id: string, isPresent: boolean): Generator<WatchEvent> {
    // If it has come or gone while earlier events were sent, the next round deals with it.
    if (this.#belongs(id) !== isPresent) return;
    this.#changed.delete(id);
    const agent = this.#request.types.includes("agent") ? this.#viewOf(id) : undefined;
    const [before, json] = [this.#listed.get(id), JSON.stringify(agent ?? null)];
    if (isPresent) this.#listed.set(id, json);
    else this.#listed.delete(id);
    const change = isPresent ? json !== before && (before ? "changed" : "added") : before && "removed";
    if (agent && change) yield { type: "agent", change, agent, ...this.#place() };
  }

  async *#storedEvent({
    id,
    agentId,
    outcomeId,
    conversationId,
    after,
    through,
  }: StoredEvent): AsyncGenerator<WatchEvent> {
    const { directory, store } = this.#parts;
    const { types } = this.#request;
    const next = { from: id + 1, seq: 0 };
    const span = conversationId && types.includes("message") && directory.spanOf(agentId, conversationId);
    if (span) {
      const position = this.#catchingUp.get(agentId);
      this.#catchingUp.delete(agentId);
      const range = { after: Math.max(after, id === this.#cursor.from ? this.#cursor.seq : 0), through };
      for await (const { entry, isLast, event } of messagesOf(directory, span, range)) {
        this.#cursor = isLast ? next : { from: id, seq: entry.seq };
        if (!position || isUnheard(position, span, entry)) yield { ...event, ...this.#place() };
      }
    }
    this.#cursor = next;
    const outcome = outcomeId && outcomeId > this.#after && types.includes("outcome") && store.outcomes.find(outcomeId);
    if (outcome) yield { type: "outcome", ...outcomeView(outcome), ...this.#place() };
  }

  #viewOf(id: string): Agent | undefined {
    const { directory } = this.#parts;
    const record = directory.record(id);
    return record && directory.view(record);
  }

  #place(): { cursor: string } {
    return { cursor: formatCursor(this.#cursor) };
  }
}
