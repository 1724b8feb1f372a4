import type { Archive, ConversationView } from "@shepherd/archive/archive";
import type { Agent } from "@shepherd/protocol";
import { isSameTerminal, type PaneLocation, type ResolvedScope } from "../panes/location.ts";
import type { Session } from "../panes/session.ts";
import type { Sessions } from "../panes/sessions.ts";
import type { AgentRecord } from "../store/records.ts";
import type { Span } from "../store/state-schema.ts";
import type { Store } from "../store/store.ts";
import type { LiveActivity } from "./activity/live-activity.ts";
import { type Credit, creditsOf } from "./credit.ts";
import type { Runner } from "./runner/runner.ts";
import { allAgents, conversationOf, findAgent, isInScope, isShown, paneOf, type TrackedAgent } from "./state.ts";
import { agentView } from "./view.ts";

interface Parts {
  runner: Runner;
  activity: LiveActivity;
  sessions: Sessions;
  store: Store;
  archive: Archive;
}

/** Looks up agents and their conversations: live ones in the runner's state, and ended ones in `state.db`. */
export class Directory {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Every agent that has not ended, also those that Herdr does not show for the moment. */
  tracked(scope: ResolvedScope = {}): TrackedAgent[] {
    return allAgents(this.#parts.runner.state).filter(({ record }) => isInScope(record, scope));
  }

  /** The agents that lists show, in Herdr's own order. */
  shown(scope: ResolvedScope = {}): TrackedAgent[] {
    const sockets = this.#parts.sessions.all.map(({ socketPath }) => socketPath);
    const sessionOf = ({ record }: TrackedAgent) => sockets.indexOf(record.socketPath);
    return this.tracked(scope)
      .filter(isShown)
      .sort((a, b) => sessionOf(a) - sessionOf(b) || a.order - b.order);
  }

  live(id: string): TrackedAgent | undefined {
    return findAgent(this.#parts.runner.state, id);
  }

  /** The agent that runs in a pane, even if it has not been bound yet. */
  inPane(pane: PaneLocation): TrackedAgent | undefined {
    const isPresent = (agent: TrackedAgent) => agent.phase === "running" && (agent.pane || isShown(agent));
    return this.tracked().find((agent) => isPresent(agent) && isSameTerminal(paneOf(agent.record), pane));
  }

  /** Where a pane is now, given any id that it has had. Herdr forgets a moved pane's old id at a handoff. */
  async locate(session: Session, paneId: string): Promise<PaneLocation | undefined> {
    const located = await session.locate(paneId);
    if (located) return located;
    const hasHadId = ({ record }: TrackedAgent) => [record.summary.paneId, ...record.formerPaneIds].includes(paneId);
    const agent = this.shown({ socketPath: session.socketPath }).find(hasHadId);
    return agent && paneOf(agent.record);
  }

  record(id: string): AgentRecord | undefined {
    return this.live(id)?.record ?? this.#parts.store.agents.find(id);
  }

  view(record: AgentRecord): Agent {
    const followed = this.#parts.runner.logs.of(record.summary.id);
    const span = followed ? undefined : this.presentSpan(record);
    return agentView(record, span ? this.#asSeenBy(span) : followed, this.#parts.activity.of(record.summary.id));
  }

  /** The span of the conversation that the agent has open, or had open when it ended. */
  presentSpan({ summary, binding }: AgentRecord): Span | undefined {
    const conversationId = conversationOf(binding);
    return conversationId ? this.spanOf(summary.id, conversationId) : undefined;
  }

  /** The agent's latest span of a conversation. */
  spanOf(agentId: string, conversationId: string): Span | undefined {
    const live = this.live(agentId)?.span;
    return live?.conversationId === conversationId ? live : this.#parts.store.spans.latest(agentId, conversationId);
  }

  /** As much of a conversation as a span holds. If the index has been rebuilt, its log is read again first. */
  async read(span: Span): Promise<ConversationView> {
    const { runner, archive } = this.#parts;
    const followed = runner.logs.of(span.agentId);
    if (span.leftAt === null && followed?.id === span.conversationId && followed.isCurrent) return followed;
    const log = await archive.read(span.location, span.end);
    return span.leftAt === null || span.end || !log.isStored ? log : this.#asSeenBy(span);
  }

  credits(conversationId: string): Credit[] {
    const { store, archive } = this.#parts;
    const [only, other] = store.spans.holdsOn(conversationId);
    if (!only) return [];
    // Nearly every conversation has had one agent, and while that agent has it open all of it is its own.
    if (!other && only.leftAt === null) return [{ agentId: only.agentId, after: 0, through: Number.MAX_SAFE_INTEGER }];
    const spans = store.spans.ofConversation(conversationId);
    return spans[0] ? creditsOf(spans, archive.view(spans[0].location)) : [];
  }

  #asSeenBy({ location, leftAt, end }: Span): ConversationView {
    const { archive } = this.#parts;
    return archive.view(location, end ?? (leftAt === null ? null : archive.view(location).positionAt(leftAt)));
  }
}
