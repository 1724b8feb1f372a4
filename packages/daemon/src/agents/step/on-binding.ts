// What the binder's answer does to an agent: it joins a conversation, moves to another, or turns out to be a new run.
import { isDeepStrictEqual } from "node:util";
import type { PaneBinding } from "../../binding/pane.ts";
import type { AgentRecord } from "../../store/records.ts";
import { switchLog } from "../outcomes/rules.ts";
import { conversationOf, latestBinding, type Move, type Now, openSpanOf, type TrackedAgent } from "../state.ts";
import type { Draft } from "./draft.ts";
import { hasNoLogToFind } from "./observe.ts";
import { joinConversation } from "./spans.ts";

/** An agent's appearance, or its change of log, is noticed within this time. */
const NOTICE_MS = 5000;
/** Work that Herdr shows this soon after a process has started may be its start-up. */
const START_UP_MS = 10_000;

/** A start's timestamp moves with the system's clock, so the system's own stamp for it is compared. */
function isAnotherProcess(before: PaneBinding | null, after: PaneBinding): boolean {
  if (!before?.process || !after.process) return false;
  return before.process.pid !== after.process.pid || before.memory?.stamp !== after.memory?.stamp;
}

/** A conversation that is named before its log exists is still the same one once the log is there. */
function isAnotherLog({ binding: before, tracker }: AgentRecord, after: PaneBinding): boolean {
  if (!before || !after.log) return false;
  if (tracker.settled) return tracker.settled.conversationId !== conversationOf(after);
  return before.memory?.session?.key !== after.memory?.session?.key;
}

function isLateLog(before: PaneBinding | null, after: PaneBinding): boolean {
  const key = before?.memory?.session?.key;
  return key !== undefined && key === after.memory?.session?.key && !before?.log && after.log !== null;
}

function earliestMove({ isBound, record, statusSince, move }: TrackedAgent, now: Now): Move["notBefore"] {
  if (move) return move.notBefore;
  if (!isBound) return null;
  // A first log may be found only when the work in it is well under way.
  const isLate = record.binding?.by === "none" && record.tracker.worked;
  return now.timestamp - (isLate ? now.monotonic - statusSince : 0) - NOTICE_MS;
}

function nextJoinsAfter(draft: Draft, { binding: before, joinsAfter }: AgentRecord, move: Move): number {
  const { process } = move.binding;
  // Without its process's start, a turn just before it appeared could as well be from the conversation's past.
  if (!before) return process ? Math.max(process.startedAt, joinsAfter - NOTICE_MS) : joinsAfter;
  // While its log was in doubt, the agent may have been writing to it all along.
  if (!before.log && !hasNoLogToFind(before)) return joinsAfter;
  // The last term undoes a time that lies in the future because the system's clock was set back.
  return Math.min(Math.max(joinsAfter, move.notBefore ?? draft.watchedUntil), draft.now.timestamp);
}

/** Makes a binding the agent's own. Its span of any other conversation must have been closed. */
export function adoptBinding(draft: Draft, agent: TrackedAgent, move: Move): TrackedAgent {
  const { binding } = move;
  const { record } = agent;
  let { tracker } = record;
  if (isAnotherLog(record, binding)) tracker = switchLog(tracker, move.notBefore ?? 0);
  if (!record.binding?.process && binding.process && draft.now.timestamp - binding.process.startedAt < START_UP_MS) {
    tracker = { ...tracker, starting: true };
  }
  const next = { ...record, binding, tracker, joinsAfter: nextJoinsAfter(draft, record, move) };
  const bound = { ...agent, record: isDeepStrictEqual(next, record) ? record : next, move: null, isBound: true };
  draft.effects.push({ type: "read", agentId: record.summary.id });
  return binding.log ? joinConversation(bound, binding.log) : bound;
}

export function onBinding(draft: Draft, before: TrackedAgent, binding: PaneBinding): TrackedAgent {
  if (before.phase !== "running") {
    // An agent can write its first turn and close before its log has been found.
    const isLate = before.phase === "ending" && !before.move && isLateLog(before.record.binding, binding);
    return isLate ? adoptBinding(draft, before, { binding, notBefore: earliestMove(before, draft.now) }) : before;
  }
  // The new run is added as an agent of its own when the session is next listed.
  if (isAnotherProcess(latestBinding(before), binding)) return { ...before, phase: "ending" };

  const askingSince = binding.waitingFor ? (before.askingSince ?? draft.now.monotonic) : null;
  // The binder answers with the very object that it was given when nothing has changed.
  if (before.isBound && binding === latestBinding(before) && askingSince === before.askingSince) return before;

  const agent = { ...before, askingSince };
  const move = { binding, notBefore: earliestMove(agent, draft.now) };
  const held = openSpanOf(agent)?.conversationId;
  return held && held !== conversationOf(binding)
    ? { ...agent, move, isBound: true }
    : adoptBinding(draft, agent, move);
}
