import type { Delegation, LoggedUsage, LogSummary, Parent, RateLimit, StatedCost } from "../../model.ts";
import { type Branch, noBranch } from "./branch.ts";
import type { PlanVersion } from "./plan.ts";
import { describeTurn, isHeld, noTurn, type Turn } from "./turn.ts";
import type { Tokens } from "./usage.ts";

export type Fact = "sessionId" | "version" | "cwd" | "gitBranch" | "title" | "model";

/** All that a reader holds between records: plain data, of a size that does not follow the log's. */
export interface State<Own> {
  /** The highest `seq` given out. */
  seq: number;
  /** The time of the latest record that had one. */
  at: number;
  /** The records now being read are a past that a fork copied. */
  inherited: boolean;
  branch: Branch;
  turn: Turn;
  /** The last is the present one. The others are for a rewind to return to. */
  plans: PlanVersion[];
  /** Subagents that go on by themselves, and do not bring the agent back. */
  detached: Delegation[];
  subagentIds: string[];
  facts: Record<Fact, string | null>;
  parent: Parent | null;
  usage: LoggedUsage | null;
  statedCost: StatedCost | null;
  limits: RateLimit[];
  /** The latest reply that was counted, since a log may report one reply several times. */
  counted: { key: string; after: number; tokens: Tokens } | null;
  skipped: Record<string, number>;
  /** What only this agent's reader needs. */
  own: Own;
}

export function freshState<Own>(own: Own): State<Own> {
  return {
    seq: 0,
    at: 0,
    inherited: false,
    branch: noBranch(),
    turn: noTurn(),
    plans: [],
    detached: [],
    subagentIds: [],
    facts: { sessionId: null, version: null, cwd: null, gitBranch: null, title: null, model: null },
    parent: null,
    usage: null,
    statedCost: null,
    limits: [],
    counted: null,
    skipped: {},
    own,
  };
}

export function summarise(state: State<unknown>): LogSummary {
  const { facts, parent, usage, statedCost, limits, turn, skipped } = state;
  const ending = turn.ending && { ...turn.ending, held: isHeld(turn) };
  return {
    ...facts,
    parent,
    usage,
    statedCost,
    limits,
    ...describeTurn(turn),
    ending,
    background: turn.background,
    plan: state.plans.at(-1)?.steps ?? [],
    delegations: [...state.detached, ...turn.calls.flatMap(({ delegation }) => delegation ?? [])],
    subagentIds: state.subagentIds,
    skipped: { ...skipped },
  };
}
