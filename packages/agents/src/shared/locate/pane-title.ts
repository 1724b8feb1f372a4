import type { Session } from "./locator.ts";

/** Agents put a spinner, or another mark of their state, before a session's name. */
export const withoutSpinner = (title: string) => title.replace(/^[^\p{L}\p{N}]+ /u, "");

/** For agents that show a session's title in the pane's, and a bare title while there is no session. */
export class TitleHistory {
  #shown: string | null = null;

  /** A new session gets its title late, so a bare title counts only after one that showed the session. */
  hasLeft({ key }: Session, title: "its own" | "bare" | "other", wasTitled = false): boolean {
    const hasLeft = title === "bare" && (wasTitled || this.#shown === key);
    if (title !== "other") this.#shown = title === "bare" ? null : key;
    return hasLeft;
  }
}
