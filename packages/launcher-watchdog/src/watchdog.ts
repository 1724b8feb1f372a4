import { messageOf } from "@shepherd/base/errors";
import { type Change, Snapshots } from "@shepherd/system/tree-snapshots";
import { gap, type Review } from "./findings.ts";
import { afterReview, cycleFrom, MAX_ROUNDS, type ReviewCycle } from "./rounds.ts";

export interface RoundResult {
  review: Review;
  /** The findings that have not yet been sent to the agent. */
  toSend?: Review & { round: number };
}

export type Examine = (change: Change, signal: AbortSignal) => Promise<Review>;

/** Decides what is reviewed, and what goes back. A failure is reported as a gap, never thrown. */
export class Watchdog {
  readonly #cwd: string;
  readonly #reviews: Map<string, Review>;
  #snapshots: Snapshots | undefined;
  #cycle: ReviewCycle | undefined;
  #openFailure: Review | undefined;
  #closed = false;

  /** `reviews` has those made so far, by the id of their change. */
  constructor(cwd: string, reviews: Map<string, Review>) {
    this.#cwd = cwd;
    this.#reviews = reviews;
  }

  async #open(): Promise<Snapshots> {
    const opened = this.#snapshots ?? (await Snapshots.open(this.#cwd));
    this.#snapshots ??= opened;
    if (this.#closed || opened !== this.#snapshots) opened.close();
    return this.#snapshots;
  }

  /** Call before a turn's first tool runs. Work that has not been passed yet stays in the same cycle. */
  async begin(): Promise<void> {
    this.#openFailure = undefined;
    try {
      this.#cycle ??= cycleFrom(await (await this.#open()).snapshot());
    } catch (error) {
      this.#openFailure = gap(`anything: ${messageOf(error)}`);
    }
  }

  /** Undefined when the turn changed nothing. */
  async settle(examine: Examine, signal: AbortSignal): Promise<RoundResult | undefined> {
    const cycle = this.#cycle;
    if (!cycle) return this.#openFailure && { review: this.#openFailure };
    return this.#round(signal, async (snapshots) => {
      const change = await snapshots.changeSince(cycle.base);
      if (!change) return {};
      const known = this.#reviews.get(change.id);
      if (known) return { result: { review: known } };
      if (cycle.rounds < MAX_ROUNDS) return this.#review(cycle, change, examine, signal);
      return { result: { review: gap(`the latest edits, because findings have gone back ${MAX_ROUNDS} times`) } };
    });
  }

  /** Reviews all that is not committed. Only a review that had a gap is made again. */
  check(examine: Examine, signal: AbortSignal): Promise<RoundResult | undefined> {
    // A stopped turn may have committed work that is still to be reviewed, so its cycle stays open.
    const open = this.#cycle;
    return this.#round(signal, async (snapshots) => {
      const cycle = cycleFrom(await snapshots.head());
      const change = await snapshots.changeSince(cycle.base);
      if (!change) return { next: open };
      const known = this.#reviews.get(change.id);
      if (known?.gaps.length === 0) return { result: { review: known }, next: open };
      const { result, next } = await this.#review(cycle, change, examine, signal);
      return { result, next: open ? { ...(next ?? open), base: open.base } : next };
    });
  }

  async #review(cycle: ReviewCycle, change: Change, examine: Examine, signal: AbortSignal) {
    const review = await examine(change, signal);
    if (!signal.aborted) this.#reviews.set(change.id, review);
    const { toSend, next } = afterReview(cycle, review);
    return { next, result: { review, toSend: next && { findings: toSend, gaps: review.gaps, round: next.rounds } } };
  }

  /** A round that is aborted leaves the cycle as it was, so its changes are reviewed with the next. */
  async #round(
    signal: AbortSignal,
    work: (snapshots: Snapshots) => Promise<{ result?: RoundResult; next?: ReviewCycle }>,
  ) {
    const failed = (error: unknown) => ({ result: { review: gap(`anything: ${messageOf(error)}`) }, next: undefined });
    const { result, next } = await this.#open().then(work).catch(failed);
    if (!signal.aborted) this.#cycle = next;
    return result;
  }

  forget(): void {
    this.#cycle = undefined;
    this.#openFailure = undefined;
  }

  close(): void {
    this.#closed = true;
    this.#snapshots?.close();
  }
}
