import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { describeRun, markDelivered, startRun, waitForRuns } from "@shepherd/launcher-core";
import { commandHandler } from "@shepherd/shepherd-pi/slash";
import type { GroupWatcher } from "./group-watcher.ts";

export function registerWorktreeCommand(pi: ExtensionAPI, watcher: GroupWatcher): void {
  pi.registerCommand("worktree", {
    description: "Carry this conversation into a new Pi in the git worktree NAME",
    handler: commandHandler(async (branch, ctx) => {
      if (!/^\S+$/.test(branch)) throw new Error("Use /worktree NAME, where NAME is the branch to work on.");
      if (!ctx.isIdle()) throw new Error("Pi is still working. Run /worktree when it has finished.");
      const context = await watcher.contextOf(ctx);
      const request = {
        kind: "pi",
        ...context.self.uses,
        fork: true,
        worktree: branch,
        label: branch,
        keep: true,
      } as const;
      const { runs } = await waitForRuns(context, [await startRun(context, request)]);
      markDelivered(context, runs);
      const [run] = runs;
      watcher.refresh();
      if (run?.state !== "ready") throw new Error(run && describeRun(run));
      return (
        `This conversation goes on in pane ${run.child?.paneId} of the Agents tab, in ${run.worktree?.path} on branch ` +
        `${branch}. Uncommitted changes stay here.`
      );
    }),
  });
}
