import { join } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { clip } from "@shepherd/base/text";
import type { Agent } from "@shepherd/protocol";
import { readIfPresent, writeAtomic } from "@shepherd/system/files";
import type { Daemon } from "../clients/daemon.ts";
import type { EndState, Failure, Run } from "../records/run.ts";
import { writeOutput } from "../runs/output.ts";
import { withChanges } from "../worktrees/checkout.ts";
import { childLock } from "./instructions.ts";
import { checkReadOnly } from "./read-only.ts";
import type { Supervisor } from "./supervisor.ts";

const PREVIEW_CHARS = 4000;

/** Stores the whole of one of the child's messages as the run's answer. */
export async function saveAnswer(
  supervisor: Supervisor,
  daemon: Daemon,
  ref: string | null | undefined,
): Promise<void> {
  if (!ref || ref === supervisor.run.result?.ref) return;
  const text = await daemon.textOf(ref);
  const path = join(supervisor.run.folder, "result.md");
  writeAtomic(path, text);
  supervisor.record({ type: "answer", result: { text: clip(text, PREVIEW_CHARS), chars: text.length, path, ref } });
}

/** The child's latest message, unless that is from an earlier run. */
export function latestAnswerRef({ prompts }: Run, { history }: Agent): string | undefined {
  const [answer, since] = [history.lastAssistantMessage, prompts[0]?.sentAt];
  return answer && since && answer.timestamp >= since ? answer.ref : undefined;
}

/** Records what a run that did not finish has left behind: changed files, and whatever it last said. */
export async function saveUnfinished(supervisor: Supervisor): Promise<void> {
  await checkReadOnly(supervisor);
  const agentId = supervisor.run.child?.agentId;
  const daemon = supervisor.daemonIfRunning();
  try {
    if (agentId) await saveAnswer(supervisor, daemon, latestAnswerRef(supervisor.run, await daemon.agent(agentId)));
  } catch {
    // The daemon is away. That must not hold the run up, and the child's log still has its words.
  }
  await noteWorktree(supervisor);
}

export async function noteWorktree(supervisor: Supervisor): Promise<void> {
  const { worktree, cwd } = supervisor.run;
  if (worktree) supervisor.record({ type: "worktree", cwd, worktree: await withChanges(worktree) });
}

function outputFailure({ home, run }: Supervisor, path: string): Failure | null {
  try {
    writeOutput(home, run, path);
    return null;
  } catch (error) {
    return { cause: "internal", text: `It finished, but ${path} was not written: ${messageOf(error)}.` };
  }
}

/** Ends the run. This is synchronous, so that no request can slip in between the decision and its record. */
export function end(supervisor: Supervisor, state: EndState, failure: Failure | null = null): void {
  const warning = readIfPresent(join(childLock(supervisor.home, supervisor.run), "warning"))?.trim();
  if (warning) supervisor.warn(warning);
  // An unfinished run's last words must not replace what is in the file.
  const finished = !supervisor.run.cancel && (state === "done" || state === "rejected" || failure?.cause === "check");
  const unwritten = finished && supervisor.run.output ? outputFailure(supervisor, supervisor.run.output) : null;
  supervisor.record({ type: "ended", state: unwritten ? "failed" : state, failure: unwritten ?? failure });
}
