import type { Launch } from "@shepherd/agents/shared/launch/launch";
import { hasDrawnEditor, isDialog, screenText } from "@shepherd/agents/shared/launch/screens";
import { oneLine } from "@shepherd/base/text";
import type { AgentStatus } from "@shepherd/protocol";
import type { Failure } from "../records/run.ts";

/** A pane in which an agent is starting, at one moment. */
export interface Startup {
  kind: string;
  /** Tools that it was told to deny, and that may be mistyped. */
  unknownTools: string[];
  /** The screen before the agent's command was typed. */
  shellScreen: string;
  screen: string;
  /** Something other than the shell is in the foreground. */
  isRunning: boolean;
  /** Herdr has recognised the agent, now or earlier. */
  wasDetected: boolean;
  /** Herdr would pass a prompt on. */
  acceptsPrompts: boolean;
  status: AgentStatus;
  /** Its process can be inspected from here, which is not so if Herdr runs in a container. */
  isInspectable: boolean;
  /** It was told to resume or fork one. */
  loadsConversation: boolean;
  /** The parent has been told of a question on its screen. */
  hasAsked: boolean;
  ms: {
    /** Since its start, or since its last question was answered. */
    total: number;
    /** Since its screen last changed. */
    unchanged: number;
    /** Since its screen last changed or it last used the CPU. */
    idle: number;
    /** Since it drew its editor. */
    drawn: number;
  };
}

export type Readiness = { is: "starting" | "ready" | "question" } | { is: "failed"; failure: Failure };

const NO_SUCH_COMMAND = /not found|unknown command|no such file/i;
/** A screen counts only once it has stood this long, because it may be half drawn. */
const REDRAW_MS = 150;
/**
 * An editor can be drawn before it takes keys, so the agent must also be idle. It gets longer if it has a conversation
 * to load, or may yet say that it has no such tool, and longest while its screen looks as it does during loading.
 */
const IDLE_MS = { short: 100, long: 700, loading: 2000 };
/** Some agents never stop animating, and are taken to be ready this long after they drew their editor. */
const LONGEST_SETTLE_MS = 8000;

/** Herdr 0.9 shows some agents as `unknown` for as long as they rest. */
export const isAtRest = (status: AgentStatus) => status !== "working" && status !== "blocked";

function idleMsNeeded({ screen, loadsConversation, unknownTools }: Startup, { loadingScreen }: Launch): number {
  if (loadingScreen?.test(screen)) return IDLE_MS.loading;
  return loadsConversation || unknownTools.length > 0 ? IDLE_MS.long : IDLE_MS.short;
}

export function readiness(seen: Startup, launch: Launch, limitMs: number): Readiness {
  const { editor, tools, noLoginScreen } = launch;
  const { kind, shellScreen, screen, ms } = seen;
  const failed = (cause: Failure["cause"], why: string): Readiness => ({
    is: "failed",
    failure: { cause, text: `${why}\n${screenText(screen)}`.trim() },
  });

  if (!seen.isRunning) {
    const isMissing = !seen.wasDetected && NO_SUCH_COMMAND.test(screen.replace(shellScreen.trimEnd(), ""));
    // Without either sign, a slow shell may simply not have run the command yet.
    const waitMs = seen.wasDetected || isMissing ? REDRAW_MS : limitMs / 10;
    if (ms.unchanged < waitMs && ms.total < limitMs) return { is: "starting" };
    // A person who answered its question with "no" has decided, and trying another profile would overrule them.
    if (seen.hasAsked) return failed("closed", "It quit at its first screen.");
    const advice = isMissing ? " Check that it is installed and on Herdr's PATH." : "";
    return failed("launch", `${kind} did not start.${advice}`);
  }
  if (noLoginScreen?.test(screen)) return failed("launch", `${kind} has no login.`);
  const unknown = tools && seen.unknownTools.find((tool) => oneLine(screen).includes(tools.unknownNotice(tool)));
  if (unknown) return failed("launch", `${kind} has no tool ${unknown} to deny. Correct that name, or leave it out.`);
  if (seen.status === "blocked" || isDialog(screen, editor)) {
    return { is: seen.hasAsked || ms.unchanged >= REDRAW_MS || ms.total >= limitMs / 20 ? "question" : "starting" };
  }
  // A paste that came before the editor would be submitted line by line, or answer a question that is yet to be shown.
  // If no editor is recognised, as with a new release's layout, a long idle time is the only sign that it is up.
  const takesKeys = hasDrawnEditor(shellScreen, screen, editor)
    ? ms.idle >= idleMsNeeded(seen, launch) || ms.drawn >= LONGEST_SETTLE_MS
    : seen.acceptsPrompts && ms.idle >= limitMs / 6;
  const isUp = seen.isInspectable ? takesKeys : seen.acceptsPrompts || ms.drawn >= LONGEST_SETTLE_MS;
  if (isUp && seen.wasDetected && isAtRest(seen.status)) return { is: "ready" };
  if (ms.total < limitMs) return { is: "starting" };
  return failed("uncertain", `It was not ready after ${limitMs / 1000} s, and got no task.`);
}
