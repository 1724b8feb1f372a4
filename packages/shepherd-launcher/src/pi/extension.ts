import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { callerOf } from "@shepherd/client/environment";
import { oncePerSession } from "@shepherd/shepherd-pi/shared";
import { wakeQueueOf } from "@shepherd/shepherd-pi/wake/queue";
import { registerAgentsCommand } from "./agents-command.ts";
import { GroupWatcher } from "./group-watcher.ts";
import { acknowledgeRead, noticeSource } from "./results.ts";
import { toolsFor } from "./tools/index.ts";
import { installWatchdog } from "./watchdog.ts";
import { showChildren } from "./widget.ts";
import { registerWorktreeCommand } from "./worktree-command.ts";

function install(pi: ExtensionAPI): void {
  const queue = wakeQueueOf(pi);
  const watcher = new GroupWatcher(pi);
  installWatchdog(pi, queue);
  registerAgentsCommand(pi, watcher);
  registerWorktreeCommand(pi, watcher);
  // Outside Herdr the tools could only fail, so they take no room in the prompt.
  if (!callerOf()?.paneId) return;

  for (const tool of toolsFor(process.env, watcher)) pi.registerTool(tool);
  pi.on("session_start", (_event, { hasUI, ui }) => {
    if (!hasUI) return;
    queue.add(noticeSource(watcher));
    const draw = showChildren(ui);
    watcher.watch(() => {
      queue.changed();
      draw(watcher.children);
    });
  });
  pi.on("tool_call", ({ toolName, input }) => {
    if (toolName === "agents" && "action" in input && input.action === "wait") acknowledgeRead(watcher, queue);
  });
  pi.on("session_shutdown", () => watcher.close());
}

export function installLauncher(pi: ExtensionAPI): void {
  // A child is given the extension on its command line, and may have it installed as well.
  oncePerSession(pi, "launcher", () => install(pi));
}
