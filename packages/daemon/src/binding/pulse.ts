const QUIET_SAMPLE_MS = 5000;
const KEPT_SAMPLES = 4;

/** The recent doings of one pane: when Herdr last showed it working, and how much its process has written. */
export class Pulse {
  readonly #count: () => number | null;
  readonly #samples: { round: number; at: number; bytes: number | null }[] = [];
  #wasWorking = false;

  workedAt = Number.NEGATIVE_INFINITY;

  constructor(count: () => number | null) {
    this.#count = count;
  }

  noteStatus(isWorking: boolean, now: number): void {
    if (isWorking || this.#wasWorking) this.workedAt = now;
    this.#wasWorking = isWorking;
  }

  /** Counts again every round while the process writes, and seldom once it is still. */
  sample(round: number, now: number): void {
    const [last, before] = this.#samples;
    // A few bytes are a cursor or a clock being redrawn, and less than any record of a log.
    const isStill = last && before && (last.bytes ?? 0) - (before.bytes ?? 0) < 256 && now - this.workedAt > 2000;
    if (!isStill || now - last.at >= QUIET_SAMPLE_MS) this.#take(round, now);
  }

  /** Whether it can have made a change of this size since the round before; undefined when that is not counted. */
  wrote(bytes: number, round: number, now: number): boolean | undefined {
    const total = this.#take(round, now);
    // The last round looked at the logs before it counted, so only an earlier count is surely from before the change.
    const baseline = this.#samples.find((sample) => sample.round < round - 1)?.bytes ?? null;
    if (total === null) return undefined;
    // The count leaves out a little of every write.
    const least = bytes / 2;
    if (baseline === null) return total < least ? false : undefined;
    return total - baseline >= least;
  }

  #take(round: number, now: number): number | null {
    if (this.#samples[0]?.round !== round) this.#samples.unshift({ round, at: now, bytes: this.#count() });
    this.#samples.splice(KEPT_SAMPLES);
    return this.#samples[0]?.bytes ?? null;
  }
}
