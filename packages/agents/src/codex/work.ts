// What Codex's tools do to files and to its plan.
import { absolutePath, countChanges, countLines, editsOfPatch, movedEdit } from "../shared/reduce/edits.ts";
import { isObject } from "../shared/reduce/fields.ts";
import { stepsOf } from "../shared/reduce/plan.ts";
import { inputAsText } from "../shared/reduce/tool-input.ts";
import type { WorkItem } from "./records.ts";
import { argumentsIn } from "./script.ts";
import type { Codex } from "./state.ts";

const APPLIED = "Success. Updated the following files:\n";
const APPLIED_FILE = /^[AMD] (.+)$/gm;
const MOVE = /^\*\*\* Update File: (.+)\n\*\*\* Move to: (.+)$/gm;
const CHANGES_FOLDER = /(?:^|\s)cd +(?:'([^'\n]+)'|"([^"\n]+)"|(\S+)) *&& *apply_?patch\b/;

/** The event that ends a patch, which has the diff of each file. */
export function readPatchEvent(codex: Codex, { id, call_id: callId, changes }: WorkItem): void {
  for (const [path, { type, content, unified_diff: diff, move_path: newPath }] of Object.entries(changes ?? {})) {
    const lines = countLines(content ?? "");
    const whole = { added: type === "add" ? lines : 0, removed: type === "delete" ? lines : 0 };
    for (const edit of movedEdit(path, newPath, diff ? countChanges(diff) : whole))
      codex.edit(callId ?? id ?? "", edit);
  }
}

export function reportsPatch(output: string): boolean {
  return output.includes(APPLIED);
}

/**
 * Many releases log no such event, and the oldest patch through their shell tool. The patch is then in the call's
 * input, and the output lists the files that it changed, even where a later command of the same call failed.
 */
export function readPatchOutput(codex: Codex, callId: string, input: unknown, output: string): void {
  const text = isObject(input) ? inputAsText(input.command ?? input.cmd ?? input.input) : inputAsText(input);
  const workdir = isObject(input) && typeof input.workdir === "string" ? input.workdir : ".";
  const entered = CHANGES_FOLDER.exec(text.split("*** Begin Patch", 1)[0] ?? "")
    ?.slice(1)
    .find(Boolean);
  const folder = absolutePath(entered ?? ".", absolutePath(workdir, codex.own.cwd ?? codex.state.facts.cwd));
  const inFolder = (path: string) => absolutePath(path.trim(), folder);
  const listed = new Set(output.matchAll(APPLIED_FILE).map(([, path = ""]) => inFolder(path)));
  // Only one name of a file that moved is listed.
  for (const [, ...names] of text.matchAll(MOVE)) {
    if (names.some((name) => listed.has(inFolder(name)))) for (const name of names) listed.add(inFolder(name));
  }
  for (const edit of editsOfPatch(text)) {
    if (listed.has(inFolder(edit.path))) codex.edit(callId, { ...edit, path: inFolder(edit.path) });
  }
}

/** `input` is that of `update_plan`, or a script that may call it. */
export function readPlan(codex: Codex, input: unknown): void {
  const given = typeof input === "string" ? argumentsIn(input, "update_plan").at(-1) : input;
  if (isObject(given)) codex.setPlan(stepsOf(given.plan));
}
