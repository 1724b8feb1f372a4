// Which inbox gets which outcome.
import {
  covers,
  isSameTerminal,
  type PaneLocation,
  paneLocation,
  type ResolvedScope,
  scopeAround,
  workspaceOf,
} from "../panes/location.ts";
import type { Inbox, StoredOutcome } from "../store/records.ts";

/** Undefined for a named inbox. */
export function paneOfInbox({ holder }: Inbox): PaneLocation | undefined {
  return holder.kind === "name" ? undefined : holder.pane;
}

export function scopeOfInbox(inbox: Inbox): ResolvedScope {
  const pane = paneOfInbox(inbox);
  return inbox.scope ?? (pane ? scopeAround(pane) : {});
}

/** Nobody is told of their own outcomes, and an owner is not woken because the person stopped an agent. */
export function wants(inbox: Inbox, outcome: StoredOutcome, source: PaneLocation): boolean {
  const pane = paneOfInbox(inbox);
  if (pane && isSameTerminal(pane, source)) return false;
  return inbox.holder.kind !== "owner" || outcome.outcome !== "interrupted";
}

export function receives(inbox: Inbox, outcome: StoredOutcome, socketPath: string): boolean {
  const { agent } = outcome;
  return (
    covers(scopeOfInbox(inbox), workspaceOf(socketPath, agent)) &&
    wants(inbox, outcome, paneLocation(socketPath, agent))
  );
}

export function isHeldBy({ holder }: Inbox, other: Inbox["holder"]): boolean {
  if (holder.kind === "name" || other.kind === "name") {
    return holder.kind === "name" && other.kind === "name" && holder.name === other.name;
  }
  return holder.kind === other.kind && isSameTerminal(holder.pane, other.pane);
}

export function ownsWorkspaceOf({ holder }: Inbox, pane: PaneLocation): boolean {
  return holder.kind === "owner" && covers(scopeAround(holder.pane), scopeAround(pane));
}
