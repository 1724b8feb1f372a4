import { type HerdrPane, isHerdrError } from "@shepherd/herdr";
import type { HerdrController } from "@shepherd/herdr/controller";
import type { Child, PaneRef } from "../records/run.ts";

/** The result of a call to Herdr, or undefined if the pane or agent that it names has gone. */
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

export function hasConversation({ agent_session: session }: HerdrPane, child: Child): boolean {
  return session !== undefined && (session.value === child.sessionId || session.value === child.log);
}

/** Herdr reuses pane ids after a restart, so a pane with the same id counts only if its shell or conversation matches. */
export async function findPane(
  herdr: HerdrController,
  ref: PaneRef | Child,
  known?: HerdrPane[],
): Promise<HerdrPane | undefined> {
  const panes = known ?? (await herdr.call("pane.list", {}));
  const sameTerminal = panes.find((pane) => pane.terminal_id === ref.terminalId);
  if (sameTerminal) return sameTerminal;
  const sameId = panes.find((pane) => pane.pane_id === ref.paneId);
  if (sameId && "log" in ref && hasConversation(sameId, ref)) return sameId;
  return sameId && ref.shellPid !== null && (await shellPidOf(herdr, sameId)) === ref.shellPid ? sameId : undefined;
}

export async function screenOf(herdr: HerdrController, paneId: string, format?: "ansi"): Promise<string> {
  return (await unlessGone(herdr.call("pane.read", { pane_id: paneId, source: "visible", format })))?.text ?? "";
}
