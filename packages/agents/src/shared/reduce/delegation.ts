// What a conversation knows of the subagents that it starts.

import type { Delegation } from "../../model.ts";
import { joinLines } from "./join-lines.ts";
import type { State } from "./state.ts";
import { MAX_DESCRIPTION_CHARS } from "./tool-input.ts";

const PROMPT_CHARS = 1000;
const MAX_DETACHED = 32;
const MAX_IDS = 200;

/** The arguments of a call that starts a subagent. They come from a log, so any of them may be of another type. */
export interface Delegated {
  description?: unknown;
  prompt?: unknown;
  sessionId?: string | null;
}

const textOf = (value: unknown, chars: number) => (typeof value === "string" ? value.slice(0, chars) : "");

/** A subagent with no description is described by its prompt. */
export function delegationOf({ description, prompt, sessionId = null }: Delegated, at: number): Delegation {
  const words = textOf(description, MAX_DESCRIPTION_CHARS) || textOf(prompt, MAX_DESCRIPTION_CHARS);
  return { sessionId, description: joinLines(words), prompt: textOf(prompt, PROMPT_CHARS).trim(), at };
}

/** A subagent in the past that a fork copied belongs to the original. */
export function noteSubagent(state: State<unknown>, id: string): void {
  if (!state.inherited && !state.subagentIds.includes(id))
    state.subagentIds = [...state.subagentIds, id].slice(-MAX_IDS);
}

/** Starts a subagent that goes on by itself, or sets one to work again. */
export function detach(state: State<unknown>, sessionId: string, description: string): void {
  noteSubagent(state, sessionId);
  if (state.inherited || state.detached.some((other) => other.sessionId === sessionId)) return;
  state.detached = [...state.detached, { sessionId, description, prompt: "", at: state.at }].slice(-MAX_DETACHED);
}

export function endDetached(state: State<unknown>, sessionId: string): void {
  state.detached = state.detached.filter((other) => other.sessionId !== sessionId);
}

/** Stands for the instructions to the model with which agents answer the start of a subagent. */
export function launchReceipt(id: string): string {
  return `Started subagent ${id} in the background.`;
}

/** A subagent's own words, and the id by which its conversation can be read. */
export function subagentReport(words: string, id: string | null | undefined): string {
  return id ? `${words.trim()}\n(subagent ${id})`.trimStart() : words.trim();
}
