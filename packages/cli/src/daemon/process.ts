import { readFileSync } from "node:fs";
import { join } from "node:path";

export function recordedPid(home: string): number | undefined {
  try {
    const pid = Number.parseInt(readFileSync(join(home, "daemon.pid"), "utf8"), 10);
    return pid > 1 ? pid : undefined;
  } catch {
    return undefined;
  }
}
