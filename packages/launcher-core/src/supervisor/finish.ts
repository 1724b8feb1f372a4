import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { clip } from "@shepherd/base/text";
import type { Agent } from "@shepherd/protocol";
import { EVERYWHERE, wholeMessage } from "../clients/daemon.ts";
import type { EndState, Failure } from "../records/run.ts";
import { writeOutput } from "../runs/output.ts";
import { ifPresent, writeAtomic } from "../store/files.ts";
import { withReport } from "../worktrees/checkout.ts";
import { ownHold } from "./instructions.ts";
import { checkReadOnly } from "./read-only.ts";
import type { Supervision } from "./supervision.ts";

const PREVIEW_CHARS = 4000;

/** Keeps what the child last said in this run, whole. What it said in an earlier one is never this one's answer. */
export async function saveAnswer(
  supervision: Supervision,
  { history }: Agent,
  ask: "ask" | "askOnce" = "ask",
): Promise<void> {
  const said = history.lastAssistantMessage;
  const since = supervision.run.prompts[0]?.sentAt;
  if (!said || !since || said.timestamp < since || said.ref === supervision.run.result?.ref) return;
  const { agent } = await supervision[ask]("agent/read", wholeMessage(said.ref));
  const text = agent.messages.at(-1)?.text ?? said.text;
  const path = join(supervision.run.folder, "result.md");
  writeAtomic(path, text);
  supervision.record({
    type: "answer",
    result: { text: clip(text, PREVIEW_CHARS), chars: text.length, path, ref: said.ref },
  });
}

/** For a run that ends badly, where a daemon that is away must not hold that up. */
export async function saveLastWords(supervision: Supervision): Promise<void> {
  await checkReadOnly(supervision);
  const target = supervision.run.child?.agentId;
  try {
    if (target)
      await saveAnswer(
        supervision,
        (await supervision.askOnce("agent/get", { scope: EVERYWHERE, target })).agent,
        "askOnce",
      );
  } catch {
    // Its log still has them.
  }
}

export async function noteWorktree(supervision: Supervision): Promise<void> {
  if (supervision.run.worktree)
    supervision.record({
      type: "worktree",
      cwd: supervision.run.cwd,
      worktree: await withReport(supervision.run.worktree),
    });
}

function outputFailure({ home, run }: Supervision, path: string): Failure | null {
  try {
    writeOutput(home, run, path);
    return null;
  } catch (error) {
    return { cause: "internal", text: `It finished, but ${path} was not written: ${messageOf(error)}.` };
  }
}

/** Synchronous, so that no request can slip in between the decision and its record. */
export function end(supervision: Supervision, state: EndState, failure: Failure | null = null): void {
  const warning = ifPresent(() =>
    readFileSync(join(ownHold(supervision.home, supervision.run), "warning"), "utf8").trim(),
  );
  if (warning) supervision.record({ type: "warning", text: warning });
  // An unfinished run's last words must not replace what the file holds.
  const finished = !supervision.run.cancel && (state === "done" || state === "rejected" || failure?.cause === "check");
  const unwritten = finished && supervision.run.output ? outputFailure(supervision, supervision.run.output) : null;
  supervision.record({ type: "ended", state: unwritten ? "failed" : state, failure: unwritten ?? failure });
}
