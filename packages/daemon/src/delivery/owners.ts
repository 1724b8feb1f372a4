import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { ShepherdError } from "@shepherd/base/errors";
import { sessionNameOf } from "@shepherd/herdr";
import type { Ownership } from "@shepherd/protocol";
import { isSameTerminal, type PaneLocation } from "../panes/location.ts";
import type { Inbox } from "../store/records.ts";
import type { Inboxes } from "./inboxes.ts";
import { paneOfInbox } from "./rules.ts";

/** A Pi with an open stream. */
export interface Connection {
  readonly id: string;
  readonly pid: number;
  readonly sessionFile: string | null;
  pane: PaneLocation;
}

/** Which Pis are connected, and which of them own a workspace. Ownership is an inbox that a terminal holds. */
export class Owners extends EventEmitter<{ moved: [] }> {
  readonly #inboxes: Inboxes;
  readonly #graceMs: number;
  readonly #connections = new Map<string, Connection>();
  /** Since when each owner has been away. It is not stored, so the grace period starts afresh with the daemon. */
  readonly #awaySince = new Map<string, number>();

  constructor(inboxes: Inboxes, graceMs: number) {
    super();
    // Every connection listens.
    this.setMaxListeners(0);
    this.#inboxes = inboxes;
    this.#graceMs = graceMs;
  }

  get connections(): Connection[] {
    return [...this.#connections.values()];
  }

  /** The newest come first, since a Pi that reloads may connect again before its old stream has closed. */
  connectionsAt(pane: PaneLocation): Connection[] {
    return this.connections.filter((connection) => isSameTerminal(connection.pane, pane)).reverse();
  }

  connect(pi: Omit<Connection, "id">): Connection {
    const connection = { id: randomUUID(), ...pi };
    this.#connections.set(connection.id, connection);
    return connection;
  }

  move(connection: Connection, pane: PaneLocation): void {
    connection.pane = pane;
    this.emit("moved");
  }

  disconnect({ id }: Connection): void {
    this.#connections.delete(id);
  }

  connection(id: string): Connection {
    const connection = this.#connections.get(id);
    if (!connection) throw new ShepherdError("not_connected", "This Pi's connection has ended. It will connect again.");
    return connection;
  }

  inboxOf({ pane }: Connection): Inbox | undefined {
    return this.#inboxes.heldBy({ kind: "owner", pane })[0];
  }

  ownership(connection: Connection): Ownership {
    const { pane } = connection;
    const own = this.inboxOf(connection);
    const owner = own ?? this.#inboxes.ownerOf(pane);
    return {
      owner: own !== undefined,
      ownerPaneId: (owner && paneOfInbox(owner)?.paneId) ?? null,
      herdrSessionName: sessionNameOf(pane.socketPath),
      workspaceId: pane.workspaceId,
    };
  }

  claim(connection: Connection): Ownership {
    this.#inboxes.claim(connection.pane);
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
  expire(now: number): void {
    const away = this.#inboxes.all.filter(
      ({ holder }) => holder.kind === "owner" && this.connectionsAt(holder.pane).length === 0,
    );
    for (const id of this.#awaySince.keys()) if (!away.some((inbox) => inbox.id === id)) this.#awaySince.delete(id);
    for (const inbox of away) {
      const since = this.#awaySince.get(inbox.id) ?? now;
      this.#awaySince.set(inbox.id, since);
      if (now - since >= this.#graceMs) this.#inboxes.remove(inbox);
    }
  }
}
