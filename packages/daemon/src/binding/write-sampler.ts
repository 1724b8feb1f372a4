import type { AgentStatus } from "@shepherd/protocol";

/** A process that writes less than this is only redrawing a cursor or a clock. Every record of a log is larger. */
export const IDLE_BYTES = 256;
const IDLE_SAMPLE_MS = 5000;
/** The answer's last lines may be written this long after Herdr has stopped showing work. */
const AFTER_WORK_MS = 2000;
const KEPT_SAMPLES = 4;

/** Samples how many bytes one pane's process has written, and notes when Herdr last showed it working. */
export class WriteSampler {
  readonly #bytesWritten: () => number | null;
  /** Latest first. */
  readonly #samples: { round: number; at: number; bytes: number | null }[] = [];
  #status: AgentStatus = "unknown";

  workedAt = Number.NEGATIVE_INFINITY;

  constructor(bytesWritten: () => number | null) {
    this.#bytesWritten = bytesWritten;
  }

  noteStatus(status: AgentStatus, now: number): void {
    // A turn that fits between two rounds shows only as a change from `idle` to `done`.
    const hasFinished = this.#status === "working" || (this.#status === "idle" && status === "done");
    if (status === "working" || hasFinished) this.workedAt = now;
    this.#status = status;
  }

  /** Takes a sample every round while the process is active, and seldom once it is idle. */
  sample(round: number, now: number): void {
    const [last, before] = this.#samples;
    const isIdle =
      last && before && (last.bytes ?? 0) - (before.bytes ?? 0) < IDLE_BYTES && now - this.workedAt > AFTER_WORK_MS;
    if (!isIdle || Math.abs(now - last.at) >= IDLE_SAMPLE_MS) this.#take(round, now);
  }

  /** Whether the process can have added this many bytes to a log since the last round; null when that is not known. */
  wrote(bytes: number, round: number, now: number): boolean | null {
    const total = this.#take(round, now);
    if (total === null) return null;
    // The last round looked at the logs before it sampled, so only an earlier sample is surely from before the change.
    const baseline = this.#samples.find((sample) => sample.round < round - 1)?.bytes ?? null;
    // The count leaves out a little of every write.
    const least = bytes / 2;
    if (baseline === null) return total < least ? false : null;
    return total - baseline >= least;
  }

  #take(round: number, now: number): number | null {
    if (this.#samples[0]?.round !== round) this.#samples.unshift({ round, at: now, bytes: this.#bytesWritten() });
    this.#samples.splice(KEPT_SAMPLES);
    return this.#samples[0]?.bytes ?? null;
  }
}
