import { type ExtensionAPI, type ExtensionContext, SettingsManager } from "@mariozechner/pi-coding-agent";
import { isPiAtLeast } from "../version.ts";
import { type Activity, isBusy, NOT_BUSY, nextBusyState } from "./busy.ts";

const REPORTS_SETTLING = isPiAtLeast("0.80.4");

export interface IdleGate {
  /** Whether a turn may be started in this very tick. */
  isOpen(ctx: ExtensionContext): boolean;
  /** Call this when starting a turn, since Pi reports the start only later. */
  close(): void;
}

/** Pi's `isIdle()` is true at moments when a new turn would swallow a prompt, replace a retry or go unlogged. */
export function createIdleGate(pi: ExtensionAPI, onSettled: () => void): IdleGate {
  let busy = NOT_BUSY;
  const note = (activity: Activity) => {
    busy = nextBusyState(busy, activity, performance.now());
  };
  const compacted = () => note({ type: "compacted" });
  const compacting = (signal: AbortSignal) => {
    note({ type: "compacting" });
    signal.addEventListener("abort", compacted, { once: true });
  };
  // We use the oldest Pi's types, which lack the events of newer versions.
  const onNewer = pi.on.bind(pi) as (event: string, handler: () => void) => void;

  pi.on("input", (_event, ctx) => {
    // Input to a busy Pi joins the current run, and starts no new one.
    if (ctx.isIdle()) note({ type: "prompted" });
  });
  pi.on("before_agent_start", () => note({ type: "prompted" }));
  pi.on("agent_start", () => note({ type: "started" }));
  pi.on("agent_end", ({ messages }, ctx) => {
    if (REPORTS_SETTLING) return;
    const failed = messages.findLast((message) => message.role === "assistant")?.stopReason === "error";
    note({ type: "attemptEnded", retry: failed ? SettingsManager.create(ctx.cwd).getRetrySettings() : undefined });
    onSettled();
  });
  onNewer("agent_settled", () => {
    note({ type: "settled" });
    onSettled();
  });
  pi.on("session_before_compact", ({ signal }) => compacting(signal));
  pi.on("session_compact", compacted);
  onNewer("session_compact_failed", compacted);
  pi.on("session_before_tree", ({ preparation, signal }) => {
    if (preparation.userWantsSummary) compacting(signal);
  });
  pi.on("session_tree", compacted);

  return {
    isOpen(ctx) {
      if (!ctx.isIdle()) return false;
      note({ type: "looksIdle" });
      return !ctx.hasPendingMessages() && !isBusy(busy, performance.now());
    },
    close: () => note({ type: "prompted" }),
  };
}
