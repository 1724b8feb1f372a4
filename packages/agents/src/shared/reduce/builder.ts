import type { Role } from "@shepherd/protocol";
import type * as z from "zod";
import { MemoryStore } from "../../memory-store.ts";
import type { BackgroundTask, Ending, Entry, FileEdit, MessageStore, Parent, PlanStep } from "../../model.ts";
import { entriesAfter, recall, remember } from "./branch.ts";
import { type Delegated, delegationOf } from "./delegation.ts";
import { absolutePath, describePatch } from "./edits.ts";
import { fit } from "./fields.ts";
import { type LongLine, resolveLong } from "./long-line.ts";
import { COMPACTED, errorNotice } from "./notices.ts";
import { addVersion, type StepChange, versionsAt, withStep } from "./plan.ts";
import { type Fact, freshState, type State } from "./state.ts";
import { describeInput, inputAsJson } from "./tool-input.ts";
import { begin, closeCall, findCall, finish, goesOn, openCall, startTask, type ToolCall } from "./turn.ts";
import { addTokens, contextOf, count, figuresOf, type Reply, type Tokens } from "./usage.ts";

const MAX_FACT_CHARS = 1000;
const MAX_SKIP_REASONS = 32;
const MAX_ENDING_CHARS = 8000;
const YEAR_10000 = 253_402_300_800_000;

export interface CallOptions {
  /** The tool puts a question to the person. */
  asks?: boolean;
  /** What to describe the call by, where its input would read badly. */
  describedBy?: unknown;
  /** The call runs a subagent, whose task then describes it. */
  delegates?: Delegated;
}

/**
 * The terms into which every agent's records are translated: prompts, replies, calls, endings and branches. It keeps
 * the reader's state and the store in step.
 */
export class ConversationBuilder<Own> {
  /**
   * Each batch has its own builder. If none is alive at a full collection, V8 forgets their shape, and throws away all
   * the code that it has optimised for the readers.
   */
  static readonly keptAlive = new ConversationBuilder(freshState(null), new MemoryStore());

  readonly state: State<Own>;
  readonly own: Own;
  /** The least `seq` for the record being read. */
  minSeq = 0;
  /** Those of the records being read that were too long to be parsed whole. */
  longLines: LongLine[] = [];
  readonly #store: MessageStore;
  /** Only the log's tail is being read. */
  readonly #partial: boolean;

  constructor(state: State<Own>, store: MessageStore, partial = false) {
    this.state = state;
    this.own = state.own;
    this.#store = store;
    this.#partial = partial;
  }

  /** The record as `schema` describes it; one that does not fit is counted as skipped. */
  parse<T>(schema: z.ZodType<T>, record: unknown): T | undefined {
    const parsed = fit(schema, record);
    if (parsed === undefined) this.skip("malformed");
    return parsed;
  }

  skip(reason: string): void {
    const { skipped } = this.state;
    const name = reason.slice(0, 60);
    const key = name in skipped || Object.keys(skipped).length < MAX_SKIP_REASONS ? name : "unknown";
    skipped[key] = (skipped[key] ?? 0) + 1;
  }

  skipUnknown(type: unknown): void {
    this.skip(typeof type === "string" ? `unknown:${type}` : "unknown");
  }

  /** Dates what follows. A record without a usable time takes that of the one before. */
  time(value: string | number | null | undefined): void {
    const at = typeof value === "string" ? Date.parse(value) : value;
    if (at && at > 0 && at < YEAR_10000) this.state.at = Math.floor(at);
  }

  /** A fact keeps its latest value, but for the folder, which keeps its first. */
  setFact(fact: Fact, value: string | null | undefined): void {
    const { facts } = this.state;
    if (value && !(fact === "cwd" && facts.cwd)) facts[fact] = value.slice(0, MAX_FACT_CHARS);
  }

  setParent(relation: Parent["relation"], sessionId: string | null | undefined): void {
    if (sessionId) this.state.parent = { sessionId: sessionId.slice(0, MAX_FACT_CHARS), relation };
  }

  /** Counts a reply's tokens. Told again of the same reply, it keeps the later figures. */
  addUsage(tokens: Tokens, reply: Reply = {}): void {
    const { state } = this;
    const before = reply.id && state.counted?.key === reply.id ? state.counted : undefined;
    state.usage = addTokens(state.usage, tokens, before?.tokens);
    state.counted = reply.id ? { key: reply.id, after: before?.after ?? state.seq, tokens } : null;
    this.storeReply(tokens, reply, before?.after);
  }

  /** Stores a reply without adding it to the totals, for a log that states those itself. */
  storeReply(tokens: Tokens, reply: Reply, after = this.state.seq): void {
    const { id, provider = null, tier = null, relayed = false, at = this.state.at } = reply;
    // A request that failed reports zeros.
    if (contextOf({ ...tokens, context: null }) === 0 && !tokens.cost) return;
    const { inherited, facts } = this.state;
    const model = reply.model ?? facts.model;
    const figures = figuresOf(tokens);
    const key = id || `${at} ${figures.inputTokens} ${figures.outputTokens} ${figures.cacheReadTokens}`;
    this.#store.putReply({ after, at, key, inherited, relayed, provider, model, tier, ...figures });
  }

