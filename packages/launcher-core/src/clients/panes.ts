import { type HerdrPane, isHerdrError } from "@shepherd/herdr";
import type { HerdrController } from "@shepherd/herdr/controller";
import type { Child, PaneRef } from "../records/run.ts";

/** Undefined where the pane or agent that `call` names has gone. */
export async function unlessGone<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (isHerdrError(error, "pane_not_found", "agent_not_found")) return undefined;
    throw error;
  }
}

export async function shellPidOf(herdr: HerdrController, pane: HerdrPane): Promise<number | null> {
  return (await unlessGone(herdr.call("pane.process_info", { pane_id: pane.pane_id })))?.shell_pid ?? null;
}

export function refOf(pane: HerdrPane, shellPid: number | null): PaneRef {
  return { paneId: pane.pane_id, terminalId: pane.terminal_id, workspaceId: pane.workspace_id, shellPid };
}

export function holdsConversation({ agent_session: session }: HerdrPane, child: Child): boolean {
  return session !== undefined && (session.value === child.sessionId || session.value === child.log);
}

/** Pane ids come round again after a restart, so one counts only with the same shell or conversation in it. */
export async function locate(
  herdr: HerdrController,
  ref: PaneRef | Child,
  known?: HerdrPane[],
): Promise<HerdrPane | undefined> {
  const panes = known ?? (await herdr.call("pane.list", {}));
  const same = panes.find((pane) => pane.terminal_id === ref.terminalId);
  if (same) return same;
  const namesake = panes.find((pane) => pane.pane_id === ref.paneId);
  if (namesake && "log" in ref && holdsConversation(namesake, ref)) return namesake;
  return namesake && ref.shellPid !== null && (await shellPidOf(herdr, namesake)) === ref.shellPid
    ? namesake
    : undefined;
}

export async function screenOf(herdr: HerdrController, paneId: string, format?: "ansi"): Promise<string> {
  return (await unlessGone(herdr.call("pane.read", { pane_id: paneId, source: "visible", format })))?.text ?? "";
}
