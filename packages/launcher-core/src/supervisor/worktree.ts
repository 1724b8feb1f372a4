import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { writeJson } from "@shepherd/system/files";
import { git } from "@shepherd/system/git";
import { withLock } from "@shepherd/system/lock";
import { signalIfSame } from "@shepherd/system/processes/signals";
import * as z from "zod";
import { ProcessRef, type Worktree } from "../records/run.ts";
import { lockFolder } from "../store/groups.ts";
import { readJsonOrSkip } from "../store/json.ts";
import { openWorktree } from "../worktrees/checkout.ts";
import { runShell } from "./shell.ts";
import { AttemptFailed, type Supervisor } from "./supervisor.ts";

/** A worktree's git folder holds this until its set-up has succeeded, so that the next run there tries again. */
const PendingSetup = z.object({ version: z.literal(1), process: z.nullable(ProcessRef) });

const NOT_SET_UP = "The worktree's set-up has not succeeded, and this run has none to try. Files may be missing.";

async function setUp(supervisor: Supervisor, cwd: string, pendingFile: string): Promise<void> {
  const command = supervisor.spec.setup;
  // A child that joins meanwhile waits here.
  const lock = await supervisor.takeLock(`${pendingFile}-lock`);
  try {
    const pending = readJsonOrSkip(pendingFile, PendingSetup);
    if (!pending) return;
    signalIfSame(pending.process, "SIGKILL");
    if (!command) return supervisor.warn(NOT_SET_UP);
    supervisor.record({ type: "progress", activity: `Setting up: ${command}`, usage: null });
    const onStart = (process: ProcessRef | null) => writeJson(pendingFile, { version: 1, process });
    const { exitCode, output } = await runShell(supervisor, { command, cwd, log: "setup.log", onStart });
    if (exitCode !== 0) throw new AttemptFailed("setup", `The worktree's set-up failed: ${command}\n${output}`.trim());
    rmSync(pendingFile);
    supervisor.record({ type: "progress", activity: null, usage: null });
  } finally {
    lock.release();
  }
}

/** Makes or joins the run's worktree, and sets a new one up. Returns the workspace in which Herdr shows it. */
export async function enterWorktree(supervisor: Supervisor, worktree: Worktree): Promise<string> {
  const { setup, subfolder } = supervisor.spec;
  const { path, workspaceId, pendingFile } = await withLock(lockFolder(supervisor.home, "worktrees"), async () => {
    const { path, workspaceId, created } = await openWorktree(supervisor.herdr, worktree);
    const pendingFile = join(await git(path, ["rev-parse", "--absolute-git-dir"]), "shepherd-setup");
    if (created && setup) writeJson(pendingFile, { version: 1, process: null });
    const cwd = existsSync(resolve(path, subfolder)) ? resolve(path, subfolder) : path;
    supervisor.record({ type: "worktree", cwd, worktree: { ...worktree, path, created: worktree.created || created } });
    return { path, workspaceId, pendingFile };
  });
  if (existsSync(pendingFile)) await setUp(supervisor, path, pendingFile);
  return workspaceId;
}
