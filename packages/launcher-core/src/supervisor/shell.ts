import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { LONGEST_TIMER_MS } from "@shepherd/base/duration";
import { messageOf } from "@shepherd/base/errors";
import { plainText } from "@shepherd/base/text";
import { type ProcessRef, processRef } from "@shepherd/system/processes";
import { signalGroup } from "@shepherd/system/processes/signals";
import type { Supervisor } from "./supervisor.ts";

const TAIL_BYTES = 6000;

interface ShellCommand {
  command: string;
  cwd: string;
  /** The file in the run's folder that gets its output. */
  log: string;
  onStart(process: ProcessRef | null): void;
}

function tailOf(output: number, path: string): string {
  const start = Math.max(0, fstatSync(output).size - TAIL_BYTES);
  const bytes = Buffer.alloc(TAIL_BYTES);
  const text = plainText(bytes.toString("utf8", 0, readSync(output, bytes, 0, TAIL_BYTES, start))).trimEnd();
  return start === 0 ? text : `[All of its output is in ${path}]\n${text.slice(text.indexOf("\n") + 1)}`;
}

/** Runs a check or a set-up in a process group of its own, which is killed afterwards. Gives the end of its output. */
export async function runShell({ run, spec, signal }: Supervisor, { command, cwd, log, onStart }: ShellCommand) {
  const path = join(run.folder, log);
  const output = openSync(path, "w+", 0o600);
  const env = { ...process.env, SHEPHERD_REPOSITORY: run.worktree?.repository };
  const shell = spawn("/bin/sh", ["-c", command], { cwd, env, detached: true, stdio: ["ignore", output, output] });
  const timeout = AbortSignal.timeout(Math.min(spec.limits.check, LONGEST_TIMER_MS));
  onStart(processRef(shell.pid));
  try {
    const [exitCode = null]: (number | null)[] = await once(shell, "exit", {
      signal: AbortSignal.any([signal, timeout]),
    });
    return { exitCode, output: tailOf(output, path) };
  } catch (error) {
    signal.throwIfAborted();
    const why = timeout.aborted ? `It timed out after ${spec.limits.check / 1000} s.` : messageOf(error);
    return { exitCode: null, output: `${tailOf(output, path)}\n${why}`.trim() };
  } finally {
    if (shell.pid) signalGroup(shell.pid, "SIGKILL");
    closeSync(output);
  }
}
