// Runs `notify.command`.
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { codeOf } from "@shepherd/base/errors";
import { excerpt } from "@shepherd/base/excerpt";
import type { Outcome } from "@shepherd/protocol";
import { signalGroup } from "@shepherd/system/processes/signals";
import { toastOf } from "./wording.ts";

const STDERR_CHARS = 2000;
/** Its last words can still be on their way when it has ended, and a child of its own can hold the pipe for ever. */
const DRAIN_MS = 200;

export interface CommandResult {
  /** It quotes nothing that the command printed, so it can be logged. */
  failure: string | null;
  stderr: string;
}

export interface CommandOptions {
  command: string[];
  timeoutMs: number;
  /** Ends the command when it aborts. */
  signal: AbortSignal;
}

/** Never rejects. */
export function runCommand(outcome: Outcome, { command, timeoutMs, signal }: CommandOptions): Promise<CommandResult> {
  const [program = "", ...args] = command;
  const { title, body } = toastOf([outcome]);
  const env = { ...process.env, SHEPHERD_TITLE: title, SHEPHERD_BODY: body };
  let stderr = "";
  let timer: NodeJS.Timeout | undefined;
  let kill = () => {};
  const unstartable = (error: unknown) => `could not be started (${codeOf(error)})`;
  const ended = new Promise<string | null>((resolve) => {
    // It leads a process group, so that whatever it has started ends with it.
    const child = spawn(program, args, { env, cwd: homedir(), detached: true, stdio: ["pipe", "ignore", "pipe"] });
    child.on("error", (error) => resolve(unstartable(error)));
    const { pid } = child;
    if (pid === undefined) return;
    kill = () => signalGroup(pid, "SIGKILL");
    signal.addEventListener("abort", kill);
    timer = setTimeout(() => {
      kill();
      resolve(`did not end within ${timeoutMs / 1000} s, and was stopped`);
    }, timeoutMs);
    child.stderr.setEncoding("utf8").on("data", (text) => {
      if (stderr.length < 2 * STDERR_CHARS) stderr += text;
    });
    child.on("exit", () => {
      clearTimeout(timer);
      timer = setTimeout(() => child.stderr.destroy(), DRAIN_MS);
    });
    child.on("close", (code, by) => resolve(code === 0 ? null : by ? `was ended by ${by}` : `exited with ${code}`));
    // A command need not read its input.
    child.stdin.on("error", () => {}).end(`${JSON.stringify(outcome)}\n`);
  });
  return ended.catch(unstartable).then((why) => {
    clearTimeout(timer);
    signal.removeEventListener("abort", kill);
    return { failure: why && `notify.command ${why}.`, stderr: excerpt(stderr.trim(), STDERR_CHARS) };
  });
}
