import type { TurnState } from "@shepherd/protocol";
import type { BackgroundTask, Delegation, Ending, TurnRecord } from "../../model.ts";
import { joinLines } from "./join-lines.ts";
import { MAX_DESCRIPTION_CHARS } from "./tool-input.ts";

export interface ToolCall {
  id: string;
  /** The `seq` of the latest entry when it was made, which with its id names it in the store. */
  after: number;
  name: string;
  /** The input in a few words. */
  input: string;
  /** The tool puts a question to the person. */
  asks: boolean;
  /** The subagent that the call runs. */
  delegation?: Delegation;
}

export interface Turn {
  open: boolean;
  /** Where and when it began. Null before the first turn. */
  start: Pick<TurnRecord, "after" | "at" | "prompt"> | null;
  /** Something that the model may or may not answer has come since the ending, such as a slash command. */
  hasPendingInput: boolean;
  ending: Ending | null;
  /** How many endings there have been. */
  endings: number;
  /** The latest thing that the model said in this turn. */
  answer: number | null;
  calls: ToolCall[];
  /** Calls that their turn left unanswered. A result may still come. */
  unansweredCalls: ToolCall[];
  background: BackgroundTask[];
}

const MAX_CALLS = 256;
const MAX_TASKS = 32;
const STATES = { completed: "finished", failed: "failed", interrupted: "interrupted" } as const;

export function noTurn(): Turn {
  return {
    open: false,
    start: null,
    hasPendingInput: false,
    ending: null,
    endings: 0,
    answer: null,
    calls: [],
    unansweredCalls: [],
    background: [],
  };
}

/** A failure or an interrupt is never held, since the person must hear of it at once. */
export function isHeld({ ending, background }: Turn): boolean {
  return ending?.outcome === "completed" && !ending.inherited && background.some(({ kind }) => kind !== "shell");
}

/** Whether new input would steer this turn, rather than start another. */
export function goesOn(turn: Turn): boolean {
  return turn.open || isHeld(turn);
}

/** Opens the turn for new input, which abandons the calls that were open. */
export function begin(turn: Turn): void {
  turn.open = true;
  turn.hasPendingInput = false;
  turn.ending = null;
  abandonCalls(turn);
}

export function finish(turn: Turn, ending: Omit<Ending, "serial" | "held">): void {
  turn.open = false;
  turn.hasPendingInput = false;
  turn.ending = { serial: ++turn.endings, held: false, ...ending };
  abandonCalls(turn);
}

export function startTask(turn: Turn, task: BackgroundTask): void {
  const tasks = turn.background.filter(({ id }) => id !== task.id);
  // A shell holds no ending, so it is the first to be forgotten.
  const oldestShell = tasks.findIndex(({ kind }) => kind === "shell");
  if (tasks.length === MAX_TASKS) tasks.splice(Math.max(oldestShell, 0), 1);
  turn.background = [...tasks, { ...task, description: joinLines(task.description.slice(0, MAX_DESCRIPTION_CHARS)) }];
}

export function openCall(turn: Turn, call: ToolCall): void {
  if (turn.calls.push(call) > MAX_CALLS) turn.calls.shift();
}

export function findCall(turn: Turn, id: string): ToolCall | undefined {
  return turn.calls.find((call) => call.id === id) ?? turn.unansweredCalls.find((call) => call.id === id);
}

export function closeCall(turn: Turn, id: string): ToolCall | undefined {
  return take(turn.calls, id) ?? take(turn.unansweredCalls, id);
}

function take(calls: ToolCall[], id: string): ToolCall | undefined {
  const index = calls.findIndex((call) => call.id === id);
  return index < 0 ? undefined : calls.splice(index, 1)[0];
}

function abandonCalls(turn: Turn): void {
  if (turn.calls.length === 0) return;
  turn.unansweredCalls = turn.calls;
  turn.calls = [];
}

export function describeTurn(turn: Turn): { turn: TurnState | null; activity: string | null } {
  if (!turn.open) return { turn: turn.ending && STATES[turn.ending.outcome], activity: null };
  const question = turn.calls.find((call) => call.asks);
  if (question) return { turn: "waiting", activity: joinLines(question.input || question.name) };
  // Calls run, and ask for approval, in order.
  const call = turn.calls[0];
  return { turn: "working", activity: call ? joinLines(call.input ? `${call.name}: ${call.input}` : call.name) : null };
}
