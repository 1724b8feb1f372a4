/** One message of updates on its way to an answer. */
interface Flight {
  id: string;
  keys: string[];
  /** Pi has put it into the conversation. */
  logged: boolean;
  /** The latest request to the model held it. A compaction can take it out again. */
  requested: boolean;
  /** The model has replied to a request that held it. */
  seen: boolean;
  /** Its turn gave a final answer. */
  answered: boolean;
}

/** What has become of the updates that sources still hold. */
export interface Ledger {
  flight?: Flight;
  /** Their turn failed or was stopped. They start no turn of their own again, and ride with the next. */
  parked: string[];
  /** A compaction took them out of their turn unseen, which earns them one more wake. */
  displaced: string[];
  /** Their turn was answered and has settled. They are never shown again, and may be acknowledged. */
  delivered: string[];
}

export type LedgerEvent =
  | { type: "sent"; id: string; keys: string[] }
  | { type: "logged"; id: string }
  | { type: "requested"; ids: string[] }
  | { type: "replied"; stopReason: string }
  | { type: "settled" }
  /** A source holds these keys with this prefix, and no others. */
  | { type: "listed"; prefix: string; keys: string[] };

export const EMPTY_LEDGER: Ledger = { parked: [], displaced: [], delivered: [] };

function afterReply(flight: Flight, stopReason: string): Flight {
  if (!flight.logged || (stopReason !== "stop" && stopReason !== "toolUse")) return flight;
  return { ...flight, seen: flight.seen || flight.requested, answered: flight.answered || stopReason === "stop" };
}

function landed({ parked, displaced, delivered }: Ledger, { keys, seen, answered }: Flight): Ledger {
  if (answered && seen) return { parked, displaced, delivered: [...delivered, ...keys] };
  const spared = answered ? keys.filter((key) => !displaced.includes(key)) : [];
  const failed = keys.filter((key) => !spared.includes(key));
  return { parked: [...parked, ...failed], displaced: [...displaced, ...spared], delivered };
}

export function nextLedger(ledger: Ledger, event: LedgerEvent): Ledger {
  const { flight, parked, displaced, delivered } = ledger;
  if (event.type === "listed") {
    const held = new Set(event.keys);
    const remaining = (keys: string[]) => keys.filter((key) => held.has(key) || !key.startsWith(event.prefix));
    return { flight, parked: remaining(parked), displaced: remaining(displaced), delivered: remaining(delivered) };
  }
  if (event.type === "sent") {
    const { id, keys } = event;
    const sent = { id, keys, logged: false, requested: false, seen: false, answered: false };
    return { ...ledger, flight: sent, parked: parked.filter((key) => !keys.includes(key)) };
  }
  if (!flight) return ledger;
  switch (event.type) {
    case "logged":
      return { ...ledger, flight: { ...flight, logged: flight.logged || event.id === flight.id } };
    case "requested":
      return { ...ledger, flight: { ...flight, requested: event.ids.includes(flight.id) } };
    case "replied":
      return { ...ledger, flight: afterReply(flight, event.stopReason) };
    case "settled":
      return landed(ledger, flight);
  }
}

/** Whether the update is reason enough for a turn. */
export function isFresh({ flight, parked, delivered }: Ledger, key: string): boolean {
  return !flight?.keys.includes(key) && !parked.includes(key) && !delivered.includes(key);
}
