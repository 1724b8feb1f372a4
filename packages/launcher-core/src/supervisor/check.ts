import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { LONGEST_TIMER_MS } from "@shepherd/base/duration";
import { messageOf } from "@shepherd/base/errors";
import { plainText } from "@shepherd/base/text";
import { frameUntrusted } from "@shepherd/base/untrusted";
import { processRef } from "@shepherd/system/processes";
import { signalGroup, signalIfSame } from "@shepherd/system/processes/signals";
import type { Check } from "../records/run.ts";
import type { Supervisor } from "./supervisor.ts";

const TAIL_BYTES = 6000;
/** The shell's own codes for a command that it could not run. */
const NOT_RUN = [126, 127];

function tailOf(output: number, path: string): string {
  const start = Math.max(0, fstatSync(output).size - TAIL_BYTES);
  const bytes = Buffer.alloc(TAIL_BYTES);
  const text = plainText(bytes.toString("utf8", 0, readSync(output, bytes, 0, TAIL_BYTES, start))).trimEnd();
  return start === 0 ? text : `[All of its output is in ${path}]\n${text.slice(text.indexOf("\n") + 1)}`;
}

/** Runs the check once, in a process group of its own that is killed afterwards. */
export async function runCheck(supervisor: Supervisor, check: Check): Promise<void> {
  // A round that an earlier supervisor began may still be running.
  signalIfSame(check.process, "SIGKILL");
  const path = join(supervisor.run.folder, `check-${check.rounds + 1}.log`);
  const output = openSync(path, "w+", 0o600);
  const limit = supervisor.spec.limits.check;
  const shell = spawn("/bin/sh", ["-c", check.command], {
    cwd: supervisor.run.cwd,
    detached: true,
    stdio: ["ignore", output, output],
  });
  const timeout = AbortSignal.timeout(Math.min(limit, LONGEST_TIMER_MS));
  supervisor.record({ type: "check_started", process: processRef(shell.pid) });
  try {
    const [exitCode]: (number | null)[] = await once(shell, "exit", {
      signal: AbortSignal.any([supervisor.signal, timeout]),
    });
    const ran = typeof exitCode === "number" && !NOT_RUN.includes(exitCode);
    const verdict = exitCode === 0 ? "accepted" : ran ? "rejected" : "error";
    supervisor.record({ type: "check_ended", verdict, exitCode: exitCode ?? null, output: tailOf(output, path) });
  } catch (error) {
    supervisor.signal.throwIfAborted();
    const why = timeout.aborted ? `It timed out after ${limit / 1000} s.` : messageOf(error);
    supervisor.record({
      type: "check_ended",
      verdict: "error",
      exitCode: null,
      output: `${tailOf(output, path)}\n${why}`.trim(),
    });
  } finally {
    if (shell.pid) signalGroup(shell.pid, "SIGKILL");
    closeSync(output);
  }
}

export function feedbackOf({ command, exitCode, output }: Check): string {
  const lead = `The check on your work failed with exit code ${exitCode}. Fix the cause, then give your whole result again.`;
  return `${lead}\n${frameUntrusted([{ command, output }])}`;
}
