// The lines that an edit adds and removes: from the diff in its result or, where the log has none, from its input.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { expandTilde } from "@shepherd/base/paths";
import { diffLines } from "diff";
import type { FileEdit } from "../../model.ts";
import { isObject, type JsonObject } from "../json.ts";

type Changes = Omit<FileEdit, "path">;

/** Comparing costs the square of this. Texts that differ in more lines count as wholly replaced. */
const MAX_COMPARED_LINES = 400;
export const MAX_PATH_CHARS = 4096;

const PATH_FIELDS = ["file_path", "filePath", "notebook_path", "path"];
const OLD_FIELDS = ["old_string", "oldString", "oldText", "old_str"];
const NEW_FIELDS = ["new_string", "newString", "newText", "new_str", "content", "file_text", "new_source"];
const PATCH_FIELDS = ["patchText", "patch", "input"];
const PATCH_START = "*** Begin Patch";
const PATCH_HEADER = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*\S)/;

/** One spelling for each file. A relative path stays so if the log names no folder, and so does a path of Windows. */
export function absolutePath(path: string, folder: string | null | undefined): string {
  const expanded = expandTilde(path.slice(0, MAX_PATH_CHARS), homedir());
  if (expanded.startsWith("/")) return resolve(expanded);
  return folder?.startsWith("/") ? resolve(folder, expanded) : expanded;
}

/** The lines that a diff adds and removes. Only a unified diff's own header may come before its first `@@`. */
export function countChanges(diff: string | (string | null)[]): Changes {
  const lines = typeof diff === "string" ? diff.slice(Math.max(diff.search(/^@@/m), 0)).split("\n") : diff;
  const startingWith = (sign: string) => lines.reduce((sum, line) => sum + Number(line?.[0] === sign), 0);
  return { added: startingWith("+"), removed: startingWith("-") };
}

export function countLines(text: string): number {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** The lines that two texts share were given only to find the place, and do not count. */
export function countReplacement(oldText: string, newText: string): Changes {
  const options = { maxEditLength: MAX_COMPARED_LINES, ignoreNewlineAtEof: true, stripTrailingCr: true };
  const parts = oldText && newText ? diffLines(oldText, newText, options) : undefined;
  if (!parts) return { added: countLines(newText), removed: countLines(oldText) };
  const total = (side: keyof Changes) => parts.reduce((sum, part) => sum + (part[side] ? part.count : 0), 0);
  return { added: total("added"), removed: total("removed") };
}

/** A file that moves is changed under both names, and its lines count under the new one. */
export function movedEdit(path: string, newPath: string | null | undefined, changes: Changes): FileEdit[] {
  const edit = { path: newPath || path, ...changes };
  return edit.path === path ? [edit] : [{ path, added: 0, removed: 0 }, edit];
}

/** The files of each `*** Begin Patch` block in a text. Such a patch does not say how long a deleted file was. */
export function editsOfPatch(text: string): FileEdit[] {
  const edits = new Map<string, FileEdit>();
  let current: FileEdit | undefined;
  for (const line of text.slice(Math.max(text.indexOf(PATCH_START), 0)).split("\n")) {
    // In a hunk, a line that begins with a space is context, whatever it quotes.
    const path = current && line[0] === " " ? undefined : PATCH_HEADER.exec(line)?.[1];
    if (path) {
      current = edits.get(path) ?? { path, added: 0, removed: 0 };
      edits.set(path, current);
    } else if (line.startsWith("*** End Patch")) current = undefined;
    else if (current && line[0] === "+") current.added++;
    else if (current && line[0] === "-") current.removed++;
  }
  return [...edits.values()];
}

function textIn(input: JsonObject, fields: string[]): string | undefined {
  return fields.map((field) => input[field]).find((value) => typeof value === "string");
}

/** The files of an input that is nothing but a patch. They say more about the call than its first lines do. */
export function describePatch(input: unknown): string | undefined {
  const patch = isObject(input) ? textIn(input, PATCH_FIELDS) : input;
  if (typeof patch !== "string" || !patch.trimStart().startsWith(PATCH_START)) return undefined;
  return (
    editsOfPatch(patch)
      .map(({ path }) => path)
      .join(" ") || undefined
  );
}

/** What the input of an edit tool asks for, under the names that agents use. It cannot tell what a write replaced. */
export function editsOfInput(input: unknown): FileEdit[] {
  const patch = isObject(input) ? textIn(input, PATCH_FIELDS) : input;
  if (typeof patch === "string" && patch.includes(PATCH_START)) return editsOfPatch(patch);
  const path = isObject(input) && textIn(input, PATH_FIELDS);
  if (!path) return [];
  const edit = { path, added: 0, removed: 0 };
  for (const part of [input, ...(Array.isArray(input.edits) ? input.edits.filter(isObject) : [])]) {
    const { added, removed } = countReplacement(textIn(part, OLD_FIELDS) ?? "", textIn(part, NEW_FIELDS) ?? "");
    edit.added += added;
    edit.removed += removed;
  }
  return [edit];
}
