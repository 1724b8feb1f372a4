import { basename } from "node:path";
import { folderBefore } from "../shared/homes.ts";

const FOLDER = /\/(?:sessions\/\d{4}\/\d\d\/\d\d|archived_sessions)\/[^/]+$/;

/** Codex's home, if the log lies in one. */
export function homeOf(path: string): string | undefined {
  return folderBefore(path, FOLDER);
}

export function plainName(path: string): string {
  return basename(path, ".zst");
}

/** The file in an account's folder that holds the titles of all its threads. */
export const TITLE_LIST = "session_index.jsonl";
