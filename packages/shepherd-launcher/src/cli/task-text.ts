import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, ShepherdError } from "@shepherd/base/errors";
import { assertSize } from "@shepherd/launcher-core";
import type { Shell } from "./shell.ts";

/** The text that was typed, or else that of `--file`, where `-` is standard input. */
export function taskText(shell: Shell, typed: string | undefined, file: string | undefined): string | undefined {
  if (file === undefined) return typed;
  if (typed !== undefined) throw new ShepherdError("usage", "Give a task or --file, not both.");
  try {
    const path = file === "-" ? 0 : resolve(shell.cwd, file);
    if (path !== 0) assertSize(statSync(path).size);
    return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
  } catch (error) {
    throw new ShepherdError("usage", `Could not read ${file}: ${messageOf(error)}`);
  }
}