  prompt(text: string): number {
    const isNewTurn = this.#begin();
    const seq = this.#append("user", text);
    this.#storeTurn(isNewTurn ? seq : null);
    return seq;
  }

  /** Returns the new entry's `seq`, or 0 for blank text. */
  say(text: string): number {
    this.resume();
    if (text.trim() === "") return 0;
    this.state.turn.answer = this.#append("assistant", text);
    return this.state.turn.answer;
  }

  /** A compaction leaves a context of this size. Where the log does not say, that is unknown until the next reply. */
  compacted(contextTokens?: number | null): number {
    this.setContext(contextTokens);
    return this.notice(COMPACTED);
  }

  setContext(tokens?: number | null): void {
    if (this.state.usage) this.state.usage.contextTokens = count(tokens) || null;
  }

  notice(text: string, isError = false): number {
    return this.#append("notice", text, isError);
  }

  /** A call that is already open is left as it is. */
  call(id: string, name: string, input: unknown, { asks = false, ...options }: CallOptions = {}): void {
    this.resume();
    const { turn, seq } = this.state;
    if (turn.calls.some((other) => other.id === id)) return;
    const call = { id, after: seq, name, input: "", asks };
    openCall(turn, call);
    this.setInput(call, input, options);
  }

  /** Gives an open call its input, which some logs state only after its name. */
  setInput(call: ToolCall, input: unknown, { describedBy = input, delegates }: CallOptions = {}): void {
    if (delegates) call.delegation = delegationOf(delegates, call.delegation?.at ?? this.state.at);
    call.input = call.delegation?.description || describeInput(describePatch(input) ?? describedBy);
    const json = inputAsJson(input);
    const long = resolveLong(this.longLines, json, "json");
    const { id, after, name } = call;
    this.#store.putCall({ after, at: this.state.at, id, name, input: long?.text ?? json }, long?.whole);
  }

  findCall(id: string): ToolCall | undefined {
    return findCall(this.state.turn, id);
  }

  /** The whole input of a call that has no result yet. It is parsed anew, so ask only where it is needed. */
  wholeInput(callId: string): unknown {
    const call = this.findCall(callId);
    return call && this.#store.getInput(call);
  }

  /** A result never reopens a turn, because that of a cancelled call may follow the ending. */
  result(id: string, text: string, isError: boolean, name?: string | null): number {
    const { turn } = this.state;
    const call = closeCall(turn, id);
    const seq = this.#append("tool_result", text, isError, call ?? { name: name ?? "unknown", input: "" });
    if (call) this.#store.answerCall(call, seq);
    if (!turn.ending && !turn.open) {
      turn.open = true;
      this.#storeTurn();
    }
    return seq;
  }

  /** Fails the calls that are open, for a log that gives a stopped call no result. */
  stopCalls(): void {
    for (const { id } of [...this.state.turn.calls]) this.result(id, "Interrupted", true);
  }

  /** Records a change to a file that a call has made. */
  edit(callId: string, { path, added, removed }: FileEdit): void {
    const { seq: after, at, facts, inherited } = this.state;
    const edit = { path: absolutePath(path, facts.cwd), added: count(added), removed: count(removed) };
    if (path) this.#store.putEdit({ after, at, callId, inherited, ...edit });
  }

  /** Replaces the agent's to-do list. Nothing changes if `steps` is undefined. */
  setPlan(steps: PlanStep[] | undefined, { survivesRewind = false } = {}): void {
    const { state } = this;
    const turn = state.turn.start?.after ?? 0;
    if (steps) state.plans = addVersion(state.plans, { turn, seq: state.seq, steps, survivesRewind });
  }

  /** Adds, changes or removes one step of a list that the agent keeps outside the conversation. */
  putStep(id: string, change: StepChange): void {
    this.setPlan(withStep(this.state.plans.at(-1)?.steps ?? [], id, change), { survivesRewind: true });
  }

  /** Corrects an entry that the log has written again. */
  revise(seq: number, newText: string, isError = false): void {
    const found = this.#store.get(seq);
    const long = resolveLong(this.longLines, newText, "plain");
    const text = long?.text ?? newText;
    if (found && (found.text !== text || found.isError !== isError)) {
      this.#store.revise({ ...found, text, isError }, long?.whole);
    }
  }

  /** Turns the notice of a command into the prompt that it proved to be. */
  makePrompt(seq: number): void {
    const found = this.#store.get(seq);
    if (found) this.#store.revise({ ...found, role: "user" });
  }

  /** Starts a turn without a prompt, or steers the open one. */
  begin(): void {
    this.#begin();
    this.#storeTurn();
  }

  /** The model is at work. After pending input that is a new turn; otherwise it withdraws the ending, as a retry does. */
  resume(): void {
    const { turn } = this.state;
    if (turn.open) return;
    const earlier = turn.start?.after ?? 0;
    if (turn.hasPendingInput) this.#begin();
    turn.open = true;
    turn.ending = null;
    // The pending input may have been a command that has just been made a prompt.
    const prompt = turn.start ? undefined : this.entriesAfter(earlier).next().value;
    this.#storeTurn(prompt?.role === "user" ? prompt.seq : null);
  }

