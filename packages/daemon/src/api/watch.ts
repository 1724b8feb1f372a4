import { toMessage } from "@shepherd/archive/present/message";
import { parseRef, refOf } from "@shepherd/archive/present/refs";
import { Notifier } from "@shepherd/base/notifier";
import type { CheckedRequest, Resume, WatchEvent } from "@shepherd/protocol";
import { type Area, contains } from "../agents/area.ts";
import type { LiveAgent } from "../agents/live-agent.ts";
import type { Services } from "../services.ts";
import { agentView, summaryView } from "../views/agent-view.ts";

const PAGE = 50;

/** How far a reader has been told of an agent's log. Without an epoch, the log had not been read yet. */
interface Position {
  epoch: string | undefined;
  seq: number;
  /** The key of a log that was empty, so that all it comes to hold is new. */
  emptyLog?: string;
}

function positionAtEnd({ log }: LiveAgent): Position {
  return {
    epoch: log?.isCurrent ? log.epoch : undefined,
    seq: log?.tip ?? 0,
    emptyLog: log?.isCurrent && !log.tip ? log.id : undefined,
  };
}

function resumedPosition({ id, log }: LiveAgent, { refs }: Resume): Position {
  const ref = parseRef(refs[id] ?? "");
  if (!ref || ref.key !== log?.id) return { epoch: undefined, seq: 0 };
  return { epoch: log.epoch, seq: ref.seq, emptyLog: ref.seq === 0 ? log.id : undefined };
}

function resumeAtEnd(agents: LiveAgent[], since: number): Resume {
  const refs = agents.flatMap(({ id, log }) => (log?.isCurrent ? [[id, refOf(log.id, log.tip)]] : []));
  return { since: new Date(since).toISOString(), refs: Object.fromEntries(refs) };
}

/** In a log that is new to the reader, what came before `since`, or before the agent moved to it, is history. */
function positionInNewLog(agent: LiveAgent, before: Position, since: number): Position {
  const recent = agent.log?.entries({ from: "newest", limit: PAGE, notices: false }) ?? [];
  const wasEmpty = before.emptyLog === agent.log?.id;
  const first = recent.find((entry) => wasEmpty || entry.at > Math.max(since, agent.logSince));
  return { ...positionAtEnd(agent), ...(first && { seq: first.seq - 1 }) };
}

function* newMessages(agent: LiveAgent, position: Position, since: number): Generator<WatchEvent> {
  const { log } = agent;
  if (!log?.isCurrent) return;
  if (!position.epoch || position.epoch !== log.epoch)
    Object.assign(position, positionInNewLog(agent, position, since));
  while (position.epoch === log.epoch) {
    const entries = log.entries({ above: position.seq, from: "oldest", limit: PAGE, notices: false });
    const messages = entries.map((entry) => toMessage(entry, log.id, { full: false }));
    position.seq = entries.at(-1)?.seq ?? position.seq;
    for (const message of messages) yield { type: "message", ...message, agent: summaryView(agent.record.summary) };
    if (entries.length < PAGE) return;
  }
}

/**
 * Events are made from the index only as fast as the reader takes them, and changes of one agent merge while it lags.
 * So a slow reader costs a position for each agent and nothing more.
 */
export async function* watch(
  { fleet, changes, outcomes }: Services,
  { after, snapshot, resume, types }: CheckedRequest<"watch">,
  area: Area,
  signal: AbortSignal,
): AsyncGenerator<WatchEvent> {
  const since = resume ? Date.parse(resume.since) : Date.now();
  const agents = fleet.shown(area);
  const told = new Set(agents);
  // A position outlasts its agent's absence, as in a handoff, so that nothing is told twice or left out.
  const positions = new WeakMap(
    agents.map((agent) => [agent, resume ? resumedPosition(agent, resume) : positionAtEnd(agent)]),
  );
  const changed = new Set<LiveAgent>();
  const notifier = new Notifier(signal);
  const isInArea = ({ record }: LiveAgent) => contains(area, record.socketPath, record.summary);
  const onAgent = (agent: LiveAgent) => {
    if (told.has(agent) || (isInArea(agent) && (agent.isShown || positions.has(agent)))) changed.add(agent);
    else changed.delete(agent);
    if (changed.size > 0) notifier.notify();
  };
  const viewOf = (agent: LiveAgent) => agentView(agent.record, agent.log);

  function* messagesOf(agent: LiveAgent): Generator<WatchEvent> {
    const position = positions.get(agent) ?? { epoch: undefined, seq: 0 };
    positions.set(agent, position);
    if (types.includes("message")) yield* newMessages(agent, position, since);
  }

  function* agentEvents(agent: LiveAgent): Generator<WatchEvent> {
    const wasTold = told.delete(agent);
    if (agent.isShown && isInArea(agent)) told.add(agent);
    const change = told.has(agent) ? (wasTold ? "changed" : "added") : wasTold && "removed";
    if (change && types.includes("agent")) yield { type: "agent", change, agent: viewOf(agent) };
    yield* messagesOf(agent);
  }

  changes.on("agent", onAgent).on("outcome", notifier.notify);
  try {
    let lastId = after ?? outcomes.latestId();
    const state = snapshot && { agents: agents.map(viewOf), resume: resume ?? resumeAtEnd(agents, since) };
    yield { type: "ready", after: lastId, ...state };
    if (resume) for (const agent of agents) yield* messagesOf(agent);
    do {
      // Taken first and told last, so that an outcome follows the messages that led to it.
      const page = types.includes("outcome") ? outcomes.after(lastId, area, PAGE) : [];
      const scanned = page.length < PAGE ? outcomes.latestId() : 0;
      for (const agent of [...changed]) if (changed.delete(agent)) yield* agentEvents(agent);
      for (const outcome of page) yield { type: "outcome", ...outcome };
      lastId = Math.max(page.at(-1)?.id ?? lastId, scanned);
      if (page.length === PAGE) notifier.notify();
    } while (await notifier.wait());
  } finally {
    changes.off("agent", onAgent).off("outcome", notifier.notify);
  }
}
