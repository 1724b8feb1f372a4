// Few agents can be kept from writing through their shell, so a read-only child's folder is compared before and after.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@shepherd/base/errors";
import { oneLine } from "@shepherd/base/text";
import { writeJson } from "@shepherd/system/files";
import type { Prompt } from "../records/run.ts";
import { abridged } from "../rules/lists.ts";
import { readJsonOrSkip } from "../store/json.ts";
import { readGroup } from "../store/runs.ts";
import { changesBetween, FolderState, stateOf } from "../worktrees/folder-state.ts";
import type { Supervisor } from "./supervisor.ts";

const MOST_NAMED = 20;

const stateFile = ({ run }: Supervisor) => join(run.folder, "folder-state.json");

async function saveState(supervisor: Supervisor): Promise<FolderState | undefined> {
  try {
    const state = await stateOf(supervisor.run.cwd);
    writeJson(stateFile(supervisor), state);
    return state;
  } catch (error) {
    supervisor.warn(`Whether read-only held is unknown: ${messageOf(error)}`);
    return undefined;
  }
}

/** Call it just before a prompt is sent. What the agent's own start or a check wrote is not the child's doing. */
export async function saveFolderState(supervisor: Supervisor, { why }: Prompt): Promise<void> {
  if (supervisor.spec.readOnly && (why === "check" || !existsSync(stateFile(supervisor)))) await saveState(supervisor);
}

/** Adds a warning that names whatever has changed since the state was last saved. */
export async function checkReadOnly(supervisor: Supervisor): Promise<void> {
  // The comparison was made before this check began, and what the check has written is not the child's doing.
  if (supervisor.run.check?.process) return;
  const before = readJsonOrSkip(stateFile(supervisor), FolderState);
  const after = before && (await saveState(supervisor));
  if (!before || !after) return;
  const outputs = readGroup(supervisor.home, supervisor.run.parent.group).map(({ output }) => output);
  const changes = (await changesBetween(before, after)).filter((path) => !outputs.includes(join(after.root, path)));
  if (changes.length === 0) return;
  const names = oneLine(abridged(changes, MOST_NAMED).join(", "));
  supervisor.warn(`Read-only did not hold, unless someone else changed these in ${after.root} meanwhile: ${names}`);
}
