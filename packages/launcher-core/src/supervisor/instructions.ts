import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { shellQuote } from "@shepherd/base/shell";
import { isOnPath, LAUNCHER_BIN } from "../install.ts";
import { KINDS } from "../kinds/index.ts";
import type { Setup } from "../kinds/kind.ts";
import type { Run } from "../records/run.ts";
import type { Candidate, Spec } from "../records/spec.ts";
import { HELP_MARK } from "../rules/judge.ts";
import { holdsFolder } from "../store/runs.ts";

/** `pi install` puts nothing on PATH. */
export const LAUNCHER = isOnPath("shepherd-launch", process.env) ? "shepherd-launch" : shellQuote(LAUNCHER_BIN);

export const childOf = (run: Run) => ({ group: run.parent.group, key: run.childId });
export const ownHold = (home: string, run: Run) => join(holdsFolder(home, childOf(run)), "own");

function situation({ name, parent, task }: Run, { fork, readOnly }: Spec): string {
  if (task === null) return "";
  return [
    fork && "You are now a copy of the agent above, which goes on separately. Do only the task below.",
    `You are ${name}, launched by another agent (${parent.name}). Only your final message goes back to it, so put the whole result there.`,
    `If you cannot go on without its answer, run \`${LAUNCHER} send parent "QUESTION"\` and end your turn; if you cannot run that, start your final message with ${HELP_MARK}`,
    readOnly && "Change no files.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function setupOf({ cwd }: Run, candidate: Candidate): Setup {
  const { variable, usual } = KINDS[candidate.kind].account;
  return { ...candidate, cwd, account: resolve(homedir(), candidate.env[variable] ?? usual) };
}

/**
 * What a child is told besides its task: at its start where its kind allows, and else ahead of its first prompt.
 * A fork always gets the latter, since Claude Code keeps the system prompt that a conversation began with.
 */
export function instructionsOf(run: Run, spec: Spec, candidate: Candidate): { atStart: string; ahead: string } {
  const kind = KINDS[candidate.kind];
  const general = situation(run, spec);
  const all = [general, spec.roleText].filter(Boolean).join("\n\n");
  const fits = (text: string) => Buffer.byteLength(JSON.stringify(text)) <= kind.instructionBytes;
  if ((spec.fork && run.task !== null) || kind.wouldReplaceInstructions?.(setupOf(run, candidate))) {
    return { atStart: "", ahead: all };
  }
  if (fits(all)) return { atStart: all, ahead: "" };
  if (fits(general)) return { atStart: general, ahead: spec.roleText };
  // A plain task is worth more as it was written than with these few words before it.
  return { atStart: "", ahead: spec.roleText || spec.readOnly ? all : "" };
}

export function childEnvironment(home: string, run: Run, spec: Spec): Record<string, string> {
  return {
    SHEPHERD_HOME: home,
    SHEPHERD_LAUNCH_CHILD: `${run.parent.group}/${run.childId}`,
    SHEPHERD_LAUNCH_DEPTH: String(run.parent.depth + 1),
    SHEPHERD_LAUNCH_SPAWN: spec.spawn ? "1" : "0",
    SHEPHERD_LAUNCH_WATCHDOG: spec.watchdog ? "1" : "0",
    SHEPHERD_LAUNCH_HOLD: ownHold(home, run),
    SHEPHERD_LAUNCH_RUNS: dirname(run.folder),
  };
}
