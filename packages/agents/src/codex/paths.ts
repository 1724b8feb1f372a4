import { basename } from "node:path";

const FOLDER = /\/(?:sessions\/\d{4}\/\d\d\/\d\d|archived_sessions)\/[^/]+$/;

/** Codex's home, if the log lies in one. */
export function homeOf(path: string): string | undefined {
  const match = FOLDER.exec(path);
  return match ? path.slice(0, match.index) : undefined;
}

export function plainName(path: string): string {
  return basename(path, ".zst");
}
