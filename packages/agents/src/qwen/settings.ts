import { readFileSync } from "node:fs";
import { attempt } from "@shepherd/base/attempt";
import { stringField } from "../shared/locate/log-ends.ts";

/** The folder to which a `settings.json` sends the logs. The file may have comments, so it is not parsed. */
export function logFolderIn(path: string): string | null {
  return attempt(() => stringField(readFileSync(path, "utf8").replace(/^\s*\/\/.*/gm, ""), "runtimeOutputDir")) ?? null;
}
