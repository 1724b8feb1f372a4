import { isDeepStrictEqual } from "node:util";
import type { Seat } from "../agents/area.ts";
import type { Fleet } from "../agents/fleet.ts";
import type { Scopes } from "../api/scopes.ts";
import type { Inboxes } from "./inboxes.ts";
import { seatHolding } from "./rules.ts";

const ASK_AGAIN_MS = 60_000;

/** Follows terminals through moves and handoffs. */
export class Seats {
  readonly #fleet: Fleet;
  readonly #scopes: Scopes;
  /** Panes that Herdr no longer knows, and when to ask again. */
  readonly #missing = new WeakMap<Seat, number>();

  constructor(fleet: Fleet, scopes: Scopes) {
    this.#fleet = fleet;
    this.#scopes = scopes;
  }

  /** The same object when it has not moved or cannot be found. */
  async current(seat: Seat): Promise<Seat> {
    const mirror = this.#fleet.sessions.get(seat.socketPath);
    if (!mirror?.upSince || mirror.isHung) return seat;
    const paneId = mirror.sightings.find(({ agent }) => agent.terminal_id === seat.terminalId)?.agent.pane_id;
    if (!paneId && Date.now() < (this.#missing.get(seat) ?? 0)) return seat;
    const found = await this.#scopes.locate(mirror, paneId ?? seat.paneId);
    if (!found) this.#missing.set(seat, Date.now() + ASK_AGAIN_MS);
    return found && !isDeepStrictEqual(found, seat) ? found : seat;
  }

  async moveInboxes(inboxes: Inboxes): Promise<void> {
    for (const inbox of inboxes.all) {
      const seat = seatHolding(inbox);
      const current = seat && (await this.current(seat));
      // It may have been replaced while Herdr was asked.
      if (current && current !== seat && inboxes.all.some(({ id }) => id === inbox.id)) inboxes.reseat(inbox, current);
    }
  }
}
