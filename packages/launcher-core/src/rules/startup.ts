import { oneLine } from "@shepherd/base/text";
import type { AgentStatus } from "@shepherd/protocol";
import type { Failure } from "../records/run.ts";
import { isIdleOrDone } from "./judge.ts";
import { unmatchedNotice } from "./rights.ts";
import { hasDrawn, isDialog, screenText } from "./screens.ts";

/** One look at a pane in which an agent is starting. */
export interface Startup {
  kind: string;
  /** An agent may show its usual editor without a login, and drop whatever is typed there. */
  noLogin?: RegExp | undefined;
  /** Tools that it was told to deny, and that may be mistyped. */
  doubtfulTools?: string[];
  /** The screen before its command was typed, and now. */
  shell: string;
  screen: string;
  /** Something other than the shell is in the foreground. */
  running: boolean;
  /** Herdr has seen the agent, now or earlier. */
  detected: boolean;
  /** Herdr would pass a prompt on. */
  accepting: boolean;
  status: AgentStatus;
  /** Its process can be inspected from here. */
  local: boolean;
  /** The parent has been told of a question on its screen. */
  asked: boolean;
  /** Since the start or the last question; since the screen changed; since it also last used a core; since it drew. */
  ms: { total: number; still: number; quiet: number; drawn: number };
}

export type Readiness = { is: "starting" | "ready" | "question" } | { is: "failed"; failure: Failure };

const NO_SUCH_COMMAND = /not found|unknown command|no such file/i;
const GLANCE_MS = 150;
/** An editor can be drawn before it listens, as Gemini's is while it loads a conversation. Some never stop animating. */
const SETTLE_MS = { quiet: 700, most: 8000 };

export function readiness(seen: Startup, limitMs: number): Readiness {
  const { kind, shell, screen, ms } = seen;
  const failed = (cause: Failure["cause"], why: string): Readiness => ({
    is: "failed",
    failure: { cause, text: `${why}\n${screenText(screen)}`.trim() },
  });

  if (!seen.running) {
    const missing = !seen.detected && NO_SUCH_COMMAND.test(screen.replace(shell.trimEnd(), ""));
    const plainly = seen.detected || missing;
    if (ms.still < (plainly ? GLANCE_MS : limitMs / 10) && ms.total < limitMs) return { is: "starting" };
    // Whoever answered its question with "no" has decided, and another profile would overrule them.
    if (seen.asked) return failed("closed", "It quit at its first screen.");
    return failed(
      "launch",
      `${kind} did not start.${missing ? " Check that it is installed and on Herdr's PATH." : ""}`,
    );
  }
  if (seen.noLogin?.test(screen)) return failed("launch", `${kind} has no login.`);
  const unmatched = seen.doubtfulTools?.find((tool) => oneLine(screen).includes(unmatchedNotice(tool)));
  if (unmatched)
    return failed("launch", `${kind} has no tool ${unmatched} to deny. Correct that name, or leave it out.`);
  if (seen.status === "blocked" || isDialog(screen)) {
    return { is: seen.asked || ms.still >= GLANCE_MS || ms.total >= limitMs / 20 ? "question" : "starting" };
  }
  // A paste that came before the editor would be submitted line by line, or answer a question yet to be shown.
  // An editor like none that we know gives itself away by doing nothing.
  const listening = hasDrawn(shell, screen)
    ? ms.quiet >= SETTLE_MS.quiet || ms.drawn >= SETTLE_MS.most
    : ms.quiet >= limitMs / 6;
  if (seen.accepting && isIdleOrDone(seen.status) && (listening || !seen.local)) return { is: "ready" };
  if (ms.total < limitMs) return { is: "starting" };
  return failed("uncertain", `It was not ready after ${limitMs / 1000} s, and got no task.`);
}
