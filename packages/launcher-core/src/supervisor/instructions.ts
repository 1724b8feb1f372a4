import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { ChildSettings } from "@shepherd/agents/shared/launch/launch";
import { shellQuote } from "@shepherd/base/shell";
import { isOnPath } from "@shepherd/system/files";
import { LAUNCHER_BIN } from "../install.ts";
import type { Run } from "../records/run.ts";
import type { AgentChoice, Spec } from "../records/spec.ts";
import { childAsMember } from "../rules/groups.ts";
import { HELP_PREFIX } from "../rules/next-step.ts";
import { kindNamed } from "../settings/kinds.ts";
import { keepOpenFolder } from "../store/groups.ts";

/** How a child runs the launcher. It may not be on PATH, since `pi install` puts nothing there. */
export const LAUNCHER_COMMAND = isOnPath("shepherd-launch", process.env) ? "shepherd-launch" : shellQuote(LAUNCHER_BIN);

/** The lock with which code inside the child, such as the watchdog, keeps the run from finishing. */
export const childLock = (home: string, run: Run) => join(keepOpenFolder(home, childAsMember(run)), "own");

function preamble({ name, parent, task }: Run, { fork, readOnly }: Spec): string {
  if (task === null) return "";
  return [
    fork && "You are now a copy of the agent above, which goes on separately. Do only the task below.",
    `You are ${name}, launched by another agent (${parent.name}). Only your final message goes back to it, so put the whole result there.`,
    `If you cannot go on without its answer, run \`${LAUNCHER_COMMAND} send parent "QUESTION"\` and end your turn; if you cannot run that, start your final message with ${HELP_PREFIX}`,
    readOnly && "Change no files.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function settingsOf({ cwd }: Run, choice: AgentChoice): ChildSettings {
  const { variable, defaultFolder } = kindNamed(choice.kind).homes;
  return { ...choice, cwd, account: resolve(homedir(), choice.env[variable] ?? defaultFolder) };
}

/**
 * What a child is told besides its task: at its start where its kind allows, and else ahead of its first prompt.
 * A fork or a conversation from history always gets the latter, since an agent may keep the system prompt that its
 * conversation began with.
 */
export function instructionsOf(run: Run, spec: Spec, choice: AgentChoice): { atStart: string; ahead: string } {
  const kind = kindNamed(choice.kind);
  const general = preamble(run, spec);
  const all = [general, spec.roleText].filter(Boolean).join("\n\n");
  const fits = (text: string) => Buffer.byteLength(JSON.stringify(text)) <= kind.maxInstructionBytes;
  const hasPast = spec.fork || (spec.resume && run.follows === null);
  if ((hasPast && run.task !== null) || kind.wouldReplaceInstructions?.(settingsOf(run, choice))) {
    return { atStart: "", ahead: all };
  }
  if (fits(all)) return { atStart: all, ahead: "" };
  if (fits(general)) return { atStart: general, ahead: spec.roleText };
  // The preamble alone is not worth changing the first prompt for, so a plain task is sent exactly as it was written.
  return { atStart: "", ahead: spec.roleText || spec.readOnly ? all : "" };
}

export function childEnvironment(home: string, run: Run, spec: Spec): Record<string, string> {
  return {
    SHEPHERD_HOME: home,
    SHEPHERD_LAUNCH_CHILD: `${run.parent.group}/${run.childId}`,
    SHEPHERD_LAUNCH_DEPTH: String(run.parent.depth + 1),
    SHEPHERD_LAUNCH_SPAWN: spec.spawn ? "1" : "0",
    SHEPHERD_LAUNCH_WATCHDOG: spec.watchdog ? "1" : "0",
    SHEPHERD_LAUNCH_HOLD: childLock(home, run),
    SHEPHERD_LAUNCH_RUNS: dirname(run.folder),
  };
}
