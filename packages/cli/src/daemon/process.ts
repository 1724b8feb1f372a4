// What the system says of a daemon's process, for when its socket says nothing.
import { execFileSync } from "node:child_process";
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

/** Empty once the process has exited, even while it waits to be reaped. */
export function commandLineOf(pid: number): string {
  try {
    if (process.platform === "linux") return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
    const listed = execFileSync("/bin/ps", ["-ww", "-o", "stat=,command=", "-p", String(pid)], { encoding: "utf8" });
    return /^\s*[^Z\s]\S*\s+(.*)/.exec(listed)?.[1] ?? "";
  } catch {
    return "";
  }
}
