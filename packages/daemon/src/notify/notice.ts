import type { Outcome } from "@shepherd/protocol";

/** What could not be sent for this long, as while its Herdr was stopped, is no longer news. */
export const EXPIRY_MS = 15 * 60_000;

/** An outcome on its way to the person. Its source makes one for Herdr and one for the command. */
export interface Notice {
  /** The outcome as it reads now, or undefined once it needs nobody. */
  current(): Outcome | undefined;
  /**
   * Called with true before it is sent or dropped, so that a crash cannot repeat it, and with false if it has to be
   * tried again.
   */
  setDone(isDone: boolean): void;
}
