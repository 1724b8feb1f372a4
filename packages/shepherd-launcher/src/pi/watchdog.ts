import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { WatchdogSession } from "@shepherd/launcher-watchdog";
import { startsOn } from "@shepherd/launcher-watchdog/settings";
import { oncePerProcess } from "@shepherd/shepherd-pi/shared";
import { commandHandler, completions } from "@shepherd/shepherd-pi/slash";
import type { WakeQueue } from "@shepherd/shepherd-pi/wake/queue";

/** Loads the watchdog when Pi starts with it on or someone types `/watchdog`, and passes Pi's events on to it. */
export function installWatchdog(pi: ExtensionAPI, queue: WakeQueue): void {
  const inProcess = oncePerProcess("watchdog-in-use/1", { isInUse: false });
  let session: WatchdogSession | undefined;
  let request = "";

  async function start(ctx: ExtensionContext, isReload: boolean): Promise<WatchdogSession> {
    const { WatchdogSession } = await import("@shepherd/launcher-watchdog");
    inProcess.isInUse = true;
    session ??= new WatchdogSession(queue, () => request);
    session.start(ctx, isReload);
    return session;
  }

  pi.registerCommand("watchdog", {
    description: "Have changes reviewed by another model and type-checked: on, off, check, default, model or thinking",
    getArgumentCompletions: (typed) =>
      completions(["on", "off", "check", "default", "model", "thinking", "status"], typed),
    handler: commandHandler(async (args, ctx) => (session ?? (await start(ctx, false))).command(args, ctx)),
  });
  pi.on("session_start", async ({ reason }, ctx) => {
    if (inProcess.isInUse || (ctx.hasUI && startsOn())) await start(ctx, reason === "reload");
  });
  pi.on("session_shutdown", () => session?.close());
  pi.on("before_agent_start", ({ prompt }) => {
    request = prompt ?? request;
  });
  pi.on("agent_start", (_event, ctx) => session?.beginTurn(ctx));
  pi.on("tool_call", () => session?.baseline);
  pi.on("agent_end", ({ messages }, ctx) => {
    const stopReason = messages.findLast((message) => message.role === "assistant")?.stopReason;
    session?.endTurn(ctx, stopReason !== "error" && stopReason !== "aborted");
  });
}
