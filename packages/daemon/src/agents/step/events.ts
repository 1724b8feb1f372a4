// What goes into `step`, and what comes out of it besides the next state.
import type { LogLocation } from "@shepherd/agents";
import type { Position } from "@shepherd/archive/store/position";
import type { PaneBinding } from "../../binding/pane.ts";
import type { SessionSnapshot } from "../../panes/snapshot.ts";
import type { AgentRecord, StoredNote } from "../../store/records.ts";
import type { Span } from "../../store/state-schema.ts";
import type { LogView } from "../outcomes/evaluation.ts";
import type { SubagentLog } from "../outcomes/subagents.ts";
import type { DraftOutcome } from "../outcomes/wording.ts";

/** The conversation that an agent has open, as the archive has it at one moment. */
export interface LogSnapshot {
  /** What the outcome rules need of it. Null while it holds no turn. */
  view: LogView | null;
  /** Masked and cut, since it is stored with the agent. */
  title: string | null;
  position: Position;
  epoch: string;
  /** The log has been read and stored to its end. */
  isCurrent: boolean;
  isUnreadable: boolean;
  /** The messages up to this `seq` are from before the agent joined, or have been credited to it already. */
  knownThrough: number;
  /** The messages up to this `seq` have been credited to other spans. */
  othersThrough: number;
  /** The latest timestamp at which another span of the conversation closed, or 0. */
  othersLeftAt: number;
}

/** The ids that a commit gave to an agent's outcomes. */
export interface Commit {
  agentId: string;
  lastOutcome?: StoredNote;
  pastOutcome?: StoredNote;
}

export type AgentEvent =
  /** The agents that an earlier daemon left in `state.db`. */
  | { type: "restored"; agents: { record: AgentRecord; span: Span | null }[] }
  /** Every session has been listed once. */
  | { type: "started" }
  | { type: "session"; session: SessionSnapshot; deadPids: number[] }
  | { type: "bindings"; bindings: [agentId: string, binding: PaneBinding][] }
  /** The agent's log has grown or has been checked. `log` is null when it has no conversation open. */
  | { type: "log"; agentId: string; log: LogSnapshot | null; subagentLogs?: SubagentLog[] }
  /** The answer to `readLast`. `cutAt` is the timestamp up to which `log` goes, if another agent wrote the rest. */
  | { type: "lastRead"; agentId: string; log: LogSnapshot | null; cutAt?: number }
  /** The user has had a conversation erased that this agent has left. */
  | { type: "forgotten"; span: Span }
  | { type: "stored"; commits: Commit[] };

/** The writes of one step go into `state.db` together, or wait together. */
export type Write =
  | { type: "saveAgent"; record: AgentRecord }
  | { type: "saveSpan"; span: Span }
  /** Credits the messages with `after < seq <= through` to the agent, and publishes them. */
  | { type: "messages"; record: AgentRecord; conversationId: string; after: number; through: number }
  /** A `pastOutcome` gets an id like any other, but is delivered to nobody. */
  | { type: "outcome" | "pastOutcome"; record: AgentRecord; draft: DraftOutcome; location: LogLocation | null }
  /** Gives the agent's latest outcome, which is a block, the question that its log has only now revealed. */
  | { type: "question"; record: AgentRecord; text: string };

export type Effect =
  | { type: "write"; write: Write }
  /** Follows this log for the agent, in place of any other. */
  | { type: "follow"; agentId: string; location: LogLocation | null }
  /** Catches up with the agent's log, and answers with a `log` event. */
  | { type: "read"; agentId: string }
  /** Does the same at this time, in place of any earlier request. */
  | { type: "readAt"; agentId: string; at: number | null }
  /** Reads the log that the agent is leaving to its end, and answers with a `lastRead` event. */
  | { type: "readLast"; agentId: string }
  | { type: "bind" }
  /** Tells waits, streams and the sidebar to look at the agent again. */
  | { type: "notify"; agentId: string };
