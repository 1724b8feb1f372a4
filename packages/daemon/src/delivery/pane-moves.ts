import { isDeepStrictEqual } from "node:util";
import type { Clock } from "@shepherd/base/clock";
import { coalesced } from "@shepherd/base/concurrency";
import type { Directory } from "../agents/directory.ts";
import type { PaneLocation } from "../panes/location.ts";
import type { Sessions } from "../panes/sessions.ts";
import type { Inboxes } from "./inboxes.ts";
import type { Owners } from "./owners.ts";
import { paneOfInbox } from "./rules.ts";

/** The inbox of a closed pane is kept for weeks, so the pause before Herdr is asked about that pane again keeps doubling. */
const FIRST_PAUSE_MS = 60_000;

const keyOf = ({ socketPath, terminalId }: PaneLocation) => `${terminalId} ${socketPath}`;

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
  readonly #missing = new Map<string, { askAt: number; pauseMs: number }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async #follow(): Promise<void> {
    const { inboxes, owners } = this.#parts;
    for (const inbox of inboxes.all) {
      const pane = paneOfInbox(inbox);
      const moved = pane && (await this.#newLocation(pane));
      // The inbox may have been changed or removed while Herdr was asked.
      const current = moved && inboxes.all.find(({ id }) => id === inbox.id);
      if (current) inboxes.move(current, moved);
    }
    for (const connection of owners.connections) {
      const moved = await this.#newLocation(connection.pane);
      if (moved) owners.move(connection, moved);
    }
    const panes = [
      ...inboxes.all.flatMap((inbox) => paneOfInbox(inbox) ?? []),
      ...owners.connections.map(({ pane }) => pane),
    ];
    const wanted = new Set(panes.map(keyOf));
    for (const key of this.#missing.keys()) if (!wanted.has(key)) this.#missing.delete(key);
  }

  /** Undefined when the pane has not moved, or cannot be found. */
  async #newLocation(pane: PaneLocation): Promise<PaneLocation | undefined> {
    const { sessions, directory, clock } = this.#parts;
    const session = sessions.get(pane.socketPath);
    if (!session?.upSince || session.isHung) return undefined;
    const paneId = session.paneIdOf(pane.terminalId);
    const missing = this.#missing.get(keyOf(pane));
    if (!paneId && missing && clock.monotonic() < missing.askAt) return undefined;
    const found = await directory.locate(session, paneId ?? pane.paneId);
    const pauseMs = missing ? 2 * missing.pauseMs : FIRST_PAUSE_MS;
    if (found) this.#missing.delete(keyOf(pane));
    else this.#missing.set(keyOf(pane), { askAt: clock.monotonic() + pauseMs, pauseMs });
    return isDeepStrictEqual(found, pane) ? undefined : found;
  }
}