  /** Notes input that starts a turn only if the model answers it, such as a slash command. */
  notePendingInput(): void {
    this.state.turn.hasPendingInput = true;
  }

  startTask(task: BackgroundTask): void {
    startTask(this.state.turn, { ...task, at: this.state.at });
  }

  endTasks(hasEnded: (task: BackgroundTask) => boolean): void {
    const { turn } = this.state;
    turn.background = turn.background.filter((task) => !hasEnded(task));
  }

  complete(explicit = true): void {
    this.#finish("completed", explicit, this.state.turn.answer);
  }

  /** The log now says that the turn is over, so an ending that was only inferred is certain. */
  confirm(): void {
    const { turn } = this.state;
    if (!turn.ending || turn.hasPendingInput) return;
    turn.ending = { ...turn.ending, explicit: true };
    this.#storeTurn();
  }

  /** Shows the error, and ends the turn if one is open. */
  fail(error: string, explicit = true): void {
    this.#finish("failed", explicit, this.notice(errorNotice(error), true));
  }

  /** `partial` is cut-off text that is no message of its own. */
  interrupt(partial = ""): void {
    const { ending, hasPendingInput } = this.state.turn;
    // An interrupt shows that words which only seemed to be the answer were cut off.
    if (ending?.outcome === "completed" && !ending.explicit && !hasPendingInput) this.resume();
    const seq = this.notice(partial ? `Interrupted while writing: ${partial}` : "Interrupted");
    if (partial) this.#finish("interrupted", true, seq, partial.slice(0, MAX_ENDING_CHARS));
    else this.#finish("interrupted", true, this.state.turn.answer);
  }

  /** Notes where the branch stands at a record, so that a later record can name this place by `id`. */
  remember(id: string, value = this.state.branch.tip): void {
    remember(this.state.branch, this.#store, id, value);
  }

  /** When only the tail is being read, a place that lies before it counts as the start. */
  recall(id: string): number | undefined {
    return recall(this.state.branch, this.#store, id) ?? (this.#partial ? 0 : undefined);
  }

  isRemembered(id: string): boolean {
    return recall(this.state.branch, this.#store, id, true) !== undefined;
  }

  /** Where a record with this parent attaches. A parent that was lost to damage hides nothing. */
  placeOf(parentId: string | null | undefined): number {
    const { head, tip } = this.state.branch;
    if (parentId === undefined || parentId === head) return tip;
    return parentId === null ? 0 : (this.recall(parentId) ?? tip);
  }

  /** Goes to another place in the conversation, as the person does. Whatever the model says next is a new turn. */
  moveTo(tip: number): void {
    if (tip === this.state.branch.tip) return;
    this.setTip(tip);
    this.state.plans = versionsAt(this.state.plans, tip);
    this.notePendingInput();
  }

  /** Changes the live branch without touching the turn. */
  setTip(tip: number): void {
    this.state.branch.tip = tip;
    this.#store.setTip(tip);
  }

  entry(seq: number): Entry | undefined {
    return this.#store.get(seq);
  }

  entriesAfter(seq: number): Generator<Entry> {
    return entriesAfter(this.state.branch, this.#store, seq);
  }

  /** The person's messages on the live branch, newest first. */
  latestPrompts(): IteratorObject<Entry, undefined> {
    return this.entriesAfter(0).filter(({ role }) => role === "user");
  }

  #append(role: Role, newText: string, isError = false, call?: Pick<ToolCall, "name" | "input">): number {
    const { state } = this;
    const long = resolveLong(this.longLines, newText, "plain");
    const entry = {
      seq: Math.max(this.minSeq, state.seq + 1),
      previous: state.branch.tip,
      role,
      text: long?.text ?? newText,
      at: state.at,
      toolName: call?.name ?? null,
      input: call?.input || null,
      isError,
    };
    state.seq = this.#store.append(entry, long?.whole);
    state.branch.tip = state.seq;
    return state.seq;
  }

  /** Returns whether a new turn begins, which makes the one before it final. */
  #begin(): boolean {
    const { turn } = this.state;
    const isNew = !goesOn(turn);
    if (isNew) {
      if (turn.start) this.#store.putTurn({ ...turn.start, ending: turn.ending, isFinal: true });
      turn.start = null;
      turn.answer = null;
    }
    begin(turn);
    return isNew;
  }

  #finish(outcome: Ending["outcome"], explicit: boolean, seq: number | null, text: string | null = null): void {
    const { turn, inherited, at } = this.state;
    if (!turn.open) return;
    finish(turn, { outcome, explicit, inherited, at, seq, text });
    this.#storeTurn();
  }

  /** `prompt` is the entry that has just begun the turn, if one has. */
  #storeTurn(prompt: number | null = null): void {
    const { turn, seq, at } = this.state;
    turn.start ??= { after: prompt ?? seq, at, prompt };
    this.#store.putTurn({ ...turn.start, ending: turn.ending, isFinal: false });
  }
}
