import type { Role } from "@shepherd/protocol";
import type * as z from "zod";
import type { BackgroundTask, Ending, Entry, Ledger } from "../../model.ts";
import { entriesAfter, moveTo, recall, remember } from "./branch.ts";
import { fit } from "./fields.ts";
import { errorNotice } from "./notices.ts";
import type { Fact, State } from "./state.ts";
import { describeInput } from "./tool-input.ts";
import { begin, closeCall, findCall, finish, openCall, resume, startTask, type ToolCall } from "./turn.ts";
import { addTokens, type Tokens } from "./usage.ts";

const MAX_FACT_CHARS = 1000;
const MAX_SKIP_REASONS = 32;
const MAX_ENDING_CHARS = 8000;
const YEAR_10000 = 253_402_300_800_000;

/** The vocabulary into which every agent's records are translated. It keeps the state and the ledger in step. */
export class Conversation<Own> {
  readonly state: State<Own>;
  readonly own: Own;
  /** The least `seq` for the record being read. */
  floor = 0;
  readonly #ledger: Ledger;
  /** Only the log's tail is being read. */
  readonly #partial: boolean;

  constructor(state: State<Own>, ledger: Ledger, partial = false) {
    this.state = state;
    this.own = state.own;
    this.#ledger = ledger;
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

  learn(fact: Fact, value: string | null | undefined): void {
    if (value) this.state.facts[fact] = value.slice(0, MAX_FACT_CHARS);
  }

  /** Counts a reply's tokens. Told again of the same reply, it keeps the later figures. */
  spend(replyId: string | null | undefined, tokens: Tokens): void {
    const { state } = this;
    state.usage = addTokens(state.usage, tokens, state.counted?.id === replyId ? state.counted?.tokens : undefined);
    state.counted = replyId ? { id: replyId, tokens } : null;
  }

  prompt(text: string): number {
    this.begin();
    return this.#append("user", text);
  }

  /** Returns the new entry's `seq`, or 0 for blank text. */
  say(text: string): number {
    this.resume();
    if (text.trim() === "") return 0;
    this.state.turn.answer = this.#append("assistant", text);
    return this.state.turn.answer;
  }

  notice(text: string, isError = false): number {
    return this.#append("notice", text, isError);
  }

  call(id: string, name: string, input: unknown, asks = false): void {
    this.resume();
    openCall(this.state.turn, { id, name, input: describeInput(input), asks });
  }

  findCall(id: string): ToolCall | undefined {
    return findCall(this.state.turn, id);
  }

  /** A result never reopens a turn: that of a cancelled call may follow the ending. */
  result(id: string, text: string, isError: boolean, name?: string | null): number {
    const { turn } = this.state;
    if (!turn.ending) turn.open = true;
    return this.#append("tool_result", text, isError, closeCall(turn, id) ?? { name: name ?? "unknown", input: "" });
  }

  /** Corrects an entry that the log has written again. */
  revise(seq: number, text: string, isError = false): void {
    const found = this.#ledger.get(seq);
    if (found && (found.text !== text || found.isError !== isError)) this.#replace(found, { text, isError });
  }

  /** Turns the notice of a command into the prompt that it proved to be. */
  makePrompt(seq: number): void {
    const found = this.#ledger.get(seq);
    if (found) this.#replace(found, { role: "user" });
  }

  /** A turn starts, or the open one is steered. */
  begin(): void {
    this.#seal(begin(this.state.turn));
  }

  /** The model is at work. */
  resume(): void {
    this.#seal(resume(this.state.turn));
  }

  /** Something came that is a turn only if the model answers it. */
  cue(): void {
    this.state.turn.cued = true;
  }

  startTask(task: BackgroundTask): void {
    startTask(this.state.turn, task);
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
    if (turn.ending && !turn.cued) turn.ending = { ...turn.ending, explicit: true };
  }

  /** Shows the error, and ends the turn if one is open. */
  fail(error: string, explicit = true): void {
    this.#finish("failed", explicit, this.notice(errorNotice(error), true));
  }

  /** `partial` is cut-off text that is no message of its own. */
  interrupt(partial = ""): void {
    const { ending, cued } = this.state.turn;
    // Words that only seemed to be the answer were cut off.
    if (ending?.outcome === "completed" && !ending.explicit && !cued) this.resume();
    const seq = this.notice(partial ? `Interrupted while writing: ${partial}` : "Interrupted");
    if (partial) this.#finish("interrupted", true, seq, partial.slice(0, MAX_ENDING_CHARS));
    else this.#finish("interrupted", true, this.state.turn.answer);
  }

  /** Notes where the branch stands, so that `recall` can find this place by `id`. */
  mark(id: string, value = this.state.branch.tip): void {
    this.state.branch.head = id;
    remember(this.state.branch, this.#ledger, id, value);
  }

  /** A place before the tail that is being read counts as the start. */
  recall(id: string): number | undefined {
    return recall(this.state.branch, this.#ledger, id) ?? (this.#partial ? 0 : undefined);
  }

  isMarked(id: string): boolean {
    return recall(this.state.branch, this.#ledger, id, true) !== undefined;
  }

  /** Where a record with this parent attaches. A parent that was lost to damage hides nothing. */
  placeOf(parentId: string | null | undefined): number {
    const { head, tip } = this.state.branch;
    if (parentId === undefined || parentId === head) return tip;
    return parentId === null ? 0 : (this.recall(parentId) ?? tip);
  }

  moveTo(tip: number): void {
    if (tip === this.state.branch.tip) return;
    moveTo(this.state.branch, this.#ledger, tip);
    this.cue();
  }

  /** Takes entries off the live branch without touching the turn. */
  hideAfter(seq: number): void {
    moveTo(this.state.branch, this.#ledger, seq);
  }

  entry(seq: number): (Entry & { live: boolean }) | undefined {
    return this.#ledger.get(seq);
  }

  entriesAfter(seq: number): Generator<Entry> {
    return entriesAfter(this.state.branch, this.#ledger, seq);
  }

  /** The person's messages on the live branch, newest first. */
  latestPrompts(): IteratorObject<Entry, undefined> {
    return this.entriesAfter(0).filter(({ role }) => role === "user");
  }

  #replace({ live: _, ...entry }: Entry & { live: boolean }, changes: Partial<Entry>): void {
    this.#ledger.revise({ ...entry, ...changes });
  }

  #append(role: Role, text: string, isError = false, call?: Pick<ToolCall, "name" | "input">): number {
    const { state } = this;
    const seq = Math.max(this.floor, state.seq + 1);
    const toolName = call?.name ?? null;
    const input = call?.input || null;
    this.#ledger.append({ seq, previous: state.branch.tip, role, text, at: state.at, toolName, input, isError });
    state.seq = seq;
    state.branch.tip = seq;
    return seq;
  }

  #finish(outcome: Ending["outcome"], explicit: boolean, seq: number | null, text: string | null = null): void {
    const { turn, inherited, at } = this.state;
    finish(turn, { outcome, explicit, inherited, at, seq, text });
  }

  #seal(ending: Ending | null): void {
    if (ending) this.#ledger.seal(ending);
  }
}
