import type { Session } from "./locator.ts";

/** For agents that show a session's title in the pane's, and a bare title while there is no session. */
export class TitleHistory {
  #shown: string | null = null;

  /** A title that names no session is news only after one that did: a new session is titled late. */
  hasLeft({ key }: Session, title: "its own" | "bare" | "other"): boolean {
    const hasLeft = title === "bare" && this.#shown === key;
    if (title !== "other") this.#shown = title === "bare" ? null : key;
    return hasLeft;
  }
}
