// What a read of its log does to an agent: the outcome rules are run, and its new messages are credited to it.
import { isDeepStrictEqual } from "node:util";
import type { Observation } from "../outcomes/evaluation.ts";
import { evaluate } from "../outcomes/rules.ts";
import { unreportedEnd } from "../outcomes/unreported.ts";
import { draftOutcome } from "../outcomes/wording.ts";
import { hasReadLog, isLeaving, isShown, openSpanOf, type TrackedAgent } from "../state.ts";
import { type Draft, withRecord, write } from "./draft.ts";
import type { AgentEvent, LogSnapshot } from "./events.ts";
import { needsSubagents, observe } from "./observe.ts";
import { adoptBinding } from "./on-binding.ts";
import { awaitsLastHolder, leaveConversation, takeMessages } from "./spans.ts";

type EventOf<Type> = Extract<AgentEvent, { type: Type }>;

/** The turns of whoever had the conversation before are no news of this agent, however recently they ended. */
function withoutEarlierTurns(agent: TrackedAgent, { othersLeftAt }: LogSnapshot): TrackedAgent {
  const { tracker } = agent.record;
  if (hasReadLog(agent) || othersLeftAt <= tracker.since) return agent;
  return withRecord(agent, { tracker: { ...tracker, since: othersLeftAt } });
}

/** Keeps `record.pastOutcome` current, so that a wait on an agent at rest has only to read it. */
function withPastOutcome(draft: Draft, agent: TrackedAgent, seen: Observation, log: LogSnapshot | null): TrackedAgent {
  const { record } = agent;
  const { summary, pastOutcome: known } = record;
  if (agent.hasUnstoredOutcome) return agent;
  const ending = agent.expectsOutcome ? null : unreportedEnd(summary.state, seen.log, summary.lastOutcome);
  if (!ending) return { ...agent, hasUnreportedEnd: false };
  const past = draftOutcome(ending, log, null, log?.view?.latestEntryAt || record.firstSeenAt);
  const isKnown =
    known !== undefined &&
    known.id > (summary.lastOutcome?.id ?? 0) &&
    (["outcome", "at", "ref"] as const).every((field) => known[field] === past[field]);
  if (!isKnown) write(draft, { type: "pastOutcome", record, draft: past, location: agent.span?.location ?? null });
  return { ...agent, hasUnreportedEnd: true, hasUnstoredOutcome: !isKnown };
}

function runRules(
  draft: Draft,
  before: TrackedAgent,
  log: LogSnapshot | null,
  leaving: Observation["leaving"],
): TrackedAgent {
  let agent = log?.isCurrent ? withoutEarlierTurns(before, log) : before;
  const seen = observe(draft, agent, log, leaving);
  const result = evaluate(agent.record.tracker, seen, draft.timing);
  const { tracker, outcomes, lateQuestion, state, expectsOutcome } = result;
  const { summary, binding } = agent.record;
  const knownTitle = summary.title ?? null;
  const title = log && (log.isCurrent ? log.title : knownTitle);
  if (state !== summary.state || title !== knownTitle)
    agent = withRecord(agent, { summary: { ...summary, state, title } });
  if (!isDeepStrictEqual(tracker, agent.record.tracker)) agent = withRecord(agent, { tracker });
  agent = { ...agent, missedTransition: false, expectsOutcome, recheckAt: leaving ? null : result.recheckAt };

  // Messages are written first, so that a watcher gets an outcome after the messages that led to it.
  if (log?.isCurrent) agent = takeMessages(draft, agent, log, tracker.worked || outcomes.length > 0);
  const { record } = agent;
  const location = openSpanOf(agent)?.location ?? null;
  for (const outcome of outcomes) {
    const worded = draftOutcome(outcome, log, binding?.waitingFor ?? null, seen.timestamp);
    write(draft, { type: "outcome", record, draft: worded, location });
  }
  if (lateQuestion) write(draft, { type: "question", record, text: lateQuestion });

  if (outcomes.length > 0)
    return { ...agent, lastOutcomeAt: seen.now, hasUnstoredOutcome: true, hasUnreportedEnd: false };
  return leaving ? agent : withPastOutcome(draft, agent, seen, log);
}

export function onLog(draft: Draft, before: TrackedAgent, { log, subagentLogs }: EventOf<"log">): TrackedAgent {
  // While Herdr does not show the agent, the status that was last seen is no evidence.
  if (!isShown(before)) return { ...before, recheckAt: null };
  const agent = { ...before, subagentLogs: needsSubagents(before) ? (subagentLogs ?? before.subagentLogs) : [] };
  // Part of the log may be another agent's. Until a last read has decided that, it counts as not read yet.
  const isInDoubt = isLeaving(agent) || awaitsLastHolder(draft, agent);
  return runRules(draft, agent, log && isInDoubt ? { ...log, isCurrent: false } : log, null);
}

/** The ended record is stored, but never shown from memory: `endedAt` must not appear before the last outcome does. */
function end(draft: Draft, agent: TrackedAgent, log: LogSnapshot | null, leftAt: number): TrackedAgent {
  const endedAt = new Date(draft.now.timestamp).toISOString();
  const summary = { ...agent.record.summary, endedAt, updatedAt: endedAt, focused: false };
  const evaluated = runRules(draft, withRecord(agent, { summary }), log, "pane");
  const left = log ? leaveConversation(draft, evaluated, log.position, leftAt) : evaluated;
  write(draft, { type: "saveAgent", record: left.record });
  return { ...left, record: agent.record, phase: "ended" };
}

export function onLastRead(draft: Draft, agent: TrackedAgent, { log, cutAt }: EventOf<"lastRead">): TrackedAgent {
  const leftAt = cutAt ?? draft.now.timestamp;
  const { move } = agent;
  if (!move || !log) return agent.phase === "ending" ? end(draft, agent, log, leftAt) : agent;
  // A log that is only out of sight may come back, so its open turn is not closed.
  const evaluated = runRules(draft, agent, log, move.binding.log ? "log" : null);
  return adoptBinding(draft, leaveConversation(draft, evaluated, log.position, leftAt), move);
}
