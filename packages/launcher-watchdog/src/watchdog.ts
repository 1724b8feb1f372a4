import { messageOf } from "@shepherd/base/errors";
import { type Change, Snapshots } from "@shepherd/launcher-core/worktrees/snapshots";
import { gap, type Review } from "./findings.ts";
import { afterReview, type Episode, episodeFrom, MAX_ROUNDS } from "./rounds.ts";

export interface Report {
  review: Review;
  /** The part that the agent has yet to hear. */
  news?: Review & { round: number };
}

export type Examine = (change: Change, signal: AbortSignal) => Promise<Review>;

/** Decides what is reviewed, and what goes back. A failure is reported as a gap, never thrown. */
export class Watchdog {
  readonly #cwd: string;
  readonly #reviews: Map<string, Review>;
  #snapshots: Snapshots | undefined;
  #episode: Episode | undefined;
  #unwatchable: Review | undefined;
  #closed = false;

  /** `reviews` holds those made so far, by change. */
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

  /** Call before a turn's first tool runs. Work that has not been passed yet stays in the same episode. */
  async begin(): Promise<void> {
    this.#unwatchable = undefined;
    try {
      this.#episode ??= episodeFrom(await (await this.#open()).snapshot());
    } catch (error) {
      this.#unwatchable = gap(`anything: ${messageOf(error)}`);
    }
  }

  /** Undefined when the turn changed nothing. */
  async settle(examine: Examine, signal: AbortSignal): Promise<Report | undefined> {
    const episode = this.#episode;
    if (!episode) return this.#unwatchable && { review: this.#unwatchable };
    return this.#round(signal, async (snapshots) => {
      const change = await snapshots.changeSince(episode.base);
      if (!change) return {};
      const known = this.#reviews.get(change.id);
      if (known) return { report: { review: known } };
      if (episode.rounds < MAX_ROUNDS) return this.#review(episode, change, examine, signal);
      return { report: { review: gap(`the latest edits, because findings have gone back ${MAX_ROUNDS} times`) } };
    });
  }

  /** Reviews all that is not committed. Only a review that had a gap is made again. */
  check(examine: Examine, signal: AbortSignal): Promise<Report | undefined> {
    return this.#round(signal, async (snapshots) => {
      const episode = episodeFrom(await snapshots.head());
      const change = await snapshots.changeSince(episode.base);
      if (!change) return {};
      const known = this.#reviews.get(change.id);
      return known?.gaps.length === 0 ? { report: { review: known } } : this.#review(episode, change, examine, signal);
    });
  }

  async #review(episode: Episode, change: Change, examine: Examine, signal: AbortSignal) {
    const review = await examine(change, signal);
    if (!signal.aborted) this.#reviews.set(change.id, review);
    const { news, next } = afterReview(episode, review);
    return { next, report: { review, news: next && { findings: news, gaps: review.gaps, round: next.rounds } } };
  }

  /** A round that is called off leaves the episode as it was, so its changes are reviewed with the next. */
  async #round(signal: AbortSignal, work: (snapshots: Snapshots) => Promise<{ report?: Report; next?: Episode }>) {
    const failed = (error: unknown) => ({ report: { review: gap(`anything: ${messageOf(error)}`) }, next: undefined });
    const { report, next } = await this.#open().then(work).catch(failed);
    if (!signal.aborted) this.#episode = next;
    return report;
  }

  forget(): void {
    this.#episode = undefined;
    this.#unwatchable = undefined;
  }

  close(): void {
    this.#closed = true;
    this.#snapshots?.close();
  }
}
