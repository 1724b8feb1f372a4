import { oneLine } from "@shepherd/base/text";
import type { TurnState } from "@shepherd/protocol";
import type { BackgroundTask, Ending } from "../../model.ts";

export interface ToolCall {
  id: string;
  name: string;
  input: string;
  /** The tool puts a question to the person. */
  asks: boolean;
}

export interface Turn {
  open: boolean;
  /** Something that the model may or may not answer has come since the ending, such as a slash command. */
  cued: boolean;
  ending: Ending | null;
  endings: number;
  /** The latest thing that the model said in this turn. */
  answer: number | null;
  calls: ToolCall[];
  /** Calls that their turn left unanswered. A result may still come. */
  strays: ToolCall[];
  background: BackgroundTask[];
}

const MAX_CALLS = 256;
const MAX_TASKS = 32;
/** Well above what is ever shown, so that a credential is masked before the cut reaches it. */
export const MAX_DESCRIPTION_CHARS = 1000;
const STATES = { completed: "finished", failed: "failed", interrupted: "interrupted" } as const;

export function noTurn(): Turn {
  return { open: false, cued: false, ending: null, endings: 0, answer: null, calls: [], strays: [], background: [] };
}

/** A failure or an interrupt is never held, since the person must hear of it at once. */
export function isHeld({ ending, background }: Turn): boolean {
  return ending?.outcome === "completed" && !ending.inherited && background.some(({ kind }) => kind !== "shell");
}

/** A prompt starts a turn, or steers one that is open or held. Returns the ending that this makes final. */
export function begin(turn: Turn): Ending | null {
  const goesOn = turn.open || isHeld(turn);
  const sealed = goesOn ? null : turn.ending;
  if (!goesOn) turn.answer = null;
  turn.open = true;
  turn.cued = false;
  turn.ending = null;
  abandonCalls(turn);
  return sealed;
}

/** The model is at work. After a cue that is a new turn; otherwise it takes the ending back, as a retry does. */
export function resume(turn: Turn): Ending | null {
  if (turn.open) return null;
  if (turn.cued) return begin(turn);
  turn.open = true;
  turn.ending = null;
  return null;
}

export function finish(turn: Turn, ending: Omit<Ending, "serial" | "held">): void {
  if (!turn.open) return;
  turn.open = false;
  turn.cued = false;
  turn.ending = { serial: ++turn.endings, held: false, ...ending };
  abandonCalls(turn);
}

export function startTask(turn: Turn, task: BackgroundTask): void {
  const tasks = turn.background.filter(({ id }) => id !== task.id);
  // The oldest shell makes room, or else the oldest task.
  if (tasks.length === MAX_TASKS)
    tasks.splice(
      Math.max(
        tasks.findIndex(({ kind }) => kind === "shell"),
        0,
      ),
      1,
    );
  turn.background = [...tasks, { ...task, description: oneLine(task.description.slice(0, MAX_DESCRIPTION_CHARS)) }];
}

export function openCall(turn: Turn, call: ToolCall): void {
  if (turn.calls.some((other) => other.id === call.id)) return;
  if (turn.calls.push(call) > MAX_CALLS) turn.calls.shift();
}

export function findCall(turn: Turn, id: string): ToolCall | undefined {
  return turn.calls.find((call) => call.id === id) ?? turn.strays.find((call) => call.id === id);
}

export function closeCall(turn: Turn, id: string): ToolCall | undefined {
  return take(turn.calls, id) ?? take(turn.strays, id);
}

function take(calls: ToolCall[], id: string): ToolCall | undefined {
  const index = calls.findIndex((call) => call.id === id);
  return index < 0 ? undefined : calls.splice(index, 1)[0];
}

function abandonCalls(turn: Turn): void {
  if (turn.calls.length === 0) return;
  turn.strays = turn.calls;
  turn.calls = [];
}

export function describeTurn(turn: Turn): { turn: TurnState | null; activity: string | null } {
  if (!turn.open) return { turn: turn.ending && STATES[turn.ending.outcome], activity: null };
  const question = turn.calls.find((call) => call.asks);
  if (question) return { turn: "waiting", activity: oneLine(question.input || question.name) };
  // Calls run, and ask for approval, in order.
  const call = turn.calls[0];
  return { turn: "working", activity: call ? oneLine(call.input ? `${call.name}: ${call.input}` : call.name) : null };
}
