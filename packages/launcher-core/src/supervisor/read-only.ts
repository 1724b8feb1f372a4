// Few agents can be kept from writing through their shell, so a read-only child's folder is compared before and after.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { oneLine } from "@shepherd/base/text";
import type { Prompt } from "../records/run.ts";
import { readJsonIfSound, writeJson } from "../store/files.ts";
import { readGroup } from "../store/runs.ts";
import { changesBetween, FolderState, stateOf } from "../worktrees/folder-state.ts";
import type { Supervision } from "./supervision.ts";

const MOST_NAMED = 20;

const stateFile = ({ run }: Supervision) => join(run.folder, "folder-state.json");

function warn(supervision: Supervision, text: string): void {
  if (!supervision.run.warnings.includes(text)) supervision.record({ type: "warning", text });
}

async function saveState(supervision: Supervision): Promise<FolderState | undefined> {
  try {
    const state = await stateOf(supervision.run.cwd);
    writeJson(stateFile(supervision), state);
    return state;
  } catch (error) {
    warn(supervision, `Whether read-only held is unknown: ${messageOf(error)}`);
    return undefined;
  }
}

/** Call it just before a prompt is sent. What the agent's own start or a check wrote is not the child's doing. */
export async function markFolder(supervision: Supervision, { why }: Prompt): Promise<void> {
  if (supervision.spec.readOnly && (why === "check" || !existsSync(stateFile(supervision))))
    await saveState(supervision);
}

/** Names what has changed since the last look. */
export async function checkReadOnly(supervision: Supervision): Promise<void> {
  // It was looked at before that check began.
  if (supervision.run.check?.process) return;
  const before = readJsonIfSound(stateFile(supervision), FolderState);
  const after = before && (await saveState(supervision));
  if (!before || !after) return;
  const outputs = readGroup(supervision.home, supervision.run.parent.group).map(({ output }) => output);
  const changes = (await changesBetween(before, after)).filter((path) => !outputs.includes(join(after.root, path)));
  if (changes.length === 0) return;
  const more = changes.length > MOST_NAMED ? ` and ${changes.length - MOST_NAMED} more` : "";
  const names = oneLine(changes.slice(0, MOST_NAMED).join(", ")) + more;
  warn(supervision, `Read-only did not hold, unless someone else changed these in ${after.root} meanwhile: ${names}`);
}
