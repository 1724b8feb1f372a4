import { randomUUID } from "node:crypto";
import { ShepherdError } from "@shepherd/base/errors";
import { sessionNameOf } from "@shepherd/herdr";
import type { Ownership } from "@shepherd/protocol";
import { isSameTerminal, type Seat } from "../agents/area.ts";
import type { Inboxes } from "./inboxes.ts";
import { type Inbox, seatHolding } from "./rules.ts";

/** A Pi with an open stream. */
export interface Connection {
  readonly id: string;
  readonly pid: number;
  readonly sessionFile: string | null;
  seat: Seat;
}

/** Which Pis are connected, and which of them own a workspace. Ownership is an inbox that a terminal holds. */
export class Owners {
  readonly #inboxes: Inboxes;
  readonly #graceMs: number;
  readonly #connections = new Map<string, Connection>();
  /** Since when each owner has been away. Not stored, so the grace period starts afresh with the daemon. */
  readonly #awaySince = new Map<string, number>();

  constructor(inboxes: Inboxes, graceMs: number) {
    this.#inboxes = inboxes;
    this.#graceMs = graceMs;
  }

  get connections(): Connection[] {
    return [...this.#connections.values()];
  }

  /** The newest, since a Pi that reloads may connect again before its old stream has closed. */
  connectionAt(seat: Seat): Connection | undefined {
    return this.connections.findLast((connection) => isSameTerminal(connection.seat, seat));
  }

  connect(pi: Omit<Connection, "id">): Connection {
    const connection = { id: randomUUID(), ...pi };
    this.#connections.set(connection.id, connection);
    return connection;
  }

  disconnect({ id }: Connection): void {
    this.#connections.delete(id);
  }

  connection(id: string): Connection {
    const connection = this.#connections.get(id);
    if (!connection) throw new ShepherdError("not_connected", "This Pi's connection has ended. It will connect again.");
    return connection;
  }

  inboxOf({ seat }: Connection): Inbox | undefined {
    return this.#inboxes.heldBy({ kind: "owner", seat })[0];
  }

  ownership(connection: Connection): Ownership {
    const { seat } = connection;
    const own = this.inboxOf(connection);
    const owner = own ?? this.#inboxes.ownerOf(seat);
    return {
      owner: own !== undefined,
      ownerPaneId: (owner && seatHolding(owner)?.paneId) ?? null,
      herdrSessionName: sessionNameOf(seat.socketPath),
      workspaceId: seat.workspaceId,
    };
  }

  claim(connection: Connection): Ownership {
    this.#inboxes.claim(connection.seat);
    return this.ownership(connection);
  }

  release(connection: Connection): Ownership {
    const inbox = this.inboxOf(connection);
    if (inbox) this.#inboxes.remove(inbox);
    return this.ownership(connection);
  }

  acknowledge(connection: Connection, ids: number[]): void {
    const inbox = this.inboxOf(connection);
    if (!inbox) throw new ShepherdError("not_owner", "This Pi does not own its workspace. Run `/shepherd on` first.");
    this.#inboxes.acknowledge(inbox, ids);
  }

  /** Ends the ownership of terminals that have been away for the grace period. */
  lapse(now: number): void {
    const away = this.#inboxes.all.filter(({ holder }) => holder.kind === "owner" && !this.connectionAt(holder.seat));
    for (const id of this.#awaySince.keys()) if (!away.some((inbox) => inbox.id === id)) this.#awaySince.delete(id);
    for (const inbox of away) {
      const since = this.#awaySince.get(inbox.id) ?? now;
      this.#awaySince.set(inbox.id, since);
      if (now - since >= this.#graceMs) this.#inboxes.remove(inbox);
    }
  }
}
