import type { Outcome } from "@shepherd/protocol";
import { type Area, contains, isSameTerminal, type Seat, seatOf, workspaceOf } from "../agents/area.ts";

/** A holder, a scope, and (in the `unread` table) what it has not acknowledged. */
export interface Inbox {
  id: string;
  /** A Pi that owns its workspace, the caller of `inbox` in a pane, or a script that gave a name. */
  holder: { kind: "owner" | "pane"; seat: Seat } | { kind: "name"; name: string };
  /** Null for the holder's own workspace, wherever its pane moves. */
  area: Area | null;
  usedAt: number;
}

export function seatHolding({ holder }: Inbox): Seat | undefined {
  return holder.kind === "name" ? undefined : holder.seat;
}

/** Nobody is told of their own outcomes, and an owner is not woken because the person stopped an agent. */
export function isFor(inbox: Inbox, outcome: Outcome, source: Seat): boolean {
  const seat = seatHolding(inbox);
  if (seat && isSameTerminal(seat, source)) return false;
  return inbox.holder.kind !== "owner" || outcome.outcome !== "interrupted";
}

export function areaOf(inbox: Inbox): Area {
  const seat = seatHolding(inbox);
  return inbox.area ?? (seat ? workspaceOf(seat) : {});
}

export function receives(inbox: Inbox, outcome: Outcome, socketPath: string): boolean {
  return contains(areaOf(inbox), socketPath, outcome.agent) && isFor(inbox, outcome, seatOf(socketPath, outcome.agent));
}

export function isHeldBy({ holder }: Inbox, other: Inbox["holder"]): boolean {
  if (holder.kind === "name" || other.kind === "name") {
    return holder.kind === "name" && other.kind === "name" && holder.name === other.name;
  }
  return holder.kind === other.kind && isSameTerminal(holder.seat, other.seat);
}

export function ownsWorkspaceOf({ holder }: Inbox, seat: Seat): boolean {
  return (
    holder.kind === "owner" &&
    holder.seat.socketPath === seat.socketPath &&
    holder.seat.workspaceId === seat.workspaceId
  );
}
