import { frameUntrusted } from "@shepherd/base/untrusted";
import { signalIfSame } from "@shepherd/system/processes/signals";
import type { Check } from "../records/run.ts";
import { runShell } from "./shell.ts";
import type { Supervisor } from "./supervisor.ts";

/** The command did not end by itself, or the shell could not run it. */
const NOT_RUN = [null, 126, 127];

export async function runCheck(supervisor: Supervisor, { command, rounds, process }: Check): Promise<void> {
  // A round that an earlier supervisor began may still be running.
  signalIfSame(process, "SIGKILL");
  const { exitCode, output } = await runShell(supervisor, {
    command,
    cwd: supervisor.run.cwd,
    log: `check-${rounds + 1}.log`,
    onStart: (process) => supervisor.record({ type: "check_started", process }),
  });
  const verdict = exitCode === 0 ? "accepted" : NOT_RUN.includes(exitCode) ? "error" : "rejected";
  supervisor.record({ type: "check_ended", verdict, exitCode, output });
}

export function feedbackOf({ command, exitCode, output }: Check): string {
  const lead = `The check on your work failed with exit code ${exitCode}. Fix the cause, then give your whole result again.`;
  return `${lead}\n${frameUntrusted([{ command, output }])}`;
}
