import { isDeepStrictEqual } from "node:util";
import type { Clock } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import type { Directory } from "../agents/directory.ts";
import type { PaneLocation } from "../panes/location.ts";
import type { Sessions } from "../panes/sessions.ts";
import type { Inboxes } from "./inboxes.ts";
import type { Owners } from "./owners.ts";
import { paneOfInbox } from "./rules.ts";

const ASK_AGAIN_MS = 60_000;

interface Parts {
  sessions: Sessions;
  directory: Directory;
  inboxes: Inboxes;
  owners: Owners;
  clock: Clock;
}

/** Keeps inboxes and connections with their terminals when a move or a handoff changes their ids. */
export class PaneMoves {
  readonly follow = coalesced(() => this.#follow());
  readonly #parts: Parts;
  /** The panes that Herdr no longer knows, and when to ask about each again. */
  readonly #missing = new WeakMap<PaneLocation, number>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async #follow(): Promise<void> {
    const { inboxes, owners } = this.#parts;
    for (const inbox of inboxes.all) {
      const pane = paneOfInbox(inbox);
      const moved = pane && (await this.#newLocation(pane));
      // The inbox may have been replaced while Herdr was asked.
      if (moved && inboxes.all.some(({ id }) => id === inbox.id)) inboxes.move(inbox, moved);
    }
    for (const connection of owners.connections) {
      const moved = await this.#newLocation(connection.pane);
      if (moved) owners.move(connection, moved);
    }
  }

  /** Undefined when the pane has not moved, or cannot be found. */
  async #newLocation(pane: PaneLocation): Promise<PaneLocation | undefined> {
    const { sessions, directory, clock } = this.#parts;
    const session = sessions.get(pane.socketPath);
    if (!session?.upSince || session.isHung) return undefined;
    const paneId = session.paneIdOf(pane.terminalId);
    if (!paneId && clock.monotonic() < (this.#missing.get(pane) ?? 0)) return undefined;
    const found = await directory.locate(session, paneId ?? pane.paneId);
    if (!found) this.#missing.set(pane, clock.monotonic() + ASK_AGAIN_MS);
    return isDeepStrictEqual(found, pane) ? undefined : found;
  }
}
