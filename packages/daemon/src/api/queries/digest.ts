import type { ConversationView } from "@shepherd/archive/archive";
import { refOf } from "@shepherd/archive/present/refs";
import type { StoredTurn } from "@shepherd/archive/store/work-queries";
import { byDigestOrder } from "@shepherd/base/activity";
import { needsAttention } from "@shepherd/base/agent-state";
import { excerpt } from "@shepherd/base/excerpt";
import type { Agent, CheckedRequest, DigestEntry, DigestTurn, ResponseOf } from "@shepherd/protocol";
import { Attribution } from "../../agents/activity/attribution.ts";
import { idOf } from "../../agents/state.ts";
import type { ResolvedScope } from "../../panes/location.ts";
import type { Hold } from "../../store/span-store.ts";
import type { Span } from "../../store/state-schema.ts";
import { type ApiContext, inOneRead } from "../context.ts";
import { resolveScope } from "../scopes.ts";
import { agentsIn, byFile, fileSummariser } from "./files.ts";

const DEFAULT_PERIOD_MS = 8 * 3_600_000;
const MAX_TURNS = 100;
const TEXT_CHARS = 1000;

/** A turn as one agent left it. Its texts are read only if it is shown. */
interface AgentTurn extends StoredTurn {
  log: ConversationView;
  outcome: DigestTurn["outcome"];
}

/** What became of a turn that has no ending. */
function openOutcome({ state }: Agent, isPresent: boolean): DigestTurn["outcome"] {
  if (!isPresent) return "interrupted";
  if (state === "ended") return "exited";
  return state === "blocked" || state === "stalled" ? state : "working";
}

/** The agent's turns in one conversation. `span` is its latest there. */
function turnsIn(context: ApiContext, attribution: Attribution, agent: Agent, span: Span, since: number): AgentTurn[] {
  const { archive } = context;
  const [conversation] = archive.lineage.family(span.conversationId);
  if (!conversation) return [];
  const log = archive.view(span.location, span.end);
  const isPresent = agent.history.conversationId === span.conversationId;
  const goesOn = isPresent && (agent.history.turn === "working" || agent.history.turn === "waiting");
  const own = archive.work
    .turnsSince(conversation.number, since)
    .filter(({ from, at, ending }) => !ending?.inherited && attribution.agentAt(conversation, from, at) === agent.id);
  return own.flatMap((turn) => {
    // Another agent may have finished the turn after this one had left.
    const isOpen = (goesOn && turn === own.at(-1)) || (turn.ending?.seq ?? 0) > log.lastSeq;
    const ending = isOpen ? null : turn.ending;
    const isAwaited = isPresent && turn === own.at(-1) && needsAttention(agent.state);
    const activeAt = ending?.at ?? (agent.state === "working" ? since : log.latestEntryAt);
    if (activeAt < since && !isAwaited) return [];
    return { ...turn, log, ending, outcome: ending?.outcome ?? openOutcome(agent, isPresent) };
  });
}

function turnView(
  { log, from, at, prompts, ending, outcome }: AgentTurn,
  { history, waitingSince }: Agent,
): DigestTurn {
  const asked = prompts.flatMap((seq) => log.entry(seq) ?? []);
  const latest = log.latestSeq("assistant") >= from ? log.latest("assistant") : undefined;
  const said = ending ? log.describeEnding(ending) : { text: latest?.text, entry: latest };
  const text = outcome === "blocked" || outcome === "stalled" ? (history.activity ?? said.text) : said.text;
  const seq = (said.entry ?? asked[0])?.seq;
  const share = Math.max(Math.floor(TEXT_CHARS / asked.length), 100);
  return {
    prompt: asked.map((entry) => excerpt(entry.text, share)).join("\n") || null,
    outcome,
    text: text ? excerpt(text, TEXT_CHARS) : null,
    at: (outcome === "blocked" && waitingSince) || new Date(ending?.at ?? at).toISOString(),
    ref: seq ? refOf(log.id, seq) : null,
  };
}

/** An agent with no log still has the outcome that Herdr's status gave. */
function turnsWithoutLog({ lastOutcome, state }: Agent, since: number): DigestTurn[] {
  if (!lastOutcome || lastOutcome.confirmed || (Date.parse(lastOutcome.at) < since && !needsAttention(state)))
    return [];
  const { outcome, text, at, ref } = lastOutcome;
  return [{ prompt: null, outcome, text, at, ref }];
}

/** What an agent spent: in each span and, where nobody had the conversation before, in the past that it inherited. */
function usageOf({ archive, store }: ApiContext, holds: Hold[], since: number) {
  const periods = holds.map(({ conversationId: id, joinedAt, leftAt }) => {
    const earlier = store.spans.holdsOn(id).filter((other) => other.joinedAt < joinedAt);
    const from = Math.max(since, ...earlier.map((other) => Math.min(other.leftAt ?? joinedAt, joinedAt)));
    return { id, from, to: leftAt === null ? undefined : leftAt + 1 };
  });
  return archive.usage.during(periods);
}

/** Closing a workspace ends many agents that have long been idle, and each would be slow to describe. */
function mayHaveNews({ directory, store, archive }: ApiContext, agentId: string, since: number): boolean {
  if (directory.live(agentId)) return true;
  const conversations = store.spans
    .holdsBy(agentId)
    .flatMap(({ conversationId }) => archive.lineage.family(conversationId));
  return conversations.length === 0 || conversations.some(({ updatedAt }) => (updatedAt ?? 0) >= since);
}

function entriesIn(context: ApiContext, scope: ResolvedScope, since: number, brief: boolean): DigestEntry[] {
  const { directory, store } = context;
  const attribution = new Attribution(context);
  const summarise = fileSummariser(context, attribution, brief);
  const records = agentsIn(context, scope, since).flatMap(
    (id) => (mayHaveNews(context, id, since) && directory.record(id)) || [],
  );
  return records.map((record): DigestEntry => {
    const agent = directory.view(record);
    const holds = store.spans.holdsBy(agent.id).filter(({ leftAt }) => (leftAt ?? since) >= since);
    const turns = [...new Set(holds.map(({ conversationId }) => conversationId))]
      .flatMap((id) => directory.spanOf(agent.id, id) ?? [])
      .flatMap((span) => turnsIn(context, attribution, agent, span, since))
      .sort((one, other) => one.at - other.at);
    const shown = turns.slice(-MAX_TURNS).map((turn) => turnView(turn, agent));
    return {
      agent,
      turns: turns.length > 0 ? shown : turnsWithoutLog(agent, since),
      earlierTurns: turns.length - shown.length,
      files: byFile(attribution.editsBy(agent.id, since).filter(({ inherited }) => !inherited)).flatMap(summarise),
      usage: usageOf(context, holds, since),
    };
  });
}

export async function digest(context: ApiContext, request: CheckedRequest<"digest">): Promise<ResponseOf<"digest">> {
  const { directory, clock } = context;
  const since = request.since === undefined ? clock.now() - DEFAULT_PERIOD_MS : Date.parse(request.since);
  const scope = await resolveScope(context, request.scope);
  await context.activity.catchUp(directory.tracked(scope).map(idOf), { wait: true });

  const entries = inOneRead(context, () => entriesIn(context, scope, since, request.brief));
  const hasNews = ({ agent, turns, files }: DigestEntry) =>
    turns.length > 0 || files.length > 0 || needsAttention(agent.state) || agent.state === "working";
  return { since: new Date(since).toISOString(), agents: entries.filter(hasNews).sort(byDigestOrder) };
}
